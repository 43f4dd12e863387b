// The controls that send a row's action with one tap: a switch, a few options, or a box in a cell.
// Each shows what was sent until the agent answers, and then the row's own value again.

import { Button, Checkbox, Toggle } from "@ggui-ai/design";
import { valueOf } from "../../views/lazy/fields.ts";
import { hasStars, Star, stepsOf } from "../form/choices.tsx";
import { type Action, isAwaited, sentAt } from "../model.ts";
import { type Fields, own, same } from "../schema/json.ts";
import { type BoundAction, payloadOf } from "./bound.ts";
import { formKey } from "./drafts.ts";
import { read } from "./sources.ts";
import { wasRefused } from "./status.tsx";

interface CellsKeyword {
  /** For each column of flags, the option that names it. */
  columns: Fields;
  /** The field that takes the new value. Without one the action toggles, or only ticks `once`. */
  flag?: string;
  once?: boolean;
}

export function fieldWith(action: Action, keyword: "x-tap" | "x-cells") {
  return action.confirm ? undefined : action.asks.find(({ schema }) => schema[keyword]);
}

/** Whether taps can send all that the action takes, so that it needs no button. */
export function isAllTaps(action: Action): boolean {
  return !!(fieldWith(action, "x-tap") ?? fieldWith(action, "x-cells")) &&
    action.asks.every(({ required }) => required);
}

function send(bound: BoundAction, answers: Fields): void {
  bound.action.send(payloadOf({ ...bound, fixed: { ...bound.fixed, ...answers } }));
}

/** What this row has sent with these answers, and was not refused. */
function sentFrom({ action, fixed }: BoundAction, answers: Fields = {}) {
  const about = Object.entries(fixed)
    .filter(([path]) => action.view.fields![path].from?.startsWith("row."));
  return action.deliveries.filter((one) =>
    !wasRefused(one) &&
    [...about, ...Object.entries(answers)].every(([path, value]) => same(sentAt(one, path), value))
  );
}

/** The row's control for the action, and the row's field if the control shows all that it says. */
export function tapOf(bound: BoundAction, about: string) {
  const { action, sources } = bound;
  const choice = fieldWith(action, "x-tap");
  const field = choice ?? action.asks[0] ?? action.node;
  const { key, label, schema } = field;
  const source = choice ? `row.${schema["x-tap"]}` : action.view.fields?.[key]?.initial ?? "";
  const held = read(source, sources);
  const isSwitch = schema["x-control"] === "switch" && action.asks.length === 1 &&
    !action.confirm && typeof held === "boolean";
  if (!choice && !isSwitch) return undefined;

  const column = source.replace(/^row\./, "");
  const last = sentFrom(bound).at(-1);
  const isKept = last && (isAwaited(last) || choice && !(column in sources.row!));
  const value = isKept ? sentAt(last, key) : held;
  const options = field.kind === "scale" ? stepsOf(field) : field.options;
  const stars = hasStars(field);
  const isSaid = isSwitch || !held || options.some((option) => same(option.value, held));
  // These are buttons, because the arrow keys would send each radio button that they pass.
  const control = choice
    ? (
      <div className="card-taps" role="group" aria-label={`${action.label}: ${about}`}>
        {isAllTaps(action) && !stars && <small dir="auto">{action.label}</small>}
        {options.map((option, at) => (
          <Button
            key={at}
            size="sm"
            variant={stars ? "ghost" : same(option.value, value) ? "primary" : "outline"}
            aria-pressed={same(option.value, value)}
            aria-label={stars ? option.label : undefined}
            data-about={formKey(action.name, { ...bound.fixed, [key]: option.value })}
            onClick={(event) => event.detail < 2 && send(bound, { [key]: option.value })}
          >
            {stars ? <Star lit={at < Number(value)} /> : <bdi>{option.label}</bdi>}
          </Button>
        ))}
      </div>
    )
    : (
      <Toggle
        label={label}
        aria-label={`${label}: ${about}`}
        checked={value === true}
        onChange={(on) => send(bound, { [key]: on })}
      />
    );
  return { control, column: isSaid ? column : undefined };
}

/** A checkbox for this column of the row, if the action sets it. */
export function boxOf(bound: BoundAction, column: string, name: string) {
  const { key, schema } = fieldWith(bound.action, "x-cells")!;
  const { columns, flag, once } = schema["x-cells"] as CellsKeyword;
  const which = { [key]: own(columns, column) };
  if (which[key] === undefined) return undefined;
  const held = valueOf(bound.sources.row!, column) === true;
  const awaited = sentFrom(bound, which).filter(isAwaited);
  const checked = awaited.reduce(
    (on, one) => flag ? sentAt(one, flag) === true : once || !on,
    held,
  );
  return (
    <Checkbox
      aria-label={name}
      aria-busy={awaited.length > 0}
      checked={checked}
      disabled={once && held}
      onChange={(on) => (on || !once) && send(bound, flag ? { ...which, [flag]: on } : which)}
    />
  );
}

// Draws what goes under a row's title in any view but a table: its other fields, and its buttons.

import type { ValueView } from "../../wire/views.ts";
import { OWN } from "../../views/chat/marks.ts";
import { type Fields, isObject } from "../schema/json.ts";
import { fieldView, format, isEmpty, labelOf } from "../values/format.ts";
import { Section, Value, type ValueProps } from "../values/value.tsx";
import { isEvidentBadge } from "../values/vocabulary.ts";
import { Cell } from "./cell.tsx";
import { PARENT } from "./reshape.ts";
import type { ListProps } from "./rows.tsx";

/** A view draws the fields with these roles itself. */
const ROLES =
  ("title image link value change trend column group parent done author mine time status start end " +
    "path day progress row place lat lng patch before after").split(" ") as (keyof ValueView)[];
const BLOCKS = /^(prose|document|code|bullets)$/;
const LONG_FACT = 32;
const EMBLEMS = /avatar|logo|icon|flag|thumb|author|profile/i;
/** These say what they are, and need no label. */
const EVIDENT = /^(image|rating|link)$/;
const TAGS = /\b(tags|labels|categories|keywords|topics)$/i;

/** The row's fields that its view does not draw itself, apart from those in `but`. */
export function otherFields(list: ListProps, row: Fields, but: unknown[] = []): ValueProps[] {
  const { view } = list;
  const drawn = [
    ...ROLES.map((role) => view[role]),
    ...view.as === "chat" ? [view.text, OWN] : [],
    ...but,
    PARENT,
  ];
  const isBare = Object.keys(view.fields ?? {}).join() === "name,value";
  return partsOf(view, row, isBare ? [...drawn, "name"] : drawn, list);
}

export function RowFacts({ list, row, rowKey }: { list: ListProps; row: Fields; rowKey?: string }) {
  const { view, tools } = list;
  const parts = otherFields(list, row);
  const hasRoom = /^(list|timeline|steps|tree)$/.test(view.as);
  // A tile's second picture is there to be compared with its first.
  const isPicture = (part: ValueProps) =>
    view.as === "gallery" && part.view.as === "image" && !EMBLEMS.test(part.label);
  const blocks = parts.filter((part) =>
    BLOCKS.test(part.view.as) || hasRoom && part.view.as === "table" || isPicture(part)
  );
  const records = hasRoom ? parts.filter(({ view }) => view.compared) : [];
  const facts = parts.filter((part) => !blocks.includes(part) && !records.includes(part));
  const amounts = facts.filter(({ view }) => view.as === "money");
  const [check, buttons] = [tools?.check?.([row], true), tools?.buttons?.(row)];
  const detail = tools?.detail?.(row);
  if (!parts.length && !check && !buttons && !detail) return null;
  return (
    <div className="card-row-body">
      {blocks.map((part, at) => (
        <div key={at} className="card-row-text">
          {(at > 0 || blocks.length > 2 || /^(image|bullets)$/.test(part.view.as)) && (
            <small>{part.label}</small>
          )}
          <Value {...part} />
        </div>
      ))}
      {facts.length > 0 && (
        <div className="card-row-facts">
          {facts.map((part, at) => {
            const isPrice = amounts.length === 1 && amounts[0] === part &&
              !!(part.view.currency ?? part.view.currencyFrom);
            // A list's facts stand in columns, each under its label.
            const isEvident = view.as === "list" || part.view.as === "progress"
              ? part.view.as === "progress" && part.label === "Progress"
              : part.view.as === "tags"
              ? TAGS.test(part.label)
              : isPrice && /^price$/i.test(part.label) || EVIDENT.test(part.view.as) ||
                isEvidentBadge(part.view, part.value, part.label);
            return (
              <div
                key={at}
                data-look={isPrice ? "price" : part.view.as}
                data-long={format(part).length >
                    (part.view.as === "link" ? LONG_FACT / 2 : LONG_FACT) || undefined}
              >
                {!isEvident && <small>{part.label}</small>}
                <Cell {...part} />
              </div>
            );
          })}
        </div>
      )}
      {records.length > 0 && <Section parts={records} />}
      {(check || buttons) && (
        <div className="card-row-tools" data-row={rowKey}>{check}{buttons}</div>
      )}
      {detail}
    </div>
  );
}

/** An object that has no name, such as a `location`, gives its fields in its own place. */
function partsOf(view: ValueView, holder: Fields, drawn: unknown[], list: ListProps, prefix = "") {
  const keys = new Set([...Object.keys(view.fields ?? {}), ...Object.keys(holder)]);
  return [...keys].flatMap((key): ValueProps[] => {
    const [field, value, path] = [fieldView(view, key), holder[key], prefix + key];
    const isBlank = !Object.hasOwn(holder, key) || isEmpty(value) ||
      Array.isArray(value) && !value.length;
    if (isBlank || field.as === "hidden" || drawn.includes(path)) return [];
    const holdsRole = drawn.some((role) => `${role}`.startsWith(`${path}.`));
    if (isObject(value) && !prefix && (holdsRole || !field.title && !field.compared)) {
      return partsOf(field, value, drawn, list, `${path}.`);
    }
    const label = labelOf(field, key);
    const around = { holder, props: list.props, path: "", depth: list.depth + 1, inline: true };
    return holdsRole ? [] : [{ view: field, value, label, ...around }];
  });
}

// The form controls for picking from fixed options: chips, a menu, a scale of numbers, or stars.

import { Select } from "@ggui-ai/design";
import { useId } from "../../kit/id.ts";
import { t, tn } from "../../language/mod.ts";
import { jsonText } from "../../wire/json.ts";
import { canBeOmitted } from "../schema/blanks.ts";
import { same } from "../schema/json.ts";
import { MAX_CHIPS, type Option, type SchemaNode } from "../schema/schema-node.ts";
import { type ControlProps, Notes } from "./field.tsx";

const MAX_SWATCHES = 24;
/** Numbers as short as a keypad's fit on one line. */
const MAX_KEYS = 8;
const LONG_LABEL = 24;

export function Choice(props: ControlProps & { options: Option[] }) {
  const { options, draft, onChange, label, error, helperText, required } = props;
  // Options go by position, since a menu turns every value into text.
  const at = options.findIndex((option) => same(option.value, draft.value));
  if (props.locked && at >= 0) return <Chips {...props} options={[options[at]]} />;
  const hasSwatches = options.length <= MAX_SWATCHES && options.some(({ color }) => color);
  const areKeys = options.length <= MAX_KEYS && options.every(({ label }) => /^\d\d?$/.test(label));
  const areFew = options.length <= MAX_CHIPS && !props.node.isMenu;
  if (areFew || hasSwatches || areKeys) return <Chips {...props} />;
  return (
    <Select
      {...{ label, error, helperText, required }}
      disabled={props.locked}
      options={options.map(({ label }, index) => ({ label, value: String(index) }))}
      placeholder={at < 0 || canClear(props) ? t("Choose…") : undefined}
      value={at < 0 ? "" : String(at)}
      onChange={(index: string) => onChange(index ? { value: options[Number(index)].value } : {})}
    />
  );
}

export function Choices(props: ControlProps) {
  const required = props.required && !!props.node.schema.minItems;
  return <Chips {...props} required={required} options={props.node.item.options} many />;
}

export function Scale(props: ControlProps) {
  return (
    <Chips
      {...props}
      options={stepsOf(props.node)}
      look={hasStars(props.node) ? "stars" : "scale"}
    />
  );
}

export function hasStars(node: SchemaNode): boolean {
  return node.kind === "scale" && node.isRating && node.schema.minimum === 1;
}

export function stepsOf(node: SchemaNode): Option[] {
  const { minimum = 0, maximum = 0 } = node.schema;
  return Array.from({ length: maximum - minimum + 1 }, (_, step) => {
    const value = minimum + step;
    return {
      value,
      label: hasStars(node) ? tn("{count} star", "{count} stars", value) : String(value),
    };
  });
}

export function Star({ lit }: { lit: boolean }) {
  return (
    <svg className="card-star" data-lit={lit || undefined} viewBox="0 0 24 24" aria-hidden="true">
      <path d="m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3-4.6-4.4 6.3-.8z" />
    </svg>
  );
}

function canClear({ node, locked }: ControlProps): boolean {
  return !locked && (node.nullable || canBeOmitted(node));
}

export function Chips(props: ControlProps & { options: Option[]; many?: boolean; look?: string }) {
  const { options, many, draft, onChange, label, error, helperText, required } = props;
  const id = useId();
  const long = options.some((option) => !option.color && option.label.length > LONG_LABEL);
  const { look = long ? "rows" : "chips" } = props;
  const held = (many ? draft.value ?? [] : [draft.value]) as unknown[];
  const isOn = (option: Option) => held.some((value) => same(value, option.value));
  const pick = (picked: Option) => {
    if (!many) return onChange({ value: picked.value });
    if (isOn(picked)) return onChange({ value: held.filter((one) => !same(one, picked.value)) });
    if (props.node.isOrdered) return onChange({ value: [...held, picked.value] });
    // It goes in the options' order, and leaves the order of a list that was given as it is.
    const later = options.slice(options.indexOf(picked));
    const at = held.findIndex((value) => later.some((option) => same(option.value, value)));
    onChange({ value: held.toSpliced(at < 0 ? held.length : at, 0, picked.value) });
  };
  const clear = (event: MouseEvent) => {
    (event.target as Element).parentElement!.querySelector("input")!.focus();
    onChange({});
  };
  return (
    <fieldset
      className="card-choice"
      disabled={props.locked}
      role={many ? undefined : "radiogroup"}
      aria-required={!many && required || undefined}
      aria-describedby={error || helperText ? id : undefined}
      data-invalid={error && ""}
    >
      {label && <legend dir="auto" data-required={required || undefined}>{label}</legend>}
      <div className="card-chips" data-look={look}>
        {options.map((option) => (
          <label key={jsonText(option.value)}>
            <input
              type={many ? "checkbox" : "radio"}
              name={id}
              checked={isOn(option)}
              aria-label={look === "stars" ? option.label : undefined}
              onChange={() => pick(option)}
            />
            {many && props.node.isOrdered && isOn(option) && (
              <b>{held.findIndex((value) => same(value, option.value)) + 1}</b>
            )}
            {/^#\w+$/.test(`${option.color}`) && <i style={{ background: `${option.color}` }} />}
            {look === "stars"
              ? <Star lit={Number(option.value) <= Number(draft.value)} />
              : <bdi>{option.label}</bdi>}
          </label>
        ))}
        {!many && draft.value !== undefined && canClear(props) && (
          <button
            type="button"
            className="card-link"
            aria-label={t("Clear {name}", { name: label })}
            onClick={clear}
          >
            {t("Clear")}
          </button>
        )}
      </div>
      <Notes {...{ id, error, helperText }} />
    </fieldset>
  );
}

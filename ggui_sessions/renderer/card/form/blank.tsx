// Lets the person send an empty value, or null, on purpose.

import { type Blank, blankOf, canBeOmitted, emptyValue, isBlank } from "../schema/blanks.ts";
import type { FieldProps } from "./field.tsx";

export function BlankChoices(props: FieldProps) {
  const { shape, draft, onChange, label = shape.label } = props;
  const blank = isBlank(shape, draft);
  const unticked = shape.kind === "boolean" && draft.value === false;
  if (!blank && !unticked || shape.kind === "const" || !isWanted(props)) return null;

  const choices: Blank[] = [];
  if (emptyValue(shape) !== undefined && !shape.schema.minItems) choices.push("empty");
  if (shape.nullable && !shape.options.some(({ value }) => value === null)) choices.push("null");
  const present = blank ? blankOf(shape, draft) : undefined;
  const optional = canBeOmitted(shape);
  if (!optional && choices.every((choice) => choice === present && !draft.chosen)) return null;
  if (!choices.length) return null;

  const names = { empty: shape.required ? "Leave empty" : "Set to empty", null: "Set to none" };
  const choose = (choice: Blank) =>
    onChange({ blank: choice === present && optional ? "omitted" : choice, chosen: true });
  return (
    <div className="card-blanks">
      {choices.map((choice) => (
        <button
          type="button"
          key={choice}
          className="card-link"
          title={label}
          aria-pressed={choice === present}
          onClick={() => choose(choice)}
        >
          {names[choice as "empty"]}
        </button>
      ))}
    </div>
  );
}

/**
 * Most blank fields are just skipped, so the choices wait until one is emptied or found missing.
 * They are there from the start where the schema tells an empty answer from no answer.
 */
function isWanted({ shape, draft, problems, path }: FieldProps): boolean {
  if (draft.touched || problems.has(path)) return true;
  if (shape.kind === "list" || shape.kind === "choices") return true;
  return shape.nullable && !shape.required && !("default" in shape.schema);
}

// Lets the person send an empty value, or null, on purpose.

import { blankOf, canBeOmitted, emptyValue, isBlank } from "../schema/blanks.ts";
import type { FieldProps } from "./field.tsx";

type Choice = "empty" | "null";

export function BlankChoices(props: FieldProps) {
  const { shape, draft, onChange, label = shape.label } = props;
  const blank = isBlank(shape, draft);
  const unticked = shape.kind === "boolean" && draft.value === false;
  if (!blank && !unticked || shape.kind === "const") return null;

  const choices = choicesFor(props);
  const present = blank ? blankOf(shape, draft) : undefined;
  const optional = canBeOmitted(shape);
  const isSettled = !optional && !draft.chosen && choices.every((choice) => choice === present);
  if (isSettled || !choices.length) return null;

  const empty = shape.required ? "Leave empty" : "Set to empty";
  const names = { empty: shape.kind === "choices" ? "None of these" : empty, null: "Set to none" };
  const choose = (choice: Choice) =>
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
          {names[choice]}
        </button>
      ))}
    </div>
  );
}

/**
 * Most blank fields are just skipped, so the choices wait until one is emptied or found missing.
 * They are there from the start for a list, and where the schema tells null from no answer.
 */
function choicesFor({ shape, draft, problems, path }: FieldProps): Choice[] {
  const { kind, schema, nullable, required, options } = shape;
  const isList = kind === "list" || kind === "choices";
  const isWanted = draft.touched || problems.has(path) || isList && draft.blank === "empty";
  const choices: Choice[] = [];
  const offersNull = nullable && !options.some(({ value }) => value === null);
  if (offersNull && (isWanted || !required && !("default" in schema))) choices.push("null");
  if ((isWanted || isList) && emptyValue(shape) !== undefined && !schema.minItems) {
    choices.push("empty");
  }
  return choices;
}

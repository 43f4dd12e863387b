// Draws the links under a blank form field by which a person sends an empty value or null.

import { t } from "../../language/mod.ts";
import { blankOf, canBeOmitted, emptyValue, isBlank } from "../schema/blanks.ts";
import type { FieldProps } from "./field.tsx";

type Choice = "empty" | "null";

export function EmptyOrNullButtons(props: FieldProps) {
  const { node, draft, onChange, label = node.label } = props;
  const blank = isBlank(node, draft);
  const unticked = node.kind === "boolean" && draft.value === false;
  if (!blank && !unticked || node.kind === "const") return null;

  const choices = choicesFor(props);
  const present = blank ? blankOf(node, draft) : undefined;
  const optional = canBeOmitted(node);
  const isSettled = !optional && !draft.chosen && choices.every((choice) => choice === present);
  if (isSettled || !choices.length) return null;

  const empty = node.required ? t("Leave empty") : t("Set to empty");
  const names = {
    empty: node.kind === "choices" ? t("None of these") : empty,
    null: t("Set to none"),
  };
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
function choicesFor({ node, draft, problems, path }: FieldProps): Choice[] {
  const { kind, schema, nullable, required, options } = node;
  const isList = kind === "list" || kind === "choices";
  const isWanted = draft.touched || problems.has(path) || isList && draft.blank === "empty";
  const choices: Choice[] = [];
  const offersNull = nullable && !options.some(({ value }) => value === null);
  if (offersNull && (isWanted || !required && !("default" in schema))) choices.push("null");
  if ((isWanted || isList) && emptyValue(node) !== undefined && !schema.minItems) {
    choices.push("empty");
  }
  return choices;
}

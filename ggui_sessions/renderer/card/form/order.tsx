// The form control for putting options in order. Its schema is a tuple with a choice for each place.

import { useId } from "react";
import { t } from "../../language/mod.ts";
import { useScript } from "../../views/lazy/scripts.ts";
import type * as order from "../../views/order/main.tsx";
import { jsonText } from "../../wire/json.ts";
import { fieldDraft } from "../schema/draft.ts";
import { type FieldProps, Notes } from "./field.tsx";
import { ObjectField } from "./groups.tsx";

export function OrderField(props: FieldProps & { label: string }) {
  const { node: { fields: places }, draft, label, onChange } = props;
  const id = useId();
  const { exports, failed } = useScript<typeof order>("order");
  const options = new Map(places[0].options.map((one) => [jsonText(one.value), one]));
  const chosen = places.map((place) => jsonText(fieldDraft(draft, place).value ?? null));
  const known = [...chosen, ...draft.unplaced ?? [], ...options.keys()];
  const keys = [...new Set(known)].filter((key) => options.has(key));
  // If the rows have changed under an edited order, the list could not show what would be sent.
  if (failed || chosen.some((key, at) => key !== keys[at])) return <ObjectField {...props} />;

  const filled = Math.min(draft.filled || places.length, places.length);
  const fewest = props.node.schema.minItems || 1;
  const reorder = (next: string[], filled: number) => {
    const drafts = places.map((
      place,
      at,
    ) => [place.draftKey, { value: options.get(next[at])!.value }]);
    const unplaced = next.slice(places.length);
    const short = filled < places.length && { filled };
    onChange({ fields: Object.fromEntries(drafts), unplaced, ...short });
  };
  const error = props.problems.get(props.path);
  const counted = filled < keys.length
    ? ` ${t("The first {count} are sent.", { count: filled })}`
    : "";
  return (
    <fieldset
      className="card-choice"
      disabled={props.locked}
      aria-describedby={id}
      data-invalid={error && ""}
    >
      <legend dir="auto">{label}</legend>
      {exports && (
        <exports.default
          label={label}
          items={keys.map((key) => ({ key, label: options.get(key)!.label }))}
          places={filled}
          fewest={fewest}
          most={places.length}
          onChange={reorder}
        />
      )}
      <Notes
        {...{ id, error }}
        helperText={t("Drag them into order, or use the arrows.") + counted}
      />
    </fieldset>
  );
}

// The form control for putting options in order. Its schema is a tuple with a choice for each place.

import { type ReactNode, useId, useLayoutEffect } from "react";
import { t } from "../../language/mod.ts";
import { useScript } from "../../views/lazy/scripts.ts";
import type * as order from "../../views/order/main.tsx";
import { jsonText } from "../../wire/json.ts";
import { fieldDraft } from "../schema/draft.ts";
import { type FieldProps, Notes } from "./field.tsx";
import { ObjectField } from "./groups.tsx";

type OrderListProps = Parameters<typeof order.default>[0] & { error?: string; locked?: boolean };

export function OrderList({ error, locked, ...list }: OrderListProps) {
  const id = useId();
  const { exports } = useScript<typeof order>("order");
  const counted = list.places < list.items.length
    ? ` ${t("The first {count} are sent.", { count: list.places })}`
    : "";
  return (
    <fieldset
      className="card-choice"
      disabled={locked}
      aria-describedby={id}
      data-invalid={error && ""}
    >
      <legend dir="auto">{list.label}</legend>
      {exports ? <exports.default {...list} /> : (
        <ol>
          {list.items.map(({ key, label }) => <li key={key}>{label}</li>)}
        </ol>
      )}
      <Notes
        {...{ id, error }}
        helperText={t("Drag them into order, or use the arrows.") + counted}
      />
    </fieldset>
  );
}

export function OrderField(
  props: FieldProps & { label: string; bodyOf?(value: unknown): ReactNode },
) {
  const { node: { fields: places }, draft, label, locked, onChange } = props;
  const { failed } = useScript("order");
  const options = new Map(places[0].options.map((one) => [jsonText(one.value), one]));
  const chosen = places.map((place) => jsonText(fieldDraft(draft, place).value ?? null));
  const known = [...chosen, ...draft.unplaced ?? [], ...options.keys()];
  // A list that has become shorter has no place for its last rows, but they keep their order.
  const held = Object.values(draft.fields ?? {}).map(({ value }) => jsonText(value ?? null));
  const keys = [...new Set([...held, ...known])].filter((key) => options.has(key));
  const filled = Math.min(draft.filled || places.length, places.length);
  const reorder = (next: string[], filled: number) => {
    const drafts = places.map((
      place,
      at,
    ) => [place.draftKey, { value: options.get(next[at])!.value }]);
    const unplaced = next.slice(places.length);
    const short = filled < places.length && { filled };
    onChange({ fields: Object.fromEntries(drafts), unplaced, ...short });
  };
  // If the rows have changed under an edited order, what would be sent follows what is shown.
  const isStale = !failed && chosen.some((key, at) => key !== keys[at]);
  const gone = held.slice(0, draft.filled || 0).filter((key) => !options.has(key)).length;
  const closesUp = isStale && draft.touched && keys.length >= places.length;
  useLayoutEffect(() => {
    if (closesUp) reorder(keys, draft.filled ? Math.max(draft.filled - gone, 1) : filled);
  });
  if (failed || isStale && !closesUp) return <ObjectField {...props} />;

  const items = keys.map((key) => {
    const { label, value } = options.get(key)!;
    return { key, label, body: props.bodyOf?.(value) };
  });
  return (
    <OrderList
      {...{ label, locked, items }}
      error={props.problems.get(props.path)}
      places={filled}
      fewest={props.node.schema.minItems || 1}
      most={places.length}
      onChange={reorder}
    />
  );
}

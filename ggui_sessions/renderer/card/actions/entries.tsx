// Draws a form's list on the rows that its entries are about, as a quantity on each product.

import { Button } from "@ggui-ai/design";
import { useContext, useId } from "react";
import { t } from "../../language/mod.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { type FieldProps, Notes } from "../form/field.tsx";
import { FieldGrid, ListField, shownFields } from "../form/groups.tsx";
import { CardModel } from "../model.ts";
import { rowsOf } from "../rows/reshape.ts";
import { Rows } from "../rows/rows.tsx";
import { isBlank } from "../schema/blanks.ts";
import { type Draft, fieldDraft, newItem } from "../schema/draft.ts";
import { type Fields, own, pathTo } from "../schema/json.ts";
import { labelOf } from "../values/format.ts";
import { readDraft } from "../schema/reading.ts";
import { rowName } from "../rows/names.ts";
import { OrderOnRows } from "./ordered.tsx";
import { type Total, totalText } from "./totals.ts";

export interface RowsKeyword {
  on: string;
  /** The entry's field that names a row, and the row's field that it holds. */
  key: string;
  column: string;
  /** In an order, the row's field that holds the place that it had. */
  place?: string;
}

export function OnRows(props: FieldProps & { label: string }) {
  return props.node.isTuple ? <OrderOnRows {...props} /> : <EntriesOnRows {...props} />;
}

function EntriesOnRows(props: FieldProps & { label: string }) {
  const { node, path, problems, onChange } = props;
  const { on, key, column } = (node.schema["x-rows"] ?? {}) as RowsKeyword;
  const { view: card, sources } = useContext(CardModel);
  const id = useId();
  const view = own(card.props, on);
  if (!view?.inForm) return <ListField {...props} />;

  const value = own(sources.props, on);
  const list = { view, value, props: sources.props, label: labelOf(view, on), path: on, depth: 1 };
  const all = rowsOf(view, value, sources.props);
  const { item } = node;
  const { items = [] } = props.draft;
  const naming = item.field(key);
  const asked = item.fields.filter((field) => field !== naming && field.kind !== "const");
  const rowOf = (draft: Draft) =>
    plainText(naming.kind === "const" ? naming.options[0].value : fieldDraft(draft, naming).value);
  const isEmpty = (draft: Draft) =>
    asked.every((field) => isBlank(field, fieldDraft(draft, field)));
  const isForEach = naming.isReadOnly;
  // Empty boxes can stand for no entry. A default or a checkbox would look like an answer.
  const startsOpen = !isForEach && asked.length <= 2 && isEmpty({}) &&
    asked.some((field) => field.required) && asked.every((field) => field.kind !== "boolean");
  const needsAll = isForEach && (node.schema.minItems ?? 0) >= all.length;
  const hasRoom = items.length < (node.schema.maxItems ?? Infinity);

  const inputs = (row: Fields) => {
    const held = plainText(valueOf(row, column));
    const option = naming.options.find((one) => plainText(one.value) === held);
    if (!option) return null;
    const name = rowName(list.view, row);
    const fresh = { ...newItem(node, items), fields: { [key]: { value: option.value } } };
    const entries = items.filter((draft) => rowOf(draft) === held);
    const remove = (draft: Draft) => onChange({ items: items.filter((one) => one !== draft) });
    const edit = (draft: Draft, next: Draft) => {
      if (startsOpen && isEmpty(next)) return remove(draft);
      const at = items.includes(draft) ? items.indexOf(draft) : items.length;
      onChange({ items: items.toSpliced(at, 1, { ...next, id: draft.id }) });
    };
    // One product may be wanted in two sizes.
    const canAdd = entries.length ? !isForEach && asked.length > 1 : !startsOpen;
    return (
      <div className="card-row-inputs" data-lone={asked.length === 1 || undefined}>
        {(entries.length || !startsOpen ? entries : [fresh]).map((draft, at) => {
          const place = pathTo(path, items.indexOf(draft));
          return (
            <div key={at} role="group" aria-label={name}>
              <FieldGrid
                {...props}
                node={item}
                draft={draft}
                fixed={{}}
                path={place}
                only={shownFields(item, draft).filter((field) => field.key !== key)}
                onChange={(next) => edit(draft, next)}
              />
              {!needsAll && (
                <Button
                  variant="ghost"
                  size="sm"
                  aria-label={t("Leave out {name}", { name })}
                  disabled={draft === fresh}
                  onClick={() => remove(draft)}
                >
                  ✕
                </Button>
              )}
              <Notes error={problems.get(place)} />
            </div>
          );
        })}
        {canAdd && hasRoom && (
          <Button
            variant="outline"
            size="sm"
            aria-label={t("Add {name}", { name })}
            onClick={() => onChange({ items: [...items, fresh] })}
          >
            {entries.length ? t("Add another") : t("Add")}
          </Button>
        )}
      </div>
    );
  };

  // An entry whose row has gone would be sent unseen, so the whole list is then shown as entries.
  const listed = new Set(all.map((row) => plainText(valueOf(row, column))));
  const isAstray = items.some((draft) => !listed.has(rowOf(draft)));
  const { price, quantity } = (node.schema["x-total"] ?? {}) as Total;
  const lines = (quantity && !isAstray ? items : []).map((draft): [Fields, unknown] => [
    all.find((row) => plainText(valueOf(row, column)) === rowOf(draft))!,
    own(readDraft({}, item, draft).value as Fields, quantity!) ?? 0,
  ]);
  const error = problems.get(path);
  return (
    <div className="card-union">
      <fieldset className="card-group" data-invalid={error && ""} aria-describedby={error && id}>
        <legend dir="auto">{list.label}</legend>
        <Rows {...list} all={all} unpaged tools={isAstray ? undefined : { buttons: inputs }} />
        {price && <p className="card-total" aria-live="polite">{totalText(view, price, lines)}</p>}
        {!isAstray && <Notes {...{ id, error }} />}
      </fieldset>
      {isAstray && <ListField {...props} />}
    </div>
  );
}

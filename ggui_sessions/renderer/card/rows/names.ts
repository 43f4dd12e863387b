// Names a row for its buttons and checkboxes, so that a screen reader tells them apart.

import { nameOf, valueOf } from "../../views/lazy/fields.ts";
import type { ValueView } from "../../wire/views.ts";
import type { Fields } from "../schema/json.ts";
import { fieldView, format } from "../values/format.ts";

/** A grid's cell, and a row that has only a hidden id for a title, are named by where they lie. */
export function rowName(view: ValueView, row: Fields): string {
  const { id, title = view.as === "chart" ? view.x : undefined } = view;
  const written = (field?: string) =>
    field && format({ view: fieldView(view, field), value: valueOf(row, field), holder: row });
  const kind = title ? fieldView(view, title).as : "hidden";
  const fields = view.as === "grid" && view.value
    ? [view.row, view.column, view.value]
    : kind === "hidden" || !written(title)
    ? [view.day, view.start, view.time]
    : [/^(date|time)$/.test(kind) ? title : undefined];
  return fields.map(written).filter(Boolean).join(", ") ||
    nameOf({ label: "", rows: [], id, title }, row);
}

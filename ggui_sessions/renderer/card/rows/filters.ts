// Applies a context slot to a list: a search, a filter or an order.

import vocabulary from "../../../protocol/views/vocabulary.json" with { type: "json" };
import { numberOf, valueOf } from "../../views/lazy/fields.ts";
import type { Slot } from "../model.ts";
import { type Fields, own, same } from "../schema/json.ts";
import type { ValueProps } from "../values/value.tsx";
import { rowsMatching } from "./searching.ts";
import { sortRows } from "./sorting.ts";

const EVERYTHING: unknown[] = ["all", "All", "any", "Any", "", null, undefined];
/** These words keep every row too, unless some row holds them. */
const MAYBE_EVERYTHING = new RegExp(vocabulary.everything, "i");

export function rowsUnder(slot: Slot, rows: Fields[], list: ValueProps): Fields[] {
  const { view, value } = slot;
  if (view.as === "search") return rowsMatching(rows, list.view, `${value ?? ""}`, list.props);
  if (EVERYTHING.includes(value)) return rows;
  if (view.as === "sort") {
    const order = own(view.orders, `${value}`);
    return order ? sortRows(rows, list.view, order, list.props).slice(0, rows.length) : rows;
  }
  const kept = rows.filter((row) => passes(valueOf(row, view.field), slot));
  return !kept.length && MAYBE_EVERYTHING.test(`${value}`) ? rows : kept;
}

function passes(cell: unknown, { view, value }: Slot): boolean {
  const holds = (wanted: unknown) => [cell].flat().some((one) => same(one, wanted));
  if ("when" in view) {
    return value !== view.when || (view.only ?? view.without ?? []).some(holds) === !!view.only;
  }
  if (view.limit) {
    // A number with no default starts at 0, which is no limit.
    const excess = (numberOf(cell) ?? NaN) - (Number(value) || NaN);
    return !(view.limit === "max" ? excess > 0 : excess < 0);
  }
  const meant = own(view.values, `${value}`);
  return meant === undefined ? holds(value) : !!cell === meant;
}

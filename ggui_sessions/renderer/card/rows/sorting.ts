// Orders a list's rows by a column. Only one page is on screen, and picking it out takes about one
// comparison for each row, where sorting 50,000 rows takes fifteen.

import quickselect from "quickselect";
import { locale } from "../../language/mod.ts";
import type { ValueView } from "../../wire/views.ts";
import { numberOf } from "../../views/lazy/fields.ts";
import { momentOf } from "../../views/lazy/times.ts";
import { type Fields, own, same } from "../schema/json.ts";
import { fieldView, format } from "../values/format.ts";

export interface Sorting {
  key: string;
  direction: "asc" | "desc";
}

/** The part of an array that paging needs. */
export interface OrderedRows {
  length: number;
  slice(start: number, end: number): Fields[];
  indexOf(row: Fields): number;
}

/** It takes milliseconds to make, which a card that is never sorted should not wait for. */
let collator: Intl.Collator | undefined;

/** Enums sort in their declared order, empty cells come last, and equal rows keep their order. */
export function sortRows(
  rows: Fields[],
  view: ValueView,
  { key, direction }: Sorting,
  props?: Fields,
): OrderedRows {
  const rank = rankIn(fieldView(view, key), props);
  const ranks = rows.map((row) => rank(own(row, key)));
  const sign = direction === "desc" ? -1 : 1;
  const compare = (a: unknown, b: unknown) =>
    compareRanks(ranks[a as number], ranks[b as number], sign) || Number(a) - Number(b);
  const order = rows.map((_, at) => at);
  let page: { start: number; end: number; rows: Fields[] } | undefined;
  return {
    length: rows.length,
    slice(start, end) {
      if (page?.start === start && page.end === end) return page.rows;
      if (end < order.length) quickselect(order, end, 0, order.length - 1, compare);
      if (start > 0) quickselect(order, start, 0, Math.min(end, order.length) - 1, compare);
      page = { start, end, rows: order.slice(start, end).sort(compare).map((at) => rows[at]) };
      return page.rows;
    },
    indexOf(row) {
      const at = rows.indexOf(row);
      return at < 0 ? at : order.filter((other) => compare(other, at) < 0).length;
    },
  };
}

/** Returns the function that gives what a cell is compared by. */
function rankIn(column: ValueView, props?: Fields): (value: unknown) => unknown {
  const { as, options } = column;
  const rank = options
    ? (value: unknown) => options.findIndex((option) => same(option, value))
    : as === "date"
    ? remembering((value) => momentOf(value)?.date.getTime())
    : as === "lookup"
    ? remembering((value) => format({ view: column, value, props }))
    : /^(number|money|progress|rating)$/.test(as)
    ? numberOf
    : undefined;
  return (value) =>
    value === undefined || value === null || typeof value === "bigint"
      ? value ?? undefined
      : rank?.(value) ?? value;
}

function remembering(compute: (value: unknown) => unknown): (value: unknown) => unknown {
  const known = new Map<unknown, unknown>();
  return (value) => known.get(value) ?? known.set(value, compute(value)).get(value);
}

function compareRanks(a: unknown, b: unknown, sign: number): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  if (isNumeric(a) && isNumeric(b)) return sign * (Number(a > b) - Number(a < b));
  collator ??= new Intl.Collator(locale(), { numeric: true });
  return sign * collator.compare(`${a}`, `${b}`);
}

function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

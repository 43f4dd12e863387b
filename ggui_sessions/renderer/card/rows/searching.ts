// Sorts a list's rows by a column, and finds the rows that match the text in its filter box.

import type { ValueView } from "../../wire/views.ts";
import { numberOf, plainText } from "../../views/lazy/fields.ts";
import { momentOf } from "../../views/lazy/times.ts";
import { type Fields, own, same } from "../schema/json.ts";
import { fieldView, format } from "../values/format.ts";
import { PARENT } from "./reshape.ts";

export interface Sorting {
  key: string;
  direction: "asc" | "desc";
}

const collator = new Intl.Collator(undefined, { numeric: true });
const searchTexts = new WeakMap<Fields, string>();

/** Enums sort in their declared order, and empty cells come last. */
export function sortRows(
  rows: Fields[],
  view: ValueView,
  { key, direction }: Sorting,
  props?: Fields,
) {
  const column = fieldView(view, key);
  const rank = (value: unknown) => {
    if (value === undefined || value === null || typeof value === "bigint") {
      return value ?? undefined;
    }
    if (column.options) return column.options.findIndex((option) => same(option, value));
    if (column.as === "date") return momentOf(value)?.date.getTime() ?? value;
    if (column.as === "lookup") return format({ view: column, value, props });
    return /^(number|money|progress|rating)$/.test(column.as) ? numberOf(value) ?? value : value;
  };
  const sign = direction === "asc" ? 1 : -1;
  return rows.map((row) => ({ row, by: rank(own(row, key)) })).sort(({ by: a }, { by: b }) => {
    if (a === undefined || b === undefined) {
      return Number(a === undefined) - Number(b === undefined);
    }
    const numeric = [a, b].every((one) => /^(number|bigint)$/.test(typeof one));
    return sign * (numeric ? Number(a > b) - Number(a < b) : collator.compare(`${a}`, `${b}`));
  }).map(({ row }) => row);
}

/** A word may match a value as it is shown, such as `$1,010.50`, or as it was given. */
export function rowsMatching(rows: Fields[], view: ValueView, search: string, props?: Fields) {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const textOf = (row: Fields) =>
    Object.entries(row).flatMap(([key, value]) => {
      const field = fieldView(view, key);
      if (key === PARENT || /^(secret|image|file)$/.test(field.as)) return [];
      const given = typeof value === "object" ? "" : plainText(value);
      return [format({ view: field, value, holder: row, props }), given];
    }).join(" ");
  return !words.length ? rows : rows.filter((row) => {
    if (!searchTexts.has(row)) searchTexts.set(row, folded(textOf(row)));
    return words.every((word) => searchTexts.get(row)!.includes(word));
  });
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

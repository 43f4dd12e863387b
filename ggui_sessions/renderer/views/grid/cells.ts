// Arranges rows into the lines and columns of a grid.

import { entriesOf, type Entry, numberOf, plainText, valueOf } from "../lazy/fields.ts";
import { isoMoment } from "../lazy/times.ts";
import type { GridProps } from "../types.ts";

export interface Cell {
  value: unknown;
  /** The row that is this one cell. */
  entry?: Entry;
}

export interface Line {
  first: Entry;
  /** Whether `first` is the whole line, and not one of its cells. */
  isWhole: boolean;
  cells: Map<string, Cell[]>;
}

export function arrange(props: GridProps): { lines: Line[]; columns: string[] } {
  const given = (props.columns ?? []).map(plainText);
  const lines = new Map<string, Line>();
  const found = new Set<string>();
  for (const entry of entriesOf(props)) {
    const place = valueOf(entry.row, props.column);
    const isWhole = typeof place === "object" && place !== null || !props.value;
    const key = isWhole ? `line ${entry.key}` : `at ${plainText(valueOf(entry.row, props.row))}`;
    if (!lines.has(key)) lines.set(key, { first: entry, isWhole, cells: new Map() });
    const { cells } = lines.get(key)!;
    const placed: [string, Cell][] = isWhole
      ? cellsOfLine(place, given).map(([column, value]) => [column, { value }])
      : [[plainText(place), { value: valueOf(entry.row, props.value), entry }]];
    for (const [column, cell] of placed) {
      found.add(column);
      if (!cells.get(column)?.push(cell)) cells.set(column, [cell]);
    }
  }
  return { lines: [...lines.values()], columns: [...new Set([...given, ...inOrder([...found])])] };
}

function cellsOfLine(held: unknown, columns: string[]): [string, unknown][] {
  if (held === undefined || held === null) return [];
  if (typeof held === "object" && !Array.isArray(held)) return Object.entries(held);
  const items: unknown[] = [held].flat();
  return items.some((item) => typeof item !== "string")
    ? items.map((item, at) => [columns[at] ?? `${at + 1}`, item])
    : [...new Set(items)].map((item) => [item as string, true]);
}

/** Dates, times and numbers are sorted. Names keep the order in which they first come. */
function inOrder(columns: string[]): string[] {
  const rank = (one: string) =>
    numberOf(one.replace(/^(\d\d?):(\d\d)$/, "$1.$2")) ?? isoMoment(one)?.date.getTime();
  return columns.every((one) => rank(one) !== undefined)
    ? columns.toSorted((a, b) => rank(a)! - rank(b)!)
    : columns;
}

// Arranges rows into the lines and columns of a grid.

import { type Fields, isObject } from "../../card/schema/json.ts";
import { fieldView, format, isEmpty, labelOf, UNKNOWN } from "../../card/values/format.ts";
import type { ValueView } from "../../wire/views.ts";
import { entriesOf, type Entry, numberOf, plainText, valueOf } from "../lazy/fields.ts";
import { isoMoment } from "../lazy/times.ts";
import type { GridProps } from "../types.ts";

export interface Cell {
  value: unknown;
  /** The row that is this one cell. */
  entry?: Entry;
  /** The view of a value inside a row that is a whole line, and what else its object holds. */
  view?: ValueView;
  notes?: string[];
}

export interface Line {
  first: Entry;
  /** Whether `first` is the whole line, and not one of its cells. */
  isWhole: boolean;
  cells: Map<string, Cell[]>;
}

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

export function arrange(props: GridProps): { lines: Line[]; columns: string[] } {
  const given = (props.columns ?? []).map(plainText);
  const lines = new Map<string, Line>();
  const found = new Set<string>();
  // The lines of a bare matrix have a cell in each place, whatever those hold.
  const [first] = props.rows;
  const isMatrix = !given.length && props.column === "value" && typeof first?.name === "number";
  for (const entry of entriesOf(props)) {
    const place = valueOf(entry.row, props.column);
    const isWhole = typeof place === "object" && place !== null || !props.value;
    const key = isWhole ? `line ${entry.key}` : `at ${plainText(valueOf(entry.row, props.row))}`;
    if (!lines.has(key)) lines.set(key, { first: entry, isWhole, cells: new Map() });
    const { cells } = lines.get(key)!;
    const placed: [string, Cell][] = isWhole
      ? cellsOfLine(place, given, fieldView(props.list?.view ?? UNKNOWN, props.column), isMatrix)
      : [[plainText(place), { value: valueOf(entry.row, props.value), entry }]];
    for (const [column, cell] of placed) {
      found.add(column);
      if (!cells.get(column)?.push(cell)) cells.set(column, [cell]);
    }
  }
  return {
    lines: linesInOrder([...lines.values()], props.row),
    columns: [...new Set([...given, ...inOrder([...found])])],
  };
}

/** Cells of numbered lines may come in any order. Numbers that fall, as floors do, are left so. */
function linesInOrder(lines: Line[], row?: string): Line[] {
  const rank = ({ first, isWhole }: Line) => isWhole ? NaN : Number(valueOf(first.row, row) ?? NaN);
  const falls = lines.every((line, at) => !at || rank(line) < rank(lines[at - 1]));
  return falls || lines.map(rank).some(isNaN) ? lines : lines.toSorted((a, b) => rank(a) - rank(b));
}

function cellsOfLine(
  held: unknown,
  columns: string[],
  view: ValueView,
  isMatrix: boolean,
): [string, Cell][] {
  if (held === undefined || held === null || [view, view.item].some(isSecret)) return [];
  if (isObject(held)) {
    return partsOf(held, view).flatMap(({ key, value, view }) =>
      [value].flat().map((one): [string, Cell] => [key, cellOf(one, view.item ?? view)])
    );
  }
  const items: unknown[] = [held].flat();
  if (items.every(isObject)) {
    // The first field of each object names its column.
    return items.map((item) => {
      const [first, ...rest] = partsOf(item, view);
      return [plainText(first?.value), cellOfParts(rest)];
    });
  }
  const areTicks = !isMatrix && items.every((item) => typeof item === "string") &&
    (items.length !== columns.length || items.some((item) => columns.includes(item)));
  return areTicks
    ? [...new Set(items)].map((item) => [item as string, { value: true }])
    : items.map((item, at) => [columns[at] ?? `${at + 1}`, cellOf(item, view.item ?? UNKNOWN)]);
}

function partsOf(holder: Fields, view: ValueView) {
  return [...new Set([...Object.keys(view.fields ?? {}), ...Object.keys(holder)])]
    .map((key) => ({ key, holder, value: holder[key], view: fieldView(view, key) }))
    .filter(({ key, view }) => Object.hasOwn(holder, key) && view.as !== "hidden")
    .filter(({ view }) => ![view, view.item].some(isSecret));
}

function isSecret(view?: ValueView): boolean {
  return view?.as === "secret";
}

function cellOf(value: unknown, view: ValueView): Cell {
  return isObject(value) ? cellOfParts(partsOf(value, view)) : { value, view };
}

function cellOfParts(parts: ReturnType<typeof partsOf>): Cell {
  const [first, ...rest] = parts.filter(({ value }) => !isEmpty(value));
  const notes = rest.map((part) =>
    typeof part.value === "string" || part.view.as === "money"
      ? format(part)
      : `${labelOf(part.view, part.key)} ${format(part)}`
  );
  return { value: first?.value ?? null, view: first?.view, notes };
}

/** Dates, times, weekdays and numbers are sorted. Names keep the order in which they first come. */
function inOrder(columns: string[]): string[] {
  const weekday = (one: string) =>
    /^[a-z]+$/i.test(one) && WEEKDAYS.indexOf(one.slice(0, 3).toLowerCase()) + 1 || undefined;
  // A week that begins on another day than Monday is in order as it is.
  const days = columns.map(weekday);
  if (days.every((day, at) => day && (!at || day === days[at - 1]! % 7 + 1))) return columns;
  const rank = (one: string) =>
    numberOf(one.replace(/^(\d\d?):(\d\d)$/, "$1.$2")) ?? isoMoment(one)?.date.getTime() ??
      weekday(one);
  // So is a night, whose hours start again at midnight.
  const falls = columns.filter((one, at) => at && rank(one)! < rank(columns[at - 1])!);
  const isNight = falls.length === 1 && rank(columns[0])! >= 12 && rank(columns.at(-1)!)! < 12 &&
    rank(falls[0])! < 7 && columns.every((one) => /^\d\d?(:\d\d)?$/.test(one));
  return !isNight && columns.every((one) => rank(one) !== undefined)
    ? columns.toSorted((a, b) => rank(a)! - rank(b)!)
    : columns;
}

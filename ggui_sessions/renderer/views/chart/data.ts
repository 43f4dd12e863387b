// Turns a chart's rows into places along its x axis, and series that have a value at each place.

import { t } from "../../language/mod.ts";
import { labelOf, numberOf, numberRepeats, plainText, textOf, valueOf } from "../lazy/fields.ts";
import { isoMoment, momentOf } from "../lazy/times.ts";
import type { ChartProps, Row } from "../types.ts";

/** More than these could not be told apart. The rows of the others are listed instead. */
const MAX_SERIES = 24;

export type Axis = "category" | "time" | "number" | "doubling";

export interface Place {
  /** A time in milliseconds, a number, its logarithm, or a category's position. */
  at: number;
  rows: Row[];
}

export interface Series {
  name: string;
  field: string;
  /** Its position in the legend, which decides its colour. */
  index: number;
  /** `undefined` where it has no row, and `null` where its row has no number. */
  values: (number | null | undefined)[];
}

export interface Data {
  axis: Axis;
  places: Place[];
  series: Series[];
  /** The rows that cannot be drawn. */
  misfits: Row[];
}

export const known = (value: unknown): value is number => typeof value === "number";

export function dataOf(props: ChartProps): Data {
  const { rows, kind, x, y } = props;
  const axis = axisOf(props);
  const places = new Map<string, Place & { values: Map<Series, number | null> }>();
  const groups = new Map<string, Series[]>();
  const misfits: Row[] = [];
  const repeats = new Map<string, (text: string) => string>();

  for (const row of rows) {
    const position = valueOf(row, x);
    const at = axis === "category" ? places.size : positionOf(position, axis);
    const group = plainText(valueOf(row, props.series));
    const numbers = y.map((field) => numberOf(valueOf(row, field)) ?? null);
    const full = groups.size > 0 && (groups.size + 1) * y.length > MAX_SERIES;
    if (at === undefined || full && !groups.has(group)) {
      misfits.push(row);
      continue;
    }
    // A missing value is a gap that speaks for itself, but one that is no number must be shown.
    const unreadable = y.some((field, i) => numbers[i] === null && plainText(valueOf(row, field)));
    if (unreadable || kind === "scatter" && !numbers.some(known)) misfits.push(row);
    if (!groups.has(group)) {
      groups.set(group, seriesFor(props, row, groups.size));
      repeats.set(group, numberRepeats());
    }
    // Rows are never added up: a second one for the same x and series has a place of its own.
    const alone = kind === "scatter" && axis !== "category";
    const name = axis === "category" ? plainText(position) : `${at}`;
    const key = alone ? `${places.size}` : repeats.get(group)!(name);
    const place = places.get(key) ?? { at, rows: [] as Row[], values: new Map() };
    places.set(key, place);
    place.rows.push(row);
    groups.get(group)!.forEach((series, i) => place.values.set(series, numbers[i]));
  }
  const sorted = [...places.values()].sort((a, b) => a.at - b.at);
  const series = [...groups.values()].flat();
  for (const one of series) one.values = sorted.map(({ values }) => values.get(one));
  return { axis, places: sorted, series, misfits };
}

function seriesFor(props: ChartProps, row: Row, group: number): Series[] {
  const { y, series } = props;
  return y.map((field, i) => {
    const label = labelOf(props, field);
    const value = series ? textOf(props, row, series) || t("Other") : undefined;
    const name = value === undefined ? label : y.length > 1 ? `${value}: ${label}` : value;
    return { name, field, index: group * y.length + i, values: [] };
  });
}

/** The kind of value that most rows have. Bars stand side by side, even if numbers name them. */
function axisOf({ rows, x, kind }: ChartProps): Axis {
  const values = rows.map((row) => valueOf(row, x)).filter((value) => plainText(value));
  const most = (test: (value: unknown) => unknown) =>
    values.filter(test).length > values.length / 2;
  if (kind === "pie") return "category";
  if (most((value) => isoMoment(dayOf(value)))) return "time";
  if (kind === "bar" || kind === "stacked") return "category";
  if (!most((value) => known(numberOf(value)))) return "category";
  return kind !== "scatter" && areDoubling(values.map(numberOf)) ? "doubling" : "number";
}

/** Steps such as 250, 500, 1000 and 2000, with some halfway between, or powers of one number. */
function areDoubling(values: (number | undefined)[]): boolean {
  const steps = [...new Set(values)].filter(known).sort((a, b) => a - b);
  const ratios = steps.slice(1).map((step, at) => step / steps[at]);
  const near = (wanted: number) => ratios.filter((one) => Math.abs(one / wanted - 1) < 0.03).length;
  return steps[0] > 0 && ratios.length >= 3 && ratios.every((one) => one > 1.3) &&
    (near(2) >= 3 || near(ratios[0]) === ratios.length);
}

function positionOf(value: unknown, axis: Axis): number | undefined {
  if (axis === "time") return momentOf(dayOf(value))?.date.getTime();
  const number = numberOf(value);
  return axis === "doubling" && number ? Math.log2(number) : number;
}

/** A month, such as `2031-03`, stands at its first day. */
function dayOf(value: unknown): unknown {
  return typeof value === "string" && /^\d{4}-\d\d$/.test(value) ? `${value}-01` : value;
}

const COLORS = 6;

/** Past the theme's six colours come a deeper and a paler shade of each. */
export function paint(index: number): { color: string } {
  const color = `var(--ggui-color-chart-${index % COLORS + 1})`;
  const round = Math.floor(index / COLORS) % 3;
  const mixed = `var(--ggui-color-${round === 1 ? "onSurface" : "surface"})`;
  return { color: round ? `color-mix(in oklab, ${color} 55%, ${mixed})` : color };
}

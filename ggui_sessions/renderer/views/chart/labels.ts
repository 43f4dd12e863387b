// Chooses and formats the labels on a chart's axes and in its tooltip.

// @ts-types="@types/d3-scale"
import { scaleLinear, scaleTime } from "d3-scale";
import { locale } from "../../language/mod.ts";
import { numberOf, textOf, valueOf } from "../lazy/fields.ts";
import type { ChartProps } from "../types.ts";
import type { Data, Place } from "./data.ts";

/** Close enough to the width of a character of axis text. */
export const CHARACTER = 6.4;
const LONGEST_TICK = 9;
const DAY_MS = 86_400_000;

export interface Tick {
  at: number;
  lines: string[];
}

export function valueText({ formatValue }: ChartProps, field: string, value: number): string {
  return formatValue?.(field, value) ??
    value.toLocaleString(locale(), { maximumSignificantDigits: 15 });
}

export function placeText(props: ChartProps, { axis, places }: Data, place: Place): string {
  if (axis !== "time" || props.formatValue) return textOf(props, place.rows[0], props.x) || "–";
  const dates = places.map(({ at }) => new Date(at));
  const { month, day, hour, minute } = { ...dayFormat(dates), ...clockFormat(dates) };
  const year = "numeric";
  return new Date(place.at).toLocaleString(locale(), { year, month, day, hour, minute });
}

/** Short numbers for an axis. They keep the currency or unit that all the fields share. */
export function tickTexts(props: ChartProps, fields: string[], ticks: number[]): string[] {
  const large = Math.max(...ticks.map(Math.abs)) >= 1e4;
  const { format } = new Intl.NumberFormat(locale(), {
    notation: large ? "compact" : "standard",
    maximumSignificantDigits: 8,
  });
  const withUnit = (field: string, tick: number) => {
    const text = valueText(props, field, tick).replace(/[.,]00(?!\d)/, "");
    if (!large) return text;
    const sameDigits = text.replace(/\D/g, "") === `${Math.abs(tick)}`;
    return sameDigits ? text.replace(/\d(?:[\d\s.,'’]*\d)?/, format(Math.abs(tick))) : text;
  };
  const texts = ticks.map((tick) => withUnit(fields[0], tick));
  const usable = new Set(texts).size === texts.length &&
    texts.every((text, i) =>
      text.length <= LONGEST_TICK && fields.every((field) => withUnit(field, ticks[i]) === text)
    );
  return usable ? texts : ticks.map(format);
}

/** As many labels as fit along an x axis that is `length` pixels long. */
export function placeTicks(props: ChartProps, data: Data, span: number[], length: number): Tick[] {
  if (data.axis === "time") return timeTicks(data.places, span, length);
  if (data.axis === "category") {
    return categoryTicks(data.places.map((place) => placeText(props, data, place)), length);
  }
  if (data.axis === "doubling") return stepTicks(props, data.places, length / (span[1] - span[0]));
  const whole = data.places.every(({ at }) => at % 1 === 0);
  const ticks = scaleLinear(span, [0, 1]).ticks(Math.max(length / 90, 2))
    .filter((tick) => !whole || tick % 1 === 0);
  // A number on this axis is often a year, which takes no separator.
  const { formatValue = (_: string, value: unknown) => `${value}` } = props;
  const texts = tickTexts({ ...props, formatValue }, [props.x], ticks);
  return ticks.map((at, i) => ({ at, lines: [texts[i]] }));
}

/** Each step is named, if it has room beside the one before. */
function stepTicks({ x }: ChartProps, places: Place[], pixelsPerStep: number): Tick[] {
  const { format } = new Intl.NumberFormat(locale(), { maximumSignificantDigits: 8 });
  let edge = -Infinity;
  return places.flatMap(({ at, rows }) => {
    const text = format(numberOf(valueOf(rows[0], x))!);
    const half = lengthOf(text) * CHARACTER / 2 + 2;
    if (at * pixelsPerStep - half < edge) return [];
    edge = at * pixelsPerStep + half;
    return { at, lines: [text] };
  });
}

function timeTicks(places: Place[], [from, to]: number[], length: number): Tick[] {
  const own = [...new Set(places.map(({ at }) => at))];
  const gaps = own.slice(1).map((at, i) => at - own[i]);
  const regular = own.length <= 62 && Math.max(...gaps) <= Math.min(...gaps) * 1.2;
  const dates = regular
    ? own.map((at) => new Date(at))
    : scaleTime([from, to], [0, 1]).ticks(Math.max(length / 80, 3));
  const clock = clockFormat(dates);
  const spansYears = dates[0]?.getFullYear() !== dates.at(-1)?.getFullYear();
  // The second line gives the day of a time, or the year of a date, each time that it changes.
  const first = clock ?? dayFormat(dates);
  const second: Intl.DateTimeFormatOptions | false = clock
    ? { month: "short", day: "numeric" }
    : !first.year && (spansYears || !first.day) && { year: "numeric" };
  const texts = dates.map((date) => date.toLocaleString(locale(), first));
  const needed = Math.max(...texts.map((text) => text.length)) * CHARACTER + 14;
  const apart = dates.length > 1 ? (+dates[1] - +dates[0]) / (to - from) * length : length;
  const every = Math.max(Math.ceil(needed / apart), 1);
  let above = "";
  return dates.flatMap((date, i) => {
    if (i % every) return [];
    const context = second ? date.toLocaleString(locale(), second) : "";
    const lines = context === above ? [texts[i]] : [texts[i], above = context];
    return { at: +date, lines };
  });
}

function dayFormat(dates: Date[]): Intl.DateTimeFormatOptions {
  if (dates.some((date) => date.getDate() > 1) || clockFormat(dates)) {
    return { month: "short", day: "numeric" };
  }
  return dates.some((date) => date.getMonth()) ? { month: "short" } : { year: "numeric" };
}

/** Nothing if the dates are whole days apart, as then their time of day says nothing. */
function clockFormat(dates: Date[]): Intl.DateTimeFormatOptions | undefined {
  const close = dates.some((date, i) => {
    const gap = +date - +dates[i - 1];
    return gap > 0 && gap < DAY_MS * 0.9;
  });
  if (!close) return undefined;
  const second = dates.some((date) => date.getSeconds()) ? "2-digit" : undefined;
  return { hour: "numeric", minute: "2-digit", second };
}

/** A few categories are all named, on two lines if need be. Of many, only some are. */
function categoryTicks(labels: string[], length: number): Tick[] {
  const band = length / labels.length;
  const longest = labels.reduce((most, label) => Math.max(most, label.length), 1);
  const haveRoom = band >= 56 || labels.every((label) => fitsIn(label, band));
  const every = haveRoom ? 1 : Math.ceil((Math.min(longest, 14) * CHARACTER + 8) / band);
  const room = Math.floor((every * band - 4) / CHARACTER);
  return labels.flatMap((label, at) => at % every ? [] : { at, lines: wrap(label, room) });
}

/** Whether a label is whole when it is wrapped to this many pixels. */
export function fitsIn(label: string, pixels: number): boolean {
  const room = Math.floor((pixels - 4) / CHARACTER);
  return room > 0 && wrap(label, room).join(" ") === label;
}

/** At most two lines, each as wide as `room` ordinary characters. */
export function wrap(label: string, room: number): string[] {
  const gap = lengthOf(label) > room ? label.lastIndexOf(" ", room) : -1;
  return (gap > 0 ? [label.slice(0, gap), label.slice(gap + 1)] : [label]).map((line) => {
    if (lengthOf(line) <= room) return line;
    const letters = [...line].slice(0, room);
    while (letters.length && lengthOf(`${letters.join("")}…`) > room) letters.pop();
    return `${letters.join("")}…`;
  });
}

const ruler = document.createElement("canvas").getContext("2d")!;

/** How many ordinary characters a text is as wide as. A `W` or a Chinese letter is about two. */
export function lengthOf(text: string): number {
  ruler.font = `11.5px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / CHARACTER;
}

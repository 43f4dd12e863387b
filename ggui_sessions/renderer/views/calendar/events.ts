// Reads a calendar's rows as events, and computes the values to send for a move or a picked slot.

import { locale } from "../../language/mod.ts";
import { entriesOf, type Entry, nameOf, numberOf, textOf, valueOf } from "../lazy/fields.ts";
import { clockText, type Moment, momentOf, zonedText } from "../lazy/times.ts";
import type { CalendarProps, Row, TimeRoles } from "../types.ts";

const MONDAY = 1;
const COLOURS = 6;
const EVENTS_FOR_A_CLASH = 4;
const CLOCK = /^(\d\d?):(\d\d)(:\d\d)?\s*([ap]m)?$/i;
const RANGE = /^(\d\d?:\d\d)( ?[-–—] ?| to )(\d\d?:\d\d)$/;
/** Times with no date are placed on this day, on which no clocks change. */
const ANY_DAY = "2001-01-10";
const NUMERIC = { numeric: true };
export const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export type Range = NonNullable<CalendarProps["range"]>;

/** It runs up to `end`, so whole days end at the midnight after the last one. */
export interface Span {
  start: Date;
  end: Date;
  allDay: boolean;
}

export interface Times extends Span {
  from: Moment;
  until?: Moment;
  /** False if it has no usable end, and is only drawn as an hour or a day long. */
  hasEnd: boolean;
  /** Its times are on the clock, and its day is not known. */
  undated?: boolean;
}

export interface Event extends Entry, Times {
  title: string;
  category: string;
}

export function eventsOf(props: CalendarProps): { events: Event[]; misfits: Row[] } {
  const [events, misfits]: [Event[], Row[]] = [[], []];
  for (const { key, row } of entriesOf(props)) {
    const times = rowTimes(props, row);
    if (times && !times.undated) {
      events.push({
        key,
        row,
        title: nameOf(props, row),
        category: textOf(props, row, props.category),
        ...lasting(times, props, row),
      });
    } else misfits.push(row);
  }
  return { events: events.sort((a, b) => +a.start - +b.start), misfits };
}

/** Times that have no end get one from the row's duration. */
export function lasting(times: Times, roles: TimeRoles, row: Row): Times {
  const end = !times.hasEnd && endAfter(times, valueOf(row, roles.duration), roles.durationUnit);
  return end ? { ...times, end, hasEnd: true } : times;
}

/** An end on the clock that is before its start is on the next day, as a night shift's is. */
export function rowTimes(roles: TimeRoles, row: Row): Times | undefined {
  const [start, end] = rangeIn(roles, row)?.ends ??
    [valueOf(row, roles.start), valueOf(row, roles.end)];
  if (momentOf(start)) return timesOf(start, end);
  const undated = !roles.day;
  const day = undated ? ANY_DAY : valueOf(row, roles.day);
  const [from, until] = [atTime(day, start), atTime(day, end)];
  const times = timesOf(from ?? (undated ? undefined : day), from && until);
  if (!times?.until || times.until.date >= times.start) return times && { ...times, undated };
  const next = clockText(addDays(times.start, 1)).slice(0, 10);
  return { ...timesOf(from, atTime(next, end))!, undated };
}

/** One field may hold both times, as `09:00–12:00` does. */
function rangeIn(roles: TimeRoles, row: Row) {
  const parts = roles.end ? null : RANGE.exec(`${valueOf(row, roles.start)}`);
  return parts ? { ends: [parts[1], parts[3]], dash: parts[2] } : undefined;
}

/** `2031-03-04` and `2:30 pm` give `2031-03-04T14:30`. */
function atTime(day: unknown, time: unknown): string | undefined {
  const [, hours, minutes, seconds = "", half] = CLOCK.exec(`${time}`.trim()) ?? [];
  if (!hours) {
    return /^\d\d:\d\d/.test(`${time}`) && momentOf(`${day}T${time}`) && `${day}T${time}` ||
      undefined;
  }
  const hour = half ? Number(hours) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return `${day}T${String(hour).padStart(2, "0")}:${minutes}${seconds}`;
}

const UNITS: [name: RegExp, ms: number][] = [
  [/^ms$/, 1],
  [/^s(ec(ond)?s?)?$/, 1000],
  [/^m(in(ute)?s?)?$/, 60_000],
  [/^h((ou)?rs?)?$/, HOUR_MS],
  [/^d(ays?)?$/, DAY_MS],
  [/^w(eeks?)?$/, 7 * DAY_MS],
];

/** The end of an event that lasts this long, if that can be read as a length of time. */
function endAfter({ start, allDay }: Span, duration: unknown, unit?: string): Date | undefined {
  const number = numberOf(duration);
  const text = number === undefined ? `${duration}` : `${number}${unit ?? (allDay ? "d" : "m")}`;
  // In ISO 8601, an `M` before the `T` means months.
  if (/^P[^T]*M/.test(text)) return undefined;
  let length = 0;
  const rest = text.replace(/^PT?|(?<=D)T/g, "").toLowerCase()
    .replace(/(\d+(?:\.\d+)?)\s*([a-z]+)[\s,]*/g, (_, amount, name) => {
      length += amount * (UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? NaN);
      return "";
    });
  const end = allDay ? addDays(start, Math.ceil(length / DAY_MS)) : new Date(+start + length);
  return !rest && end > start ? end : undefined;
}

/** An end that is a date includes that day. */
export function timesOf(start: unknown, end: unknown): Times | undefined {
  const [from, until] = [momentOf(start), momentOf(end)];
  if (!from) return undefined;
  const given = until && (until.wholeDay ? addDays(until.date, 1) : until.date);
  const hasEnd = !!given && given > from.date;
  const usual = Math.min(
    +from.date + (from.wholeDay ? 2 * DAY_MS : HOUR_MS),
    +addDays(from.date, 1),
  );
  const span = { start: from.date, end: hasEnd ? given : new Date(usual), allDay: from.wholeDay };
  return { ...span, from, until, hasEnd };
}

/** The midnight that begins the day `days` later. */
export function addDays(date: Date, days: number): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);
}

export const overlaps = (a: Omit<Span, "allDay">, b: Omit<Span, "allDay">) =>
  a.start < b.end && a.end > b.start;

/** The events' categories, in an order that a move keeps. None if there are too many to colour. */
export function categoriesOf(events: Event[]): string[] {
  const names = [...new Set(events.map(({ category }) => category))].filter(Boolean);
  return names.length > COLOURS ? [] : names.sort(new Intl.Collator(locale(), NUMERIC).compare);
}

/**
 * A day has columns if events run side by side, but seldom two of one category, as in rooms. This
 * gives the half of its column that each of those takes, or nothing if columns would not fit.
 */
export function fitColumns(events: Event[]): Map<Event, "first" | "second"> | undefined {
  const timed = events.filter(({ allDay }) => !allDay);
  const halves = new Map<Event, "first" | "second">();
  let clashes = 0;
  for (const [at, event] of timed.entries()) {
    const [other, third] = timed.slice(0, at)
      .filter((one) => one.category === event.category && overlaps(one, event));
    if (third || !event.category) return undefined;
    if (!other) continue;
    halves.set(other, halves.get(other) ?? "first");
    halves.set(event, halves.get(other) === "first" ? "second" : "first");
    clashes++;
  }
  const areAbreast = timed.some((one, at) =>
    at && timed[at - 1].end > one.start && timed[at - 1].category !== one.category
  );
  return areAbreast && clashes * EVENTS_FOR_A_CLASH <= timed.length ? halves : undefined;
}

/** The fields of an event that now begins at `start`, and is as long as it was. */
export function changesFor(props: CalendarProps, event: Event, start: Date): Row {
  const changes = movedTimes(props, event, start);
  if (!props.day) return changes;
  const clocks = Object.entries(changes).map(([field, to]) => [field, `${to}`.slice(11)]);
  const range = rangeIn(props, event.row);
  if (range) {
    const ends = [start, new Date(+start + (+event.end - +event.start))];
    clocks.push([props.start, ends.map((one) => clockText(one).slice(11, 16)).join(range.dash)]);
  }
  return { ...Object.fromEntries(clocks), [props.day]: `${changes[props.start]}`.slice(0, 10) };
}

function movedTimes(props: CalendarProps, { from, until }: Event, start: Date): Row {
  const changes = { [props.start]: from.write(start) };
  if (!until || !props.end) return changes;
  // Dates and times with no offset keep their length on the clock, over a change to summer time.
  const onClock = (date: Date) => Date.parse(`${clockText(date)}Z`);
  const end = until.wallClock
    ? new Date(clockText(new Date(onClock(until.date) + onClock(start) - onClock(from.date)), 0))
    : new Date(+until.date + +start - +from.date);
  return { ...changes, [props.end]: until.write(end) };
}

export function pickedValues({ start, end, allDay }: Span): Row {
  const day = (date: Date) => clockText(date).slice(0, 10);
  return allDay
    ? { start: day(start), end: day(addDays(end, -1)) }
    : { start: zonedText(start), end: zonedText(end) };
}

/** The next event that is not over, or else the last one. */
export function openingDate(events: Event[], range: Range, now = new Date()): Date | undefined {
  const coming = events.filter(({ end }) => end > now).map(({ start }) =>
    start < now ? now : start
  );
  const [next = events.at(-1)?.start] = coming;
  if (!next || range !== "month") return next;
  // In a month's last week, the following one is the better start if it has more events.
  const soon = addDays(next, 7);
  const countIn = (month: Date) =>
    coming.filter((one) => clockText(one).startsWith(clockText(month).slice(0, 7))).length;
  return countIn(soon) > countIn(next) ? soon : next;
}

/** The shortest range that gives a fair picture of the events. */
export function fittingRange(events: Event[], needsHours: boolean): Range {
  if (!events.length) return "week";
  const days = (+addDays(events.at(-1)!.start, 0) - +addDays(events[0].start, 0)) / DAY_MS;
  if (events.every(({ allDay }) => allDay) || days > 14) return "month";
  // A few free slots in one month are all seen at once, though no week holds them.
  const isOneMonth = events[0].start.getMonth() === events.at(-1)!.start.getMonth();
  if (days > 6 && isOneMonth && events.length <= days && !needsHours) return "month";
  return days ? "week" : "day";
}

/** The weekday that weeks start on: the usual one, unless that would split one week's events. */
export function fittingFirstDay(events: Event[], usual: number): number {
  if (!events.length) return usual;
  const first = events[0].start;
  const fitsFrom = (weekday: number) =>
    events.at(-1)!.start < addDays(first, 7 - (first.getDay() + 7 - weekday) % 7);
  return [usual, MONDAY, first.getDay()].find(fitsFrom) ?? usual;
}

/** The hours that hold every one of these, and the working day too if `hasRoom`. */
export function hoursFor(spans: Span[], hasRoom = true): [first: number, last: number] {
  let [first, last] = hasRoom || spans.every(({ allDay }) => allDay) ? [8, 18] : [24, 0];
  for (const { start, end, allDay } of spans) {
    if (allDay) continue;
    if (end > addDays(start, 1)) return [0, 24];
    first = Math.min(first, start.getHours());
    last = Math.max(last, new Date(+end - 1).getHours() + 1);
  }
  return [first, last];
}

// Reads a row's dates and times, and writes a new one in the form that the old one had.

import { numberOf } from "./fields.ts";

const ISO =
  /^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d)(:\d\d(\.\d+)?)?(\s?(?:Z|[+-]\d\d(?::?\d\d)?))?)?$/i;
/** Unix times from 1973 on. In seconds, the larger bound would be in the year 5138. */
const LEAST_SECONDS = 1e8;
const LEAST_MILLISECONDS = 1e11;

export interface Moment {
  date: Date;
  /** It is a date with no time. */
  wholeDay: boolean;
  /** It has no offset, so it means the same on every clock. */
  wallClock: boolean;
  write(date: Date): unknown;
}

/** A date, or a time with no offset, is read on the person's own clock. */
export function momentOf(value: unknown): Moment | undefined {
  const moment = isoMoment(value) ?? unixMoment(value);
  return moment && !isNaN(+moment.date) ? moment : undefined;
}

export function isoMoment(value: unknown): Moment | undefined {
  const parts = typeof value === "string" && ISO.exec(value.trim());
  if (!parts) return undefined;
  const [, day, separator, time, seconds = "", fraction = "", zone = ""] = parts;
  // `Date` would take 30 February for a day in March.
  if (!new Date(day).toJSON()?.startsWith(day)) return undefined;
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  const offset = zone ? (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes) : undefined;
  const date = new Date(`${day}T${time ?? "00:00"}${seconds}${zone && offsetText(offset!)}`);
  const write = (date: Date) => {
    const text = clockText(date, offset);
    if (!time) return text.slice(0, 10);
    const clock = text.slice(11, seconds ? 19 : 16) +
      text.slice(19).padEnd(fraction.length, "0").slice(0, fraction.length);
    return text.slice(0, 10) + separator + clock + zone;
  };
  return isNaN(+date) ? undefined : { date, wholeDay: !time, wallClock: !zone, write };
}

function unixMoment(value: unknown): Moment | undefined {
  const number = numberOf(value);
  if (number === undefined || number < LEAST_SECONDS) return undefined;
  const unit = number < LEAST_MILLISECONDS ? 1000 : 1;
  const write = (date: Date) => typeof value === "string" ? `${+date / unit}` : +date / unit;
  return { date: new Date(number * unit), wholeDay: false, wallClock: false, write };
}

/** `2031-03-04T09:30:00.000`, at an offset in minutes or else on the person's clock. */
export function clockText(date: Date, offset = -date.getTimezoneOffset()): string {
  return new Date(+date + offset * 60_000).toISOString().slice(0, -1);
}

/** `2031-03-04T09:30:00+01:00`, with the person's offset. */
export function zonedText(date: Date): string {
  return clockText(date).slice(0, 19) + offsetText(-date.getTimezoneOffset());
}

export function offsetText(minutes: number): string {
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toJSON().slice(11, 16);
}

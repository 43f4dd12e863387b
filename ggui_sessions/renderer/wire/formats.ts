// The string formats, which the server reads from the same file, and the bounds on dates and times.

import written from "../../protocol/contracts/formats.json" with { type: "json" };

const FORMATS: Record<string, string> = written.formats;
const PARTS: Record<string, string> = { ...written.parts, ...FORMATS };

const expanded = (name: string): string =>
  PARTS[name].replace(/<([\w-]+)>/g, (_, part) => expanded(part));

export function formatSource(name = ""): string | undefined {
  return Object.hasOwn(FORMATS, name) ? `^${expanded(name)}$` : undefined;
}

/** Whether the time from its bound to a value breaks the keyword. An unknown time breaks none. */
export const BREAKS: Record<string, (later: number) => boolean> = {
  formatMinimum: (later) => later < 0,
  formatMaximum: (later) => later > 0,
  formatExclusiveMinimum: (later) => later <= 0,
  formatExclusiveMaximum: (later) => later >= 0,
};

const MOMENT = /^(?:(\d{4}-\d\d-\d\d).?)?(?:(\d\d:\d\d:[\d.]+)z?(?:([+-]\d\d):?(\d\d)?)?)?$/i;

/** A time with no offset counts as UTC. */
export function milliseconds(text: string): number {
  const match = MOMENT.exec(text);
  if (!match) return NaN;
  const [, day = "2000-01-01", time = "00:00:00", hours = "+00", minutes = "00"] = match;
  return Date.parse(`${day}T${time}${hours}:${minutes}`);
}

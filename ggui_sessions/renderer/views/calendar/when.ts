// Writes when a row takes place, so that none of the fields that place it is lost.

import { locale } from "../../language/mod.ts";
import { labelOf, textOf } from "../lazy/fields.ts";
import type { Row, RowsProps, TimeRoles } from "../types.ts";
import type { Times } from "./events.ts";

/** Dates with other names, such as `sown` and `harvest`, are written after their labels. */
const PLAIN_END = /end|finish|^to|until/i;
const YEAR_FROM_MS = 300 * 86_400_000;
const DAY = { weekday: "short", month: "short", day: "numeric" } as const;
const CLOCK = { hour: "numeric", minute: "2-digit" } as const;
const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor({ start, allDay, undated }: Times): Intl.DateTimeFormat {
  const year = Math.abs(+start - Date.now()) > YEAR_FROM_MS ? "numeric" : undefined;
  const options = { ...!undated && { ...DAY, year } as const, ...!allDay && CLOCK };
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale(), options));
  return formats.get(key)!;
}

export function whenText(times: Times): string {
  const { start, end, allDay, hasEnd, undated } = times;
  const format = formatFor(times);
  if (!hasEnd) return format.format(start);
  // A range that passes midnight would be written with its made-up dates.
  if (undated) return `${format.format(start)} – ${format.format(end)}`;
  return format.formatRange(start, allDay ? +end - 1 : end);
}

export function rowWhenText(props: RowsProps & TimeRoles, row: Row, times: Times): string {
  const labelled = (field?: string) => {
    const text = textOf(props, row, field);
    return text && `${labelOf(props, field!)} ${text}`;
  };
  const isRange = times.hasEnd && times.until?.wholeDay === times.from.wholeDay;
  const isPlain = PLAIN_END.test(props.end ?? "end") && (isRange || !labelled(props.end));
  const isUnread = !!props.day && times.allDay && !!labelled(props.start);
  if (isPlain && !isUnread) return whenText(times);
  return [textOf(props, row, props.day), labelled(props.start), labelled(props.end)]
    .filter(Boolean).join(" · ");
}

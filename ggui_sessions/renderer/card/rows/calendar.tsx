// Adapts a list's rows to the calendar. Where rows keep the day and the time in separate fields, it
// joins them for drawing, and splits them again when an event is moved.

import { useMemo } from "react";
import { valueOf } from "../../views/lazy/fields.ts";
import { Calendar } from "../../views/lazy/mod.tsx";
import type { Fields } from "../schema/json.ts";
import { singular } from "../schema/words.ts";
import { fieldView } from "../values/format.ts";
import { otherFields } from "./facts.tsx";
import { withChanges } from "./reshape.ts";
import type { DrawingProps } from "./rows.tsx";

const CLOCK = /^(\d\d?):(\d\d)(:\d\d)?\s*([ap]m)?$/i;

export function RowCalendar(props: DrawingProps) {
  const { start = "", end, day, range, duration, availability, taken, category } = props.list.view;
  const times = [start, end].filter((field) => field !== undefined);
  const originals = useMemo(() => {
    const joined = (row: Fields) =>
      Object.fromEntries(
        times.map((field) => [field, atTime(valueOf(row, day), valueOf(row, field))]),
      );
    return new Map(props.rows.map((row) => [day ? withChanges(row, joined(row)) : row, row]));
  }, [props.rows, start, end, day]);
  const rows = useMemo(() => [...originals.keys()], [originals]);
  const original = (row: Fields) => originals.get(row) ?? row;

  const apart = (changes: Fields) => ({
    ...Object.fromEntries(
      Object.entries(changes).map(([key, to]) => [key, key === category ? to : `${to}`.slice(11)]),
    ),
    [day!]: `${changes[start]}`.slice(0, 10),
  });
  // A free slot has no words of its own, and its id or its time again would say nothing.
  const { view, label } = props.list;
  const formatValue = (field: string, value: unknown) =>
    field === view.id && fieldView(view, field).as === "hidden" ||
      field === start && start === view.title && start === "value"
      ? singular(label)
      : props.formatValue!(field, value);
  // The grid shows only titles and times, so buttons and further facts need the agenda below it.
  const onGrid = [view.id, duration, availability, category];
  const hasMore = !!props.list.tools?.buttons && !props.onChange ||
    props.rows.some((row) => otherFields(props.list, row, onGrid).length > 0);
  return (
    <Calendar
      {...props}
      {...{ rows, start, end, range, duration, availability, taken, category, formatValue }}
      durationUnit={duration && props.list.view.fields?.[duration]?.unit}
      agenda={hasMore && !props.onPick}
      movesCategory={!!category && props.list.tools?.sends?.(category)}
      hasDetail={(row) => !!props.list.tools?.detail?.(original(row))}
      renderRow={(row) => props.renderRow!(original(row))}
      isPending={(row) => !!props.isPending?.(original(row))}
      onChange={props.onChange &&
        ((row, changes) => props.onChange!(original(row), day ? apart(changes) : changes))}
    />
  );
}

/** `2031-03-04` and `2:30 pm` give `2031-03-04T14:30`. With no time, it is the whole day. */
function atTime(day: unknown, time: unknown): unknown {
  const [, hours, minutes, seconds = "", half] = CLOCK.exec(`${time}`.trim()) ?? [];
  if (!hours) return /^\d\d:\d\d/.test(`${time}`) ? `${day}T${time}` : day;
  const hour = half ? Number(hours) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return `${day}T${String(hour).padStart(2, "0")}:${minutes}${seconds}`;
}

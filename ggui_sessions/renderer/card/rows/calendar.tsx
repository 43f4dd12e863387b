// Adapts a list's rows to the calendar.

import { Calendar } from "../../views/lazy/mod.tsx";
import { singular } from "../schema/words.ts";
import { fieldView } from "../values/format.ts";
import type { DrawingProps } from "./rows.tsx";

export function RowCalendar(props: DrawingProps) {
  const { view, label, tools } = props.list;
  const { start = "", end, day, range, duration, availability, taken, category } = view;
  // A free slot has no words of its own, and its id or its time again would say nothing.
  const formatValue = (field: string, value: unknown) =>
    field === view.id && fieldView(view, field).as === "hidden" ||
      field === start && start === view.title && start === "value"
      ? singular(label)
      : props.formatValue!(field, value);
  // With nothing to add, an agenda would only stand between a picked slot and its form.
  const drawn = [view.title, start, end, day, duration];
  const hasFacts = Object.entries(view.fields ?? {})
    .some(([field, { as }]) => as !== "hidden" && !drawn.includes(field));
  return (
    <Calendar
      {...props}
      {...{ start, end, day, range, duration, availability, taken, category, formatValue }}
      durationUnit={duration && view.fields?.[duration]?.unit}
      agenda={hasFacts || !tools?.onPick}
      movesCategory={!!category && tools?.sends?.(category)}
      hasDetail={(row) => !!tools?.detail?.(row)}
    />
  );
}

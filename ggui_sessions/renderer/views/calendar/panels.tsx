// What goes below a calendar's grid: an event's details, an agenda, and fields to type times in.

import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Button, Input } from "@ggui-ai/design";
import { Glyph } from "../../kit/glyph.tsx";
import { t } from "../../language/mod.ts";
import { textOf } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { RowContent } from "../lazy/plain.tsx";
import { clockText } from "../lazy/times.ts";
import type { CalendarProps } from "../types.ts";
import { type Event, type Span, timesOf } from "./events.ts";
import { rowWhenText } from "./when.ts";

export const FEW_EVENTS = 40;

interface DetailsProps {
  of: CalendarProps;
  event: Event;
  onMove?(start: Date): void;
}

/** The chosen event of the grid. It takes the focus, which also brings it into sight. */
export function Details({ onClose, ...details }: DetailsProps & { onClose(): void }) {
  const { event } = details;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.focus(), []);
  return (
    <div
      class="ggui-cal-panel"
      ref={box}
      role="group"
      aria-label={event.title}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <span class="ggui-cal-close" data-ggui-reading>
        <Button
          variant="ghost"
          size="xs"
          aria-label={t("Close")}
          leftIcon={<Glyph name="close" />}
          onClick={onClose}
        />
      </span>
      <EventBody {...details} />
    </div>
  );
}

function EventBody({ of, event, onMove }: DetailsProps) {
  const [moving, setMoving] = useState(false);
  // The row's own facts leave out the row that holds it.
  const holder = of.category?.startsWith("$parent.") && textOf(of, event.row, of.category);
  return (
    <>
      <strong class="ggui-row-title" dir="auto">{event.title}</strong>
      <div class="ggui-cal-when">
        {rowWhenText(of, event.row, event)}
        {holder && <bdi>{holder}</bdi>}
        {onMove && (
          <button
            type="button"
            aria-label={t("Move {name}", { name: event.title })}
            aria-expanded={moving}
            onClick={() => setMoving(!moving)}
          >
            {t("Move")}
          </button>
        )}
      </div>
      {onMove && moving && (
        <TimeFields
          labels={[t("New start")]}
          initial={event}
          verb={t("Move here")}
          onDone={({ start }) => onMove(start)}
        />
      )}
      <RowContent of={of} row={event.row} />
    </>
  );
}

interface AgendaProps {
  of: CalendarProps;
  events: Event[];
  heading: string;
  /** A person has asked for it, so it takes the focus. */
  wanted: boolean;
  onMove?(key: string, start: Date): void;
}

export function Agenda({ of, events, heading, wanted, onMove }: AgendaProps) {
  const top = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void (wanted && top.current?.focus()), [wanted]);
  const { listed, pager } = usePages(events, FEW_EVENTS, `${of.label}: ${heading}`);
  return listed.length > 0 && (
    <div class="ggui-plain">
      <p ref={top} tabIndex={-1}>{heading}</p>
      <ul aria-label={heading}>
        {listed.map((event) => (
          <li key={event.key}>
            <EventBody
              of={of}
              event={event}
              onMove={onMove && ((start) => onMove(event.key, start))}
            />
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
}

interface TimeFieldsProps {
  /** Of the start and, if it is asked for too, of the end. */
  labels: string[];
  initial: Span;
  verb: ReactNode;
  onDone(span: Span): void;
}

/** Does by keyboard, or with a phone's own pickers, what dragging does on the grid. */
export function TimeFields({ labels, initial, verb, onDone }: TimeFieldsProps) {
  const { start, end, allDay } = initial;
  const [typed, setTyped] = useState<Record<number, string>>({});
  const [refused, setRefused] = useState(false);
  const texts = [start, allDay ? new Date(+end - 1) : end]
    .map((date, at) => typed[at] ?? clockText(date).slice(0, allDay ? 10 : 16));
  const times = timesOf(texts[0], texts[1]);
  const errors = [
    !times && t("Give a whole date."),
    times && !times.hasEnd && t("Give one after the start."),
  ];
  const finish = () => {
    const wrong = errors.slice(0, labels.length).some(Boolean);
    setRefused(wrong);
    if (wrong) return;
    setTyped({});
    onDone(times!);
  };
  return (
    <div class="ggui-cal-fields">
      {labels.map((label, at) => (
        <Input
          key={label}
          label={label}
          size="sm"
          type={allDay ? "date" : "datetime-local"}
          value={texts[at]}
          error={refused && errors[at] || undefined}
          onChange={(text) => setTyped({ ...typed, [at]: text })}
          onKeyDown={({ key }) => key === "Enter" && finish()}
        />
      ))}
      <Button variant="secondary" size="sm" onClick={finish}>{verb}</Button>
    </div>
  );
}

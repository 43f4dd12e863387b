// The grid of days and hours, which FullCalendar draws. It holds no state of its own.

import { Calendar, type CalendarOptions, type EventInput } from "fullcalendar";
import dayGrid from "fullcalendar/daygrid";
import interaction from "fullcalendar/interaction";
import timeGrid from "fullcalendar/timegrid";
import { useLayoutEffect, useMemo, useRef } from "react";
import { classes } from "../../kit/styling.ts";
import { language, locale, t } from "../../language/mod.ts";
import type { Remark } from "../lazy/states.ts";
import { addDays, type Event, HOUR_MS, type Range, type Span } from "./events.ts";
import { whenText } from "./when.ts";
import "fullcalendar/skeleton.css";
import "./grid.css";
import "./categories.css";

const VIEWS = { day: "timeGridDay", week: "timeGridWeek", month: "dayGridMonth" };
const SLOT_MS = HOUR_MS / 2;
/** A finger that moves sooner than this is scrolling. */
const HOLD_MS = 300;

const { locale: tag } = new Intl.DateTimeFormat(locale()).resolvedOptions();
const region: Intl.Locale & { getWeekInfo?(): { firstDay: number } } = new Intl.Locale(tag);
export const FIRST_DAY = (region.getWeekInfo?.().firstDay ?? 1) % 7;

/** FullCalendar has no styles of its own. These options give its parts the classes of grid.css. */
const CLASS_NAMES: CalendarOptions = {
  viewClass: "ggui-cal-view",
  dayHeaderAlign: "center",
  dayHeaderClass: ({ isToday }) => classes("ggui-cal-head", isToday && "ggui-cal-today"),
  dayHeaderDividerClass: "ggui-cal-divider",
  allDayDividerClass: "ggui-cal-divider",
  allDayHeaderClass: "ggui-cal-hour",
  dayRowClass: "ggui-cal-lined",
  dayCellClass: ({ isToday, isOther }) =>
    classes("ggui-cal-lined", isToday && "ggui-cal-today", isOther && "ggui-cal-other"),
  dayCellTopClass: "ggui-cal-date",
  dayCellInnerClass: "ggui-cal-cell",
  dayLaneClass: "ggui-cal-lined",
  dayLaneInnerClass: "ggui-cal-lane",
  slotLaneClass: ({ isMinor }) => classes("ggui-cal-lined", isMinor && "ggui-cal-minor"),
  slotHeaderClass: "ggui-cal-hour",
  slotHeaderDividerClass: "ggui-cal-side",
  eventClass: ({ isDragging, isSelected }) =>
    classes("ggui-cal-event", (isDragging || isSelected) && "ggui-cal-lifted"),
  eventInnerClass: "ggui-cal-text",
  eventTimeClass: "ggui-cal-time",
  eventTitleClass: "ggui-cal-title",
  columnEventClass: ({ isShort }) => classes("ggui-cal-block", isShort && "ggui-cal-short"),
  rowEventClass: "ggui-cal-bar",
  moreLinkClass: "ggui-cal-more",
  columnMoreLinkClass: "ggui-cal-upright",
  backgroundEventClass: "ggui-cal-picked",
  highlightClass: "ggui-cal-picked",
  nowIndicatorLineClass: "ggui-cal-now",
};

const FIXED: CalendarOptions = {
  ...CLASS_NAMES,
  plugins: [dayGrid, timeGrid, interaction],
  locale: tag,
  direction: language().dir,
  headerToolbar: false,
  height: "auto",
  fixedWeekCount: false,
  nowIndicator: true,
  allDayText: t("All day"),
  timedText: t("Time"),
  slotMinHeight: 24,
  // A finer `snapDuration` would shift the time of an event that is only dragged sideways.
  slotDuration: "00:30",
  slotEventOverlap: false,
  slotHeaderFormat: { hour: "numeric" },
  eventDisplay: "block",
  eventMinHeight: 20,
  eventShortHeight: 40,
  displayEventEnd: false,
  dayMaxEvents: 6,
  moreLinkText: (count) => `+${count}`,
  eventInteractive: true,
  longPressDelay: HOLD_MS,
  dragRevertDuration: 0,
  // A shorter drag is a click, which `dateClick` takes.
  selectMinDistance: 5,
  // A row's field holds either a date or a time, and a move keeps that.
  eventAllow: (span, event) => span.allDay === event?.allDay,
  eventDidMount({ el, event }) {
    if (!event.id) return;
    el.dataset.key = event.id;
    el.setAttribute("aria-label", event.extendedProps.label);
    const { remark } = event.extendedProps;
    if (remark) el.style.setProperty("--remark", `"${CSS.escape(remark)}"`);
  },
};

interface GridProps {
  range: Range;
  date: Date;
  firstDay: number;
  hours: [first: number, last: number];
  narrow: boolean;
  events: (Event & {
    pending?: boolean;
    open: boolean;
    taken: boolean;
    colour: string;
    /** The half of its column that it takes, if it clashes with another event there. */
    half?: string;
    remark?: Remark;
  })[];
  picked?: Span;
  categories: string[];
  /** The day is split into a column for each category. */
  hasColumns: boolean;
  onOpen(key: string): void;
  /** The link to a day's events that found no room. */
  onMore(day: Date): void;
  /** In a day with columns, `column` is the category of the one where the event was dropped. */
  onMove?(key: string, start: Date, column?: string): void;
  onPick?(span: Span, column?: string): void;
}

export function Grid(props: GridProps) {
  const { range, date, firstDay, hours, narrow, picked, categories } = props;
  const columns = props.hasColumns ? categories : [];
  const box = useRef<HTMLDivElement>(null);
  const calendar = useRef<Calendar>(undefined);
  const newest = useRef(props);
  newest.current = props;
  const sideways = useRef<ReturnType<typeof setTimeout>>(undefined);

  const inputs: EventInput[] = props.events.map((event) => ({
    id: event.key,
    title: event.title,
    start: event.start,
    end: event.end,
    allDay: event.allDay,
    className: classes(
      event.allDay && "ggui-cal-all-day",
      event.colour,
      event.half && `ggui-cal-${event.half}-half`,
      event.remark && "ggui-cal-remarked",
      event.remark?.tone && `ggui-cal-${event.remark.tone}`,
      event.pending && "ggui-cal-pending",
      event.open && "ggui-cal-open",
      event.taken && "ggui-cal-taken",
    ),
    extendedProps: {
      remark: event.remark?.text,
      label: [
        ...new Set([
          event.taken ? t("{name}, taken", { name: event.title }) : event.title,
          whenText(event),
          event.category,
          event.remark?.text,
        ]),
      ].filter(Boolean).join(", "),
    },
  }));
  if (picked) {
    const { start, end, allDay } = picked;
    const days = { start: addDays(start, 0), end: addDays(new Date(+end - 1), 1), allDay: true };
    inputs.push({ display: "background", ...range === "month" ? days : { start, end, allDay } });
  }
  // New events are new elements, which would cost the keyboard its place.
  const events = useMemo(() => inputs, [JSON.stringify(inputs)]);

  const handlers = useMemo((): CalendarOptions => ({
    eventClick: ({ event }) => event.id && newest.current.onOpen(event.id),
    eventDragStop({ event: { id, start }, jsEvent }) {
      const column = columnAt(box.current!, jsEvent);
      // FullCalendar knows no columns, and reports a drop only if the time has changed.
      if (column) sideways.current = setTimeout(() => newest.current.onMove?.(id, start!, column));
    },
    eventDrop({ event: { id, start }, revert, jsEvent }) {
      clearTimeout(sideways.current);
      revert();
      newest.current.onMove?.(id, start!, columnAt(box.current!, jsEvent));
    },
    select(span) {
      calendar.current!.unselect();
      newest.current.onPick?.(
        span,
        span.jsEvent ? columnAt(box.current!, span.jsEvent) : undefined,
      );
    },
    dateClick({ date: start, allDay, jsEvent }) {
      const end = allDay ? addDays(start, 1) : new Date(+start + SLOT_MS);
      newest.current.onPick?.({ start, end, allDay }, columnAt(box.current!, jsEvent));
    },
    // Naming the present view keeps FullCalendar from opening a popover that the frame would cut.
    moreLinkClick({ date, view }) {
      newest.current.onMore(date);
      return view.type;
    },
  }), []);

  const options = useMemo((): CalendarOptions => ({
    ...FIXED,
    ...handlers,
    events,
    initialView: VIEWS[range],
    initialDate: date,
    firstDay,
    slotMinTime: { hours: hours[0] },
    slotMaxTime: { hours: hours[1] },
    allDaySlot: events.some(({ allDay }) => allDay),
    eventMaxStack: range === "day" ? (narrow && !columns.length ? 3 : 6) : narrow ? 2 : 3,
    dayHeaderContent({ date }) {
      if (columns.length) return { domNodes: columns.map(columnHead) };
      const weekday = date.toLocaleString(tag, {
        weekday: narrow && range !== "day" ? "narrow" : "short",
      });
      return range === "month" ? weekday : `${weekday} ${date.getDate()}`;
    },
    eventStartEditable: !!props.onMove,
    selectable: !!props.onPick,
  }), [
    events,
    range,
    +date,
    firstDay,
    `${hours}`,
    narrow,
    `${columns}`,
    !props.onMove,
    !props.onPick,
  ]);

  useLayoutEffect(() => {
    calendar.current = new Calendar(box.current!, options);
    calendar.current.render();
    return () => calendar.current!.destroy();
  }, []);
  useLayoutEffect(() => {
    calendar.current!.batchRendering(() => {
      calendar.current!.resetOptions(options);
      calendar.current!.changeView(VIEWS[range], date);
    });
  }, [options]);

  return (
    <div
      class="ggui-cal-grid"
      data-range={range}
      data-picks={props.onPick && ""}
      data-columns={columns.length || undefined}
      style={{ "--columns": `${columns.length}` }}
    >
      <div ref={box} />
    </div>
  );
}

function columnAt(grid: HTMLElement, event: MouseEvent | TouchEvent): string | undefined {
  const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
  const { top, bottom } = grid.getBoundingClientRect();
  if (clientY < top || clientY > bottom) return undefined;
  return [...grid.querySelectorAll(".ggui-cal-head bdi")].find((head) => {
    const { left, right } = head.getBoundingClientRect();
    return left <= clientX && clientX < right;
  })?.textContent;
}

function columnHead(name: string): HTMLElement {
  return Object.assign(document.createElement("bdi"), { textContent: name });
}

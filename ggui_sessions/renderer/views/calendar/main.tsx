// A calendar of rows by day, week or month. Events can be moved, and empty slots picked.

import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "@ggui-ai/design";
import { Glyph } from "../../kit/glyph.tsx";
import { classes } from "../../kit/styling.ts";
import { useWidth } from "../../kit/width.ts";
import { locale, t } from "../../language/mod.ts";
import { isAmong, labelOf, valueOf } from "../lazy/fields.ts";
import { PlainRows } from "../lazy/plain.tsx";
import { coloursOf, isStatus, remarksOn, toneIn } from "../lazy/states.ts";
import type { CalendarProps } from "../types.ts";
import {
  addDays,
  categoriesOf,
  changesFor,
  eventsOf,
  fitColumns,
  fittingFirstDay,
  fittingRange,
  HOUR_MS,
  hoursFor,
} from "./events.ts";
import { openingDate, overlaps, pickedValues, timesOf } from "./events.ts";
import type { Range, Span } from "./events.ts";
import { FIRST_DAY, Grid } from "./grid.tsx";
import { Agenda, Details, FEW_EVENTS, TimeFields } from "./panels.tsx";
import { whenText } from "./when.ts";
import "./calendar.css";

/** Below this width a week's titles cannot be read, so an agenda lists them as well. */
const NARROW = 520;
const MOST_NARROW_COLUMNS = 4;
const RANGES: Record<Range, string> = { day: t("Day"), week: t("Week"), month: t("Month") };
const PREVIOUS = { day: t("Previous day"), week: t("Previous week"), month: t("Previous month") };
const NEXT = { day: t("Next day"), week: t("Next week"), month: t("Next month") };

export default function Calendar(props: CalendarProps) {
  const { onChange, onPick } = props;
  const [root, width] = useWidth<HTMLDivElement>();
  const { events, misfits } = useMemo(() => eventsOf(props), [props]);
  const picked = timesOf(props.picked?.start, props.picked?.end);
  // It opens on the first events that it is given, and later ones do not move it.
  const opening = useMemo(
    () => {
      const range = fittingRange(events, !!(onChange || onPick));
      const date = openingDate(events, props.range ?? range) ?? picked?.start ?? new Date();
      return { date, range, firstDay: fittingFirstDay(events, FIRST_DAY) };
    },
    [events.length > 0],
  );
  const [chosenDate, setDate] = useState<Date>();
  const [chosenRange, setRange] = useState<Range>();
  const date = chosenDate ?? opening.date;
  const range = chosenRange ?? (props.range! in RANGES ? props.range! : opening.range);
  const [openKey, setOpenKey] = useState<string>();
  const [movedKey, setMovedKey] = useState<string>();
  const [crowdedDay, setCrowdedDay] = useState<Date>();
  const [allHours, setAllHours] = useState(false);
  const [typing, setTyping] = useState(false);

  const firstDay = range === "week" ? opening.firstDay : FIRST_DAY;
  const period = periodOf(date, range, firstDay);
  // A month is drawn in whole weeks, so it shows some days of its neighbours.
  const onGrid = range === "month"
    ? {
      start: periodOf(period.start, "week").start,
      end: periodOf(addDays(period.end, -1), "week").end,
    }
    : period;
  const shown = events.filter((event) => overlaps(event, onGrid));
  const hours = hoursFor(
    picked && overlaps(picked, period) ? [...shown, picked] : shown,
    !!(onChange || onPick),
  );
  const open = events.find(({ key }) => key === openKey);
  const narrow = width < NARROW;
  const categories = categoriesOf(events);
  const halves = range === "day" && categories.length > 1 ? fitColumns(shown) : undefined;
  const hasColumns = !!halves && (!narrow || categories.length <= MOST_NARROW_COLUMNS);
  const hasAgenda = narrow && range !== "day" || props.agenda && shown.length <= FEW_EVENTS;
  const listed = crowdedDay ? periodOf(crowdedDay, "day") : hasAgenda && onGrid;
  // A few events are all listed, so that none is missed for being in another week.
  const listsAll = !crowdedDay && props.agenda && events.length <= FEW_EVENTS;
  const remarkOn = remarksOn(props, props.category);
  // A status has the colour of its badge.
  const hasTones = isStatus(props.category) ||
    props.category && events.some(({ row }) => toneIn(props, row, props.category!));
  const colours = hasTones ? coloursOf(props, props.category!) : undefined;
  const colourOf = (category: string) =>
    categories.includes(category)
      ? classes(
        `ggui-cal-category-${categories.indexOf(category)}`,
        colours?.has(category) && `ggui-state-${colours.get(category)}`,
      )
      : classes(categories.length > 0 && "ggui-state-none");
  const elsewhere = !events.some((event) => overlaps(event, period)) &&
    (events.find(({ start }) => start >= period.end) ?? events.at(-1));

  const go = (to: Date, newRange = range) => {
    setDate(to);
    setRange(newRange);
    setCrowdedDay(undefined);
    setOpenKey(undefined);
  };
  const reveal = (start: Date) => (start < onGrid.start || start >= onGrid.end) && setDate(start);
  const move = onChange && ((key: string, start: Date, column?: string) => {
    const event = events.find((event) => event.key === key);
    if (!event) return;
    const neighbour = props.movesCategory && column !== event.category &&
      events.find(({ category }) => category === column);
    if (!neighbour && +event.start === +start) return;
    onChange(event.row, {
      ...changesFor(props, event, start),
      ...neighbour && { [props.category!]: valueOf(neighbour.row, props.category) },
    });
    setMovedKey(key);
    reveal(start);
  });
  // The grid has no room for the form that a move needs, or for its refusal.
  const hasDetail = events.some(({ key, row }) => key === movedKey && props.hasDetail?.(row));
  useLayoutEffect(() => void (hasDetail && setOpenKey(movedKey)), [hasDetail, movedKey]);
  const pick = onPick && ((span: Span, column?: string) => {
    const neighbour = events.find(({ category }) => category === column);
    onPick({
      ...pickedValues(span),
      ...neighbour && { category: valueOf(neighbour.row, props.category) },
    });
    reveal(span.start);
  });
  const closedKey = useRef<string>(undefined);
  useLayoutEffect(() => {
    const selector = closedKey.current && `[data-key="${CSS.escape(closedKey.current)}"]`;
    if (selector) setTimeout(() => root.current?.querySelector<HTMLElement>(selector)?.focus());
    closedKey.current = undefined;
  });
  const morning = new Date(+addDays(date, 0) + 9 * HOUR_MS);

  const undated = { ...props, rows: misfits, fields: [props.day, props.start, props.end] };
  // An empty grid would only push the rows out of sight.
  if (misfits.length && !events.length && !pick) {
    return (
      <div ref={root}>
        <PlainRows {...undated} />
      </div>
    );
  }

  return (
    <div class="ggui-cal" ref={root} role="group" aria-label={props.label}>
      <div class="ggui-cal-toolbar" data-ggui-reading>
        <strong aria-live="polite">{titleOf(period, range)}</strong>
        <div>
          <Button
            variant="ghost"
            size="sm"
            aria-label={PREVIOUS[range]}
            leftIcon={<Glyph name="previous" />}
            onClick={() => go(periodOf(addDays(period.start, -1), range, firstDay).start)}
          />
          <Button variant="ghost" size="sm" onClick={() => go(new Date())}>{t("Today")}</Button>
          <Button
            variant="ghost"
            size="sm"
            aria-label={NEXT[range]}
            leftIcon={<Glyph name="next" />}
            onClick={() => go(period.end)}
          />
        </div>
        <div class="ggui-cal-ranges">
          {Object.entries(RANGES).map(([one, label]) => (
            <button
              key={one}
              type="button"
              aria-pressed={one === range}
              onClick={() => go(open?.start ?? date, one as Range)}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
      {categories.length > 0 && !hasColumns && (
        <ul class="ggui-legend" aria-label={labelOf(props, props.category!)}>
          {categories.map((name) => <li key={name} class={colourOf(name)} dir="auto">{name}</li>)}
          {events.some(({ category }) =>
            !category
          ) && (
            <li class={colourOf("")}>
              {t("{name}: none", { name: labelOf(props, props.category!) })}
            </li>
          )}
        </ul>
      )}
      {width > 0 && (
        <Grid
          {...{ range, date, firstDay, narrow, picked, categories, hasColumns }}
          hours={allHours ? [0, 24] : hours}
          events={shown.map((event) => ({
            ...event,
            pending: props.isPending?.(event.row),
            open: event === open,
            colour: colourOf(event.category),
            half: halves?.get(event),
            remark: remarkOn(event.row),
            taken: isAmong(props.taken ?? [], valueOf(event.row, props.availability)),
          }))}
          onOpen={setOpenKey}
          onMore={setCrowdedDay}
          onMove={move}
          onPick={pick}
        />
      )}
      <div class="ggui-cal-foot">
        <span role="status">{picked && t("Picked: {value}", { value: whenText(picked) })}</span>
        <span data-ggui-reading>
          {elsewhere && (
            <Button variant="ghost" size="xs" onClick={() => go(elsewhere.start)}>
              {elsewhere.start >= period.end
                ? t("Go to the next event")
                : t("Go to the last event")}
            </Button>
          )}
          {range !== "month" && (pick || move) && hours[1] - hours[0] < 24 && (
            <Button
              variant="ghost"
              size="xs"
              onClick={() => setAllHours(!allHours)}
            >
              {allHours ? t("Fewer hours") : t("All hours")}
            </Button>
          )}
        </span>
        {pick && (
          <Button
            variant="ghost"
            size="xs"
            aria-expanded={typing}
            onClick={() => setTyping(!typing)}
          >
            {range === "month" ? t("Pick days") : t("Pick a time")}
          </Button>
        )}
      </div>
      {pick && typing && (
        <TimeFields
          key={range}
          labels={[t("From"), t("Until")]}
          initial={picked?.allDay === (range === "month")
            ? picked
            : range === "month"
            ? { ...periodOf(date, "day"), allDay: true }
            : { start: morning, end: new Date(+morning + HOUR_MS), allDay: false }}
          verb={t("Pick")}
          onDone={pick}
        />
      )}
      {open && (
        <Details
          key={open.key}
          of={props}
          event={open}
          onMove={move && ((start) => move(open.key, start))}
          onClose={() => {
            closedKey.current = open.key;
            setOpenKey(undefined);
          }}
        />
      )}
      {listed && (
        <Agenda
          key={+listed.start}
          of={props}
          wanted={!!crowdedDay}
          heading={crowdedDay ? titleOf(listed, "day") : t("Agenda")}
          events={events.filter((event) => event !== open && (listsAll || overlaps(event, listed)))}
          onMove={props.list?.tools?.buttons ? undefined : move}
        />
      )}
      <PlainRows {...undated} heading={t("No date")} />
    </div>
  );
}

type Period = Omit<Span, "allDay">;

function periodOf(date: Date, range: Range, firstDay = FIRST_DAY): Period {
  if (range === "month") {
    const first = (months: number) => new Date(date.getFullYear(), date.getMonth() + months);
    return { start: first(0), end: first(1) };
  }
  const start = addDays(date, range === "week" ? -(date.getDay() + 7 - firstDay) % 7 : 0);
  return { start, end: addDays(start, range === "week" ? 7 : 1) };
}

function titleOf({ start, end }: Period, range: Range): string {
  const format = new Intl.DateTimeFormat(locale(), {
    year: "numeric",
    month: range === "month" ? "long" : "short",
    day: range === "month" ? undefined : "numeric",
    weekday: range === "day" ? "short" : undefined,
  });
  return format.formatRange(start, +end - 1);
}

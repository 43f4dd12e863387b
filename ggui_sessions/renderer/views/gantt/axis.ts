// The time axis of a Gantt chart: how far it reaches, and where its ticks are.

import { useLayoutEffect, useState } from "react";
import { locale } from "../../language/mod.ts";
import { addDays, type Times } from "../calendar/events.ts";

const MOST_TICKS = 5;
const MOST_STRETCH = 4;
export const DAY_MS = 86_400_000;

export type Extent = [first: number, last: number];

/** The card's charts, each under the function that draws it again. */
const charts = new Map<(state: object) => void, Extent>();

/** Charts of about the same time share one scale, so that their bars can be compared. */
export function useSharedExtent(first: number, last: number): Extent {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const redrawAll = () => charts.forEach((_, one) => one({}));
    if (first < last) charts.set(redraw, [first, last]);
    redrawAll();
    return () => void (charts.delete(redraw) && redrawAll());
  }, [first, last]);
  const all = [...charts.values()];
  const from = Math.min(first, ...all.map(([one]) => one));
  const to = Math.max(last, ...all.map(([, one]) => one));
  return all.every(([a, b]) => to - from <= MOST_STRETCH * (b - a)) ? [from, to] : [first, last];
}

/** If times with no date pass midnight, those before the longest pause are of the next morning. */
export function inOneNight(all: (Times | undefined)[]): (Times | undefined)[] {
  const undated = all.filter((one) => !!one).filter((one) => one.undated);
  if (!undated.some(({ start, end }) => end >= addDays(start, 1))) return all;
  const starts = undated.map(({ start }) => +start).sort((a, b) => a - b);
  const pauses = starts.map((time, at) => time - (starts[at - 1] ?? starts.at(-1)! - DAY_MS));
  const evening = starts[pauses.indexOf(pauses.reduce((a, b) => Math.max(a, b)))];
  return all.map((one) =>
    one?.undated && +one.start < evening
      ? { ...one, start: new Date(+one.start + DAY_MS), end: new Date(+one.end + DAY_MS) }
      : one
  );
}

/** A few evenly spaced days, or hours within two days, or minutes within three hours. */
export function ticksOf([first, last]: Extent) {
  const days = (last - first) / DAY_MS;
  const unit = days > 2 ? DAY_MS : (days > 3 / 24 ? 60 : 5) * 60_000;
  const step = Math.ceil((last - first) / unit / MOST_TICKS);
  const format = new Intl.DateTimeFormat(
    locale(),
    days > 300
      ? { month: "short", year: "numeric" }
      : days > 2
      ? { month: "short", day: "numeric" }
      : { timeStyle: "short" },
  );
  return Array.from({ length: MOST_TICKS }, (_, index) => {
    const time = days > 2 ? +addDays(new Date(first), index * step) : first + index * step * unit;
    return { time: Math.max(time, first), text: format.format(time) };
  }).filter(({ time }) => time < last - (last - first) / 8);
}

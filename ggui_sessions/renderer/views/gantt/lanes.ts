// Puts the bars of one group, such as a room's bookings, side by side in a lane.

import type { Span } from "../calendar/events.ts";
import { DAY_MS, type Extent } from "./axis.ts";

/** A bar that is a smaller part of the axis than this has no room for its name. */
const LEAST_SHARE = 1 / 12;
const MOST_BARS = 50;

/** Whether lanes would be shorter than a line for each bar, and could still name the bars. */
export function fitLanes(groups: Span[][], [first, last]: Extent): boolean {
  const lengths = groups.flat().map(({ start, end }) => +end - +start).sort((a, b) => a - b);
  return groups.length > 1 && lengths.length > groups.length && lengths.length <= MOST_BARS &&
    lengths[lengths.length >> 1] >= LEAST_SHARE * (last - first);
}

/** Bars that overlap go on further lines. A day on which one ends and the next starts is halved. */
export function linesOf<Bar extends Span>(bars: Bar[]): { bar: Bar; extent: Extent }[][] {
  const lines: { bar: Bar; extent: Extent }[][] = [];
  const isStay = ({ allDay, start, end }: Span) => allDay && +end - +start > 1.5 * DAY_MS;
  const handsOver = (from: Span, to: Span) =>
    isStay(from) && isStay(to) && Math.round((+from.end - +to.start) / DAY_MS) === 1;
  for (const bar of bars.toSorted((a, b) => +a.start - +b.start)) {
    const extent: Extent = [+bar.start, +bar.end];
    const line = lines.find((line) =>
      line.at(-1)!.bar.end <= bar.start || handsOver(line.at(-1)!.bar, bar)
    );
    const before = line?.at(-1);
    if (before && before.bar.end > bar.start) before.extent[1] = extent[0] += DAY_MS / 2;
    if (line) line.push({ bar, extent });
    else lines.push([{ bar, extent }]);
  }
  return lines;
}

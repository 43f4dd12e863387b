// Computes the scales of a chart, and the pixel positions of its marks and axis labels.

import { extent, least as leastBy, max, min, pairs } from "d3-array";
// @ts-types="@types/d3-scale"
import { scaleLinear } from "d3-scale";
import { wordsOf } from "../../card/schema/words.ts";
import { groupedBy, labelOf, numberOf, valueOf } from "../lazy/fields.ts";
import type { ChartProps } from "../types.ts";
import { type Data, known, type Series } from "./data.ts";
import {
  CHARACTER,
  fitsIn,
  lengthOf,
  placeText,
  placeTicks,
  tickTexts,
  valueText,
  wrap,
} from "./labels.ts";
import { barSlot, barTexts, widthOf } from "./values.ts";

/** A series this many times smaller than another would lie flat beside it. */
const SIZE_GAP = 15;
/** So would a line that stays this many times below the others, and moves little. */
const LINE_GAP = 3;
const MAX_PANELS = 4;
const MAX_SIDEWAYS_BARS = 40;
const MAX_SIDEWAYS_DATES = 8;
const LINE = 14;
const CAPTION = 26;
const SCATTER = 320;

export interface Text {
  text: string;
  x: number;
  y: number;
  anchor: "start" | "middle" | "end";
  isCaption?: boolean;
}

/** Series of one size, with their own value axis. Each mark runs from `base` to `top`. */
export interface Panel {
  layers: { series: Series; base: number[]; top: (number | null | undefined)[] }[];
  /** Pixels along the axis of places, and along the axis of values. */
  along(place: number): number;
  across(value: number): number;
  /** The pixels that it covers along the axis of values. */
  extent: [number, number];
  /** The pixels that it covers along the axis of places. */
  span: [number, number];
  limits: Limit[];
}

/** A limit or a target, which is drawn as a line across the values. */
export interface Limit {
  text: string;
  value: number;
}

export interface Layout {
  height: number;
  /** The places run down the side, and the bars to the right. */
  sideways: boolean;
  /** The room that one place has. */
  band: number;
  panels: Panel[];
  /** The grid's lines, as a path. */
  grid: string;
  texts: Text[];
}

export function layOut(props: ChartProps, data: Data, shown: Series[], width: number): Layout {
  const isOnePanel = props.kind === "stacked" || props.kind === "scatter";
  const groups = isOnePanel
    ? [shown]
    : byUnit(props, shown).flatMap((some) => bySize(some, props.kind === "line"));
  const limits = limitsOf(props, groups);
  const scales = groups.map((group, at) =>
    valueScale(props, group, limits[at], groups.length > 1 ? 3 : 4)
  );
  const bars = props.kind === "bar" || props.kind === "stacked";
  const most = data.axis === "category" ? MAX_SIDEWAYS_BARS : MAX_SIDEWAYS_DATES;
  if (bars && data.places.length <= most) {
    const labels = data.places.map((place) => placeText(props, data, place));
    const standing = upright(props, data, scales, width, bars);
    // Bars lie down if their names or their values would not fit otherwise.
    const haveRoom = standing.panels.every(({ layers }) =>
      widthOf(barTexts(props, layers, "short")) <= barSlot(props.kind, standing.band, layers).room
    );
    const areNamed = data.axis !== "category" || labels.every((one) => fitsIn(one, standing.band));
    return haveRoom && areNamed ? standing : sideways(props, labels, scales, width);
  }
  return upright(props, data, scales, width, bars);
}

/** Each limit goes to the series that it is named after, or else to the nearest one. */
function limitsOf(props: ChartProps, groups: Series[][]): Limit[][] {
  const found = groups.map((): Limit[] => []);
  for (const [path, label] of Object.entries(props.list?.view.limits ?? {})) {
    const value = numberOf(valueOf(props.list!.props ?? {}, path));
    if (value === undefined) continue;
    const gap = ({ values }: Series) =>
      min(values.filter(known), (one) => Math.abs(one - value)) ?? Infinity;
    const words = wordsOf(path.replaceAll(".", " "));
    const likeness = ({ field }: Series) =>
      wordsOf(field).filter((one) => words.includes(one)).length;
    const best = max(groups.flat(), likeness);
    const nearest = leastBy(groups.flat().filter((one) => likeness(one) === best), gap)!;
    const text = `${label} ${valueText(props, nearest.field, value)}`;
    found[groups.findIndex((group) => group.includes(nearest))].push({ text, value });
  }
  return found;
}

/** Lines share no axis if each has a unit, and these differ. A pH or a °Brix is its own unit. */
function byUnit(props: ChartProps, series: Series[]): Series[][] {
  const units = groupedBy(
    series,
    ({ field }) =>
      props.list?.view.fields?.[field]?.unit ?? /^(pH$|°.*)/.exec(labelOf(props, field))?.[0] ?? "",
  );
  const differ = props.kind === "line" && !units.has("") && units.size > 1;
  return differ && units.size <= MAX_PANELS ? [...units.values()] : [series];
}

function bySize(series: Series[], areLines: boolean): Series[][] {
  const sized = series
    .map((one) => ({ one, size: max(one.values, (value) => Math.abs(value ?? 0)) ?? 0 }))
    .sort((a, b) => b.size - a.size);
  const least = (some: Series[]) => min(some.flatMap(({ values }) => values).filter(known)) ?? 0;
  const groups: { size: number; members: Series[] }[] = [];
  for (const { one, size } of sized) {
    const last = groups.at(-1);
    const movement = size - least([one]);
    const liesFlat = last && (size * SIZE_GAP < last.size ||
      areLines && movement > 0 && movement * SIZE_GAP < last.size &&
        size * LINE_GAP < least(last.members));
    const apart = !last || size > 0 && liesFlat && groups.length < MAX_PANELS;
    if (apart) groups.push({ size, members: [one] });
    else last.members.push(one);
  }
  return groups
    .map(({ members }) => members.sort((a, b) => a.index - b.index))
    .sort((a, b) => a[0].index - b[0].index);
}

type Scale = ReturnType<typeof valueScale>;

function valueScale(props: ChartProps, group: Series[], limits: Limit[], tickCount: number) {
  // Stacked values pile up from zero, and negative ones downwards.
  const piles: Record<string, number> = {};
  const layers = group.map((series) => {
    const base = series.values.map((value, at) => {
      if (props.kind !== "stacked" || !known(value)) return 0;
      const pile = `${at} ${value < 0}`;
      const below = piles[pile] ?? 0;
      piles[pile] = below + value;
      return below;
    });
    const top = series.values.map((value, at) => known(value) ? base[at] + value : value);
    return { series, base, top };
  });
  const all = [
    ...layers.flatMap(({ top }) => top).filter(known),
    ...limits.map((one) => one.value),
  ];
  const [least = 0, most = 0] = extent(all);
  // A line that stays far from zero would look flat on an axis that starts there.
  const floats = (props.kind === "line" || props.kind === "scatter") && least !== most &&
    (least > most / 2 || most < least / 2);
  const domain = floats ? [least, most] : [Math.min(least, 0), Math.max(most, 0) || +!least];
  const scale = scaleLinear(domain, [0, 1]).nice(tickCount);
  const whole = all.every((value) => value % 1 === 0);
  const ticks = scale.ticks(tickCount).filter((tick) => !whole || tick % 1 === 0);
  const fields = [...new Set(group.map(({ field }) => field))];
  const caption = group.map(({ name }) => name).join(", ");
  return { layers, scale, ticks, labels: tickTexts(props, fields, ticks), caption, limits };
}

function captionText(text: string, y: number, width: number): Text {
  const [line] = wrap(text.replaceAll(" ", "\u00a0"), Math.floor(width / (CHARACTER + 0.6)));
  return { text: line, x: 0, y: y + 12, anchor: "start", isCaption: true };
}

function upright(props: ChartProps, data: Data, scales: Scale[], width: number, bars: boolean) {
  const longest = max(scales.flatMap(({ labels }) => labels), (text) => text.length) ?? 0;
  const left = longest * CHARACTER + 14;
  const positions = [...new Set(data.places.map(({ at }) => at))];
  const step = min(pairs(positions, (a, b) => b - a)) ?? 1;
  const [first = 0, last = 0] = extent(positions);
  const margin = bars || first === last || data.axis === "category" && props.kind === "scatter"
    ? step / 2
    : (last - first) * (props.kind === "scatter" ? 0.04 : 0.012);
  const x = scaleLinear([first - margin, last + margin], [left, width]);
  // The points of a scatter need room for their names, also on a phone.
  const tall = props.kind === "scatter" ? SCATTER : Math.round(
    Math.min(Math.max(width * 0.34, 180), 260) / (scales.length > 1 ? 1.8 : 1),
  );
  const texts: Text[] = [];
  let [y, grid] = [0, ""];

  const panels = scales.map(({ layers, scale, ticks, labels, caption, limits }, index): Panel => {
    if (scales.length > 1) {
      texts.push(captionText(caption, y += index && 18, width));
      y += CAPTION - 4;
    }
    const extent: Panel["extent"] = [y + 16, y += tall];
    // A value is written below a bar that points down.
    const below = bars && scale.domain()[0] < 0 ? LINE : 0;
    const across = scale.copy().range([extent[1] - below, extent[0]]);
    ticks.forEach((tick, i) => {
      grid += `M${left},${Math.round(across(tick)) + 0.5}H${width}`;
      texts.push({ text: labels[i], x: left - 10, y: across(tick) + 4, anchor: "end" });
    });
    return {
      layers,
      along: (place) => x(data.places[place].at),
      across,
      extent,
      span: [left, width],
      limits,
    };
  });
  const ticks = placeTicks(props, data, x.domain(), width - left);
  for (const { at, lines } of ticks) {
    const half = max(lines, lengthOf)! * CHARACTER / 2;
    const centre = Math.min(Math.max(x(at), half), width - half);
    lines.forEach((text, i) =>
      texts.push({ text, x: centre, y: y + 20 + i * LINE, anchor: "middle" })
    );
  }
  y += 12 + (max(ticks, ({ lines }) => lines.length) ?? 1) * LINE;
  if (data.axis === "number" || data.axis === "doubling") {
    const unit = data.axis === "doubling" && props.list?.view.fields?.[props.x]?.unit;
    const text = labelOf(props, props.x) + (unit ? ` (${unit})` : "");
    texts.push({ text, x: (left + width) / 2, y: y + 12, anchor: "middle", isCaption: true });
    y += 18;
  }
  return { height: y, sideways: false, band: x(first + step) - x(first), panels, grid, texts };
}

function sideways(props: ChartProps, names: string[], scales: Scale[], width: number): Layout {
  const longest = Math.ceil(max(names, lengthOf)!);
  const room = Math.max(Math.min(longest, Math.floor(width * 0.36 / CHARACTER)), 2);
  const left = room * CHARACTER + 14;
  const beside = props.kind === "stacked" ? 1 : max(scales, ({ layers }) => layers.length)!;
  const band = Math.max(longest > room ? 34 : 28, beside > 1 ? beside * 19 : 0);
  const texts: Text[] = [];
  let [y, grid] = [0, ""];

  const panels = scales.map(({ layers, scale, ticks, labels, caption, limits }): Panel => {
    if (scales.length > 1) {
      texts.push(captionText(caption, y, width));
      y += CAPTION;
    }
    y += limits.length * LINE;
    const [top, bottom] = [y, y + band * names.length];
    const needed = max(labels, (text) => text.length)! * CHARACTER;
    const written = widthOf(barTexts(props, layers, "whole")) + 4;
    const extent: Panel["extent"] = [left, width - Math.max(needed / 2, written) - 2];
    const across = scale.range(extent);
    const along = (place: number) => top + (place + 0.5) * band;
    const every = Math.ceil((needed + 8) * (ticks.length - 1) / Math.max(extent[1] - left, 1)) || 1;
    ticks.forEach((tick, i) => {
      grid += `M${Math.round(across(tick)) + 0.5},${top}V${bottom}`;
      if (i % every) return;
      texts.push({ text: labels[i], x: across(tick), y: bottom + 16, anchor: "middle" });
    });
    names.forEach((name, place) =>
      wrap(name, room).forEach((text, i, { length }) => {
        const y = along(place) + 4 + (i - (length - 1) / 2) * (LINE - 1);
        texts.push({ text, x: left - 10, y, anchor: "end" });
      })
    );
    y = bottom + 28;
    return { layers, along, across, extent, span: [top, bottom], limits };
  });
  return { height: y - 6, sideways: true, band, panels, grid, texts };
}

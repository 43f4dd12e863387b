// Chooses which values a chart writes beside its marks, and where. Of a scatter, it writes names.

import { max, maxIndex, minIndex, sum } from "d3-array";
import { locale } from "../../language/mod.ts";
import { textOf } from "../lazy/fields.ts";
import type { ChartProps } from "../types.ts";
import { type Data, known } from "./data.ts";
import { CHARACTER, lengthOf, valueText } from "./labels.ts";
import type { Layout, Panel, Text } from "./layout.ts";

const MOST_BARS = 24;
const MOST_POINTS = 16;
const MOST_NAMES = 30;
const HEIGHT = 13;

type Layers = Panel["layers"];
type Box = [left: number, top: number, right: number, bottom: number];

interface BarText {
  text: string;
  layer: number;
  place: number;
  end: number;
}

export function widthOf(texts: { text: string }[]): number {
  return (max(texts, ({ text }) => lengthOf(text)) ?? 0) * CHARACTER;
}

/** The pixels that one bar takes of its place's band, and those that its value may take. */
export function barSlot(kind: string, band: number, layers: Layers) {
  const beside = kind === "stacked" ? 1 : layers.length;
  const slot = Math.min(band * 0.72 / beside, 52);
  return { beside, slot, room: (beside > 1 ? slot : band) - 2 };
}

/** The value of each of a few bars, or the total of each pile. A short one has no unit. */
export function barTexts(props: ChartProps, layers: Layers, form: "whole" | "short"): BarText[] {
  const isPiled = props.kind === "stacked";
  const ends = isPiled ? layers.slice(0, 1) : layers;
  if (sum(ends, ({ top }) => top.length) > MOST_BARS) return [];
  return ends.flatMap(({ series }, layer) =>
    series.values.flatMap((own, place) => {
      const parts = (isPiled ? layers.map((one) => one.series.values[place]) : [own]).filter(known);
      if (!parts.length) return [];
      const value = Number(sum(parts).toPrecision(15));
      const end = isPiled ? sum(parts, (part) => Math.max(part, 0)) : value;
      const whole = valueText(props, series.field, value);
      return { text: form === "whole" ? whole : shorter(whole, value), layer, place, end };
    })
  );
}

/** A text that was scaled, as cents or seconds are, is no longer the bare number, and stays. */
function shorter(whole: string, value: number): string {
  const bare = value.toLocaleString(locale(), { maximumSignificantDigits: 15 });
  const number = whole.match(/\d(?:[\d\s.,'’]*\d)?/)?.[0].replace(/[.,]00$/, "");
  return number === bare.replace(/^\D+/, "") ? bare : whole;
}

export function textsBeside(props: ChartProps, data: Data, layout: Layout, width: number): Text[] {
  return layout.panels.flatMap((panel) => {
    const limits = limitTexts(layout, panel, width);
    if (props.kind === "bar" || props.kind === "stacked") {
      const values = onBars(props, layout, panel);
      const taken = [
        ...values.map(boxOf),
        ...layout.sideways ? [] : barBoxes(props, layout, panel),
      ];
      return [...values, ...apart(limits, taken, width, true)];
    }
    const dots = panel.layers.flatMap(({ top }) =>
      top.length > MOST_NAMES ? [] : top.flatMap((value, at): Box[] => {
        if (!known(value)) return [];
        const [x, y] = [panel.along(at), panel.across(value)];
        return [[x - 3, y - 3, x + 3, y + 3]];
      })
    );
    const points = props.kind === "scatter" ? names(props, data, panel) : onLines(props, panel);
    return [...apart(limits, dots, width, true), ...apart(points, dots, width)];
  });
}

function onBars(props: ChartProps, { band, sideways }: Layout, panel: Panel): Text[] {
  const { beside, slot, room } = barSlot(props.kind, band, panel.layers);
  const texts = (["whole", "short"] as const).map((form) => barTexts(props, panel.layers, form))
    .find((texts) => sideways || widthOf(texts) <= room) ?? [];
  return texts.map(({ text, layer, place, end }) => {
    const along = panel.along(place) + (layer - (beside - 1) / 2) * slot;
    return sideways
      ? { text, x: panel.across(Math.max(end, 0)) + 4, y: along + 4, anchor: "start" }
      : { text, x: along, y: panel.across(end) + (end < 0 ? HEIGHT : -4), anchor: "middle" };
  });
}

function barBoxes({ kind }: ChartProps, { band }: Layout, { layers, along, across }: Panel): Box[] {
  const { beside, slot } = barSlot(kind, band, layers);
  const half = beside * slot / 2;
  return layers[0].top.map((_, at) => {
    const highest = max(layers, ({ top }) => top[at]) ?? 0;
    return [along(at) - half, across(highest), along(at) + half, across(0)];
  });
}

/** One line of few points has its values. Otherwise each line has its last. */
function onLines(props: ChartProps, { layers, along, across, extent }: Panel): Text[][] {
  return layers.flatMap(({ series: { field, values } }) => {
    const all = [...values.keys()].filter((at) => known(values[at]));
    const isWhole = layers.length === 1 && all.length <= MOST_POINTS;
    const first = [...all.slice(-1), ...isWhole ? [maxIndex(values), minIndex(values)] : []];
    return [...new Set([...first, ...isWhole ? all : []])].filter((at) => at >= 0).map((at) => {
      const value = values[at]!;
      const isDip = (values[at - 1] ?? value) + (values[at + 1] ?? value) - 2 * value >
        Math.abs(value) * 1e-9;
      const whole = valueText(props, field, value);
      const text = at === first[0] ? whole : shorter(whole, value);
      // There is no room below the lowest values, where the axis has its labels.
      const hasRoom = across(value) + 17 < extent[1] + 6;
      const offsets = isDip && hasRoom ? [17, -9] : hasRoom ? [-9, 17] : [-9];
      // A value that reached past another line would be read as that line's.
      const gaps = layers.flatMap(({ series }) => series.values === values ? [] : series.values[at])
        .filter(known).map((other) => across(other) - across(value));
      const isClear = (dy: number) =>
        !gaps.some((gap) => gap * dy > 0 && Math.abs(gap) < 2 * HEIGHT);
      return offsets.filter(isClear).map((dy): Text => ({
        text,
        x: along(at),
        y: across(value) + dy,
        anchor: "middle",
      }));
    });
  });
}

function names(props: ChartProps, { places }: Data, panel: Panel): Text[][] {
  const { layers, along, across, span } = panel;
  if (places.length > MOST_NAMES) return [];
  const dots = places.flatMap(({ rows }, at) => {
    const value = layers.map(({ top }) => top[at]).find(known);
    return value === undefined ? [] : { row: rows[0], x: along(at), y: across(value) };
  });
  return dots.map((dot) => {
    const text = props.title === props.x ? "" : textOf(props, dot.row, props.title);
    const half = widthOf([{ text }]) / 2;
    const around = [[half + 8, 4], [-half - 8, 4]]
      .concat([0, half, -half].flatMap((dx) => [[dx, -8], [dx, 16]]));
    // A name that another dot is as near to would be read as that dot's.
    const isClear = (spot: Text) =>
      spot.x - half >= span[0] && spot.x + half <= span[1] &&
      dots.every((other) => other === dot || gapTo(spot, other) > gapTo(spot, dot) + 3);
    return around
      .map(([dx, dy]): Text => ({ text, x: dot.x + dx, y: dot.y + dy, anchor: "middle" }))
      .filter((spot) => text && isClear(spot));
  });
}

function gapTo(text: Text, { x, y }: { x: number; y: number }): number {
  const [left, top, right, bottom] = boxOf(text);
  return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
}

function limitTexts({ sideways }: Layout, panel: Panel, width: number): Text[][] {
  return panel.limits.map(({ text, value }, index) => {
    const [at, half] = [panel.across(value), widthOf([{ text }]) / 2];
    const spots = sideways
      ? [[at, panel.span[0] - 3 - index * HEIGHT]]
      : [-5, HEIGHT].flatMap((dy) =>
        [panel.span[0] + half + 4, width - half, width / 2].map((x) => [x, at + dy])
      );
    return spots.map(([x, y]) => ({ text, x, y, anchor: "middle", isCaption: true }));
  });
}

/** Puts each text at the first of its spots that is free, and adds that to those `taken`. */
function apart(choices: Text[][], taken: Box[], width: number, areNeeded = false): Text[] {
  return choices.flatMap((spots) => {
    const half = widthOf(spots) / 2;
    const inside = spots.map((one) => ({
      ...one,
      x: Math.min(Math.max(one.x, half), width - half),
    }));
    const free = inside.find((one) => {
      const [left, top, right, bottom] = boxOf(one);
      return !taken.some((box) =>
        left < box[2] && right > box[0] && top < box[3] && bottom > box[1]
      );
    }) ?? (areNeeded ? inside[0] : undefined);
    if (free) taken.push(boxOf(free));
    return free ?? [];
  });
}

function boxOf({ text, x, y, anchor }: Text): Box {
  const width = widthOf([{ text }]);
  const left = anchor === "middle" ? x - width / 2 : x;
  return [left - 2, y - 10, left + width + 2, y + 2];
}

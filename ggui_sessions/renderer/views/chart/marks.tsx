// A chart's bars, lines and dots. One path draws a whole series, so thousands of rows stay cheap.

import { area, curveMonotoneX, line } from "d3-shape";
import { useId } from "react";
import type { ChartProps } from "../types.ts";
import { known, paint } from "./data.ts";
import type { Layout, Panel } from "./layout.ts";
import { barSlot } from "./values.ts";

const MOST_MARKED = 16;

interface MarksProps {
  kind: ChartProps["kind"];
  layout: Layout;
  panel: Panel;
}

export function Marks(props: MarksProps) {
  if (props.kind === "scatter") return <Dots {...props} />;
  return props.kind === "line" || props.kind === "area"
    ? <Lines {...props} />
    : <Bars {...props} />;
}

export function Limits({ layout: { sideways }, panel }: MarksProps) {
  const [from, to] = panel.span;
  const lines = panel.limits.map(({ value }) =>
    sideways ? `M${panel.across(value)},${from}V${to}` : `M${from},${panel.across(value)}H${to}`
  );
  return lines.length > 0 && <path class="ggui-chart-limit" d={lines.join("")} />;
}

function Bars({ kind, layout: { band, sideways }, panel }: MarksProps) {
  const { layers, along, across } = panel;
  const stacked = kind === "stacked";
  const { beside, slot } = barSlot(kind, band, layers);
  const thickness = Math.max(slot > 6 ? slot - 2 : slot, 0.75);
  const point = (a: number, v: number) => sideways ? `${v},${a}` : `${a},${v}`;

  const bar = (a: number, from: number, to: number, rounded: boolean) => {
    const r = rounded ? Math.min(4, thickness / 2, Math.abs(to - from)) : 0;
    const [b, turn] = [a + thickness, to - Math.sign(to - from) * r];
    return `M${point(a, from)}L${point(a, turn)}Q${point(a, to)} ${point(a + r, to)}` +
      `L${point(b - r, to)}Q${point(b, to)} ${point(b, turn)}L${point(b, from)}z`;
  };
  return (
    <g>
      {layers.map(({ series, base, top }, index) => {
        const offset = (stacked ? 0 : index - (beside - 1) / 2) * slot - thickness / 2;
        const bars = top.map((end, at) => {
          if (!known(end)) return "";
          const covered = stacked &&
            layers.slice(index + 1).some((above) => (above.series.values[at] ?? 0) * end > 0);
          return bar(along(at) + offset, across(base[at]), across(end), !covered);
        });
        return (
          <path key={index} style={paint(series.index)} fill="currentColor" d={bars.join("")} />
        );
      })}
    </g>
  );
}

function Lines({ kind, panel: { layers, along, across, extent } }: MarksProps) {
  const id = useId();
  return (
    <g>
      {layers.map(({ series, top }) => {
        // A line passes the places that only other series have, and breaks at a missing value.
        const places = [...top.keys()].filter((at) => top[at] !== undefined);
        const has = (at: number) => known(top[at]);
        const y = (at: number) => across(top[at]!);
        const floor = Math.min(Math.max(across(0), extent[0]), extent[1]);
        const stroke = line(along, y).defined(has).curve(curveMonotoneX);
        const wash = area(along, floor, y).defined(has).curve(curveMonotoneX);
        // A curve through a few values must show where they were measured.
        const areFew = places.length <= MOST_MARKED;
        const marked = places.filter((at, i) =>
          has(at) && (areFew || !has(places[i - 1]) && !has(places[i + 1]))
        );
        const fade = `${id}-${series.index}`;
        return (
          <g key={series.index} style={paint(series.index)}>
            <linearGradient id={fade} x2="0" y2="1">
              <stop stop-color="currentColor" stop-opacity={kind === "area" ? 0.34 : 0.12} />
              <stop
                stop-color="currentColor"
                stop-opacity={kind === "area" ? 0.04 : 0}
                offset="1"
              />
            </linearGradient>
            {(kind === "area" || layers.length === 1) && (
              <path fill={`url(#${fade})`} d={wash(places) ?? ""} />
            )}
            <path
              class="ggui-chart-line"
              data-dense={places.length > 200 || undefined}
              d={stroke(places) ?? ""}
            />
            <path
              class="ggui-chart-dots"
              data-on-line={areFew || undefined}
              d={marked.map((at) => `M${along(at)},${y(at)}h0`).join("")}
            />
          </g>
        );
      })}
    </g>
  );
}

function Dots({ panel: { layers, along, across } }: MarksProps) {
  return (
    <g opacity={0.8}>
      {layers.map(({ series, top }) => (
        <path
          key={series.index}
          class="ggui-chart-dots"
          data-dense={top.length > 200 || undefined}
          style={paint(series.index)}
          d={top.map((value, at) => known(value) ? `M${along(at)},${across(value)}h0` : "").join(
            "",
          )}
        />
      ))}
    </g>
  );
}

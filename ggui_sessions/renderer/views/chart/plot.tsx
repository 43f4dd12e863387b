// A chart with axes: its legend, its drawing and its tooltip.

import { leastIndex, min, range, sum } from "d3-array";
import { useMemo, useState } from "react";
import { useWidth } from "../../kit/width.ts";
import { mark, t } from "../../language/mod.ts";
import { labelOf, textOf } from "../lazy/fields.ts";
import type { ChartProps, Row } from "../types.ts";
import { Key, useCursor } from "./cursor.tsx";
import { type Data, known, paint, type Series } from "./data.ts";
import { placeText, valueText } from "./labels.ts";
import { type Layout, layOut, type Panel } from "./layout.ts";
import { Limits, Marks } from "./marks.tsx";
import { textsBeside } from "./values.ts";

export interface DrawingProps {
  props: ChartProps;
  data: Data;
  /** The rows that were clicked. */
  onOpen(rows?: Row[]): void;
}

const KIND_NAMES: Record<string, string> = {
  area: mark("area chart"),
  bar: mark("bar chart"),
  line: mark("line chart"),
  scatter: mark("scatter chart"),
  stacked: mark("stacked chart"),
};

export function Plot({ props, data, onOpen }: DrawingProps) {
  const { kind } = props;
  const [frame, width] = useWidth<HTMLDivElement>();
  const [hidden, setHidden] = useState<string[]>([]);
  const shown = useMemo(() => {
    const wanted = data.series.filter(({ name }) => !hidden.includes(name));
    return wanted.length ? wanted : data.series;
  }, [data, hidden]);
  const toggle = ({ name }: Series) =>
    setHidden(hidden.includes(name) ? hidden.filter((one) => one !== name) : [...hidden, name]);
  const layout = useMemo(
    () => layOut(props, data, shown, Math.max(width, 120)),
    [props, shown, width],
  );
  return (
    <>
      <ul class="ggui-chart-legend" data-ggui-reading>
        {props.series && props.y.length === 1 && (
          <li class="ggui-chart-measure">{labelOf(props, props.y[0])}</li>
        )}
        {data.series.map((series) => (
          <li key={series.index}>
            {data.series.length === 1 ? <Key {...series} /> : (
              <button
                type="button"
                aria-pressed={shown.includes(series)}
                onClick={() => toggle(series)}
              >
                <Key {...series} />
              </button>
            )}
          </li>
        ))}
      </ul>
      <div class="ggui-chart-plot" ref={frame} data-kind={kind}>
        <Drawing {...{ props, data, onOpen, layout, shown, width }} />
      </div>
    </>
  );
}

type PartProps = DrawingProps & { layout: Layout; shown: Series[]; width: number };

function Drawing(parts: PartProps) {
  const { props: { kind, label }, data: { places }, layout, onOpen } = parts;
  const { panels, sideways } = layout;
  const still = useMemo(() => (
    <>
      <path class="ggui-chart-grid" d={layout.grid} />
      {layout.texts.map(({ text, x, y, anchor, isCaption }, index) => (
        <text key={index} x={x} y={y} text-anchor={anchor} data-caption={isCaption}>{text}</text>
      ))}
      {panels.map((panel, index) => <Marks key={index} {...{ kind, layout, panel }} />)}
      {panels.map((panel, index) => <Limits key={index} {...{ kind, layout, panel }} />)}
      <g class="ggui-chart-values">
        {textsBeside(parts.props, parts.data, layout, Math.max(parts.width, 120))
          .map(({ text, x, y, anchor }, index) => (
            <text key={index} x={x} y={y} text-anchor={anchor}>{text}</text>
          ))}
      </g>
    </>
  ), [layout]);

  const distance = ({ along, across, layers }: Panel, at: number, x: number, y: number) =>
    kind !== "scatter"
      ? Math.abs(along(at) - (sideways ? y : x))
      : min(layers, ({ top }) =>
        known(top[at]) ? Math.hypot(along(at) - x, across(top[at]!) - y) : null);
  const [at, attributes] = useCursor(
    places.length,
    (x, y) =>
      leastIndex(
        range(places.length),
        (at: number) => min(panels, (panel) => distance(panel, at, x, y)) ?? Infinity,
      ),
    (at) => onOpen(at === undefined ? at : places[at].rows),
  );
  return (
    <>
      <svg
        {...attributes}
        height={layout.height}
        aria-label={label}
        aria-roledescription={t(KIND_NAMES[kind] ?? mark("chart"))}
      >
        <desc>{t("The arrow keys read out the values.")}</desc>
        {still}
        {at !== undefined &&
          panels.map((panel, index) => <Cursor key={index} {...{ kind, layout, panel, at }} />)}
      </svg>
      <div aria-live="polite" aria-atomic="true">
        {at !== undefined && <Readout {...parts} at={at} />}
      </div>
    </>
  );
}

function Cursor(
  { kind, layout, panel, at }: { kind: string; layout: Layout; panel: Panel; at: number },
) {
  const bars = kind === "bar" || kind === "stacked";
  const [a, [from, to]] = [panel.along(at), panel.extent];
  return (
    <g>
      <path
        class="ggui-chart-cursor"
        d={layout.sideways ? `M${from},${a}H${to}` : `M${a},${from}V${to}`}
        stroke-width={bars ? Math.max(layout.band, 2) : 2}
      />
      {!bars && panel.layers.map(({ series, top: { [at]: value } }) =>
        known(value) && (
          <circle
            key={series.index}
            style={paint(series.index)}
            cx={a}
            cy={panel.across(value)}
            r={5.5}
          />
        )
      )}
    </g>
  );
}

function Readout({ props, data, layout, shown, width, at }: PartProps & { at: number }) {
  const place = data.places[at];
  const a = layout.panels[0].along(at);
  const beside = (a < (layout.sideways ? layout.height : width) / 2) ? "after" : "before";
  const start = beside === "after" ? a : (layout.sideways ? layout.height : width) - a;
  const gap = 10 + (props.kind === "bar" || props.kind === "stacked" ? layout.band / 2 : 4);
  const present = shown.filter(({ values }) => values[at] !== undefined);
  const where = placeText(props, data, place);
  const title = props.kind === "scatter" && textOf(props, place.rows[0], props.title);
  const total = props.kind === "stacked" && present.length > 1 &&
    Number(sum(present, ({ values }) => values[at]).toPrecision(15));
  const namesX = props.kind === "scatter" && (!!title || data.axis === "number");
  return (
    <div
      class="ggui-chart-readout"
      data-side={beside}
      data-sideways={layout.sideways || undefined}
      style={{ "--start": `${start + gap}px` }}
    >
      <div>
        {(title || !namesX) && <strong dir="auto">{title || where}</strong>}
        {namesX && (
          <div>
            <span>{labelOf(props, props.x)}</span> <b>{where}</b>
          </div>
        )}
        {present.map(({ index, name, field, values: { [at]: value } }) => (
          <div key={index}>
            <Key index={index} name={name} />{" "}
            <b>{known(value) ? valueText(props, field, value) : "–"}</b>
          </div>
        ))}
        {total !== false && (
          <div>
            <span>{t("Total")}</span> <b>{valueText(props, present[0].field, total)}</b>
          </div>
        )}
      </div>
    </div>
  );
}

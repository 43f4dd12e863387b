// The views that need large libraries, or that few cards use. Each of these wrappers loads the
// script built from `views/NAME/main` when it is first drawn.

import { useMemo } from "react";
import { useViewField } from "../../wire/hooks.ts";
import type * as code from "../code/main.ts";
import type { BoardProps, CalendarProps, ChartProps, CodeProps } from "../types.ts";
import type { DiffProps, GanttProps, MapViewProps, PictureProps } from "../types.ts";
import type { GridProps, RowsProps, SeatsProps } from "../types.ts";
import { settings, useScript } from "./scripts.ts";
import { LazyView } from "./view.tsx";

export function Board(props: BoardProps) {
  return <LazyView name="board" props={useLocked(props)} fields={[props.column]} />;
}

export function Chart(props: ChartProps) {
  return <LazyView name="chart" props={props} fields={[props.x, props.series, ...props.y]} />;
}

export function Calendar(props: CalendarProps) {
  return <LazyView name="calendar" props={useLocked(props)} fields={[props.start, props.end]} />;
}

export function Gantt(props: GanttProps) {
  return <LazyView name="gantt" props={props} fields={[props.start, props.end]} />;
}

export function Grid(props: GridProps) {
  return <LazyView name="grid" props={props} fields={[props.row, props.column, props.value]} />;
}

export function Seats(props: SeatsProps) {
  return <LazyView name="seats" props={props} fields={[props.row, props.status]} />;
}

export function Picture(props: PictureProps) {
  return <LazyView name="picture" props={useLocked(props)} fields={[]} />;
}

export function MapView(props: MapViewProps) {
  const { tiles } = useMemo(settings, []);
  return (
    <LazyView name="map" props={{ ...useLocked(props), tiles }} fields={[props.lat, props.lng]} />
  );
}

export function Diff(props: DiffProps) {
  const highlight = useScript<typeof code>("code").exports?.highlight;
  const fields = [props.patch, props.before, props.after];
  return <LazyView name="diff" props={{ ...useLocked(props), highlight }} fields={fields} />;
}

/** Verbatim text, which is highlighted once the script for that has loaded. */
export function Code({ text, language }: CodeProps) {
  const highlight = useScript<typeof code>("code", !!language).exports?.highlight;
  const tokens = useMemo(() => highlight?.(`${text ?? ""}`, language), [highlight, text, language]);
  return (
    <pre class="ggui-code">
      {tokens?.map(({ text, className }, at) => <span key={at} class={className}>{text}</span>) ?? text}
    </pre>
  );
}

/** A card that is not live has its controls disabled, but that would not stop a drag. */
function useLocked<Props extends RowsProps>(props: Props): Props {
  const live = useViewField("state") === "live";
  return live ? props : { ...props, onChange: undefined, onPick: undefined, onPickLine: undefined };
}

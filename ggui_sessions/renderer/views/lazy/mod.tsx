// The views that need libraries. Each one's drawing is a script of its own, `views/NAME/main`.

import { useViewField } from "../../wire/hooks.ts";
import type { BoardProps, ChartProps, RowsProps } from "../types.ts";
import { LazyView } from "./view.tsx";

export function Board(props: BoardProps) {
  return <LazyView name="board" props={useLocked(props)} fields={[props.column]} />;
}

export function Chart(props: ChartProps) {
  return <LazyView name="chart" props={props} fields={[props.x, props.series, ...props.y]} />;
}

/** A card that is not live has its controls disabled, but that would not stop a drag. */
function useLocked<Props extends RowsProps>(props: Props): Props {
  const live = useViewField("state") === "live";
  return live ? props : { ...props, onChange: undefined, onPick: undefined };
}

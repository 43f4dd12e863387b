// The design kit's chart. It takes labels and series, and converts them to the rows that the chart
// of `@ggui-ai/views` draws.

import { useMemo } from "react";
import { locale } from "../language/mod.ts";
import { Chart as RowsChart } from "../views/lazy/mod.tsx";
import type { Styled } from "./styling.ts";

interface ChartProps extends Styled {
  kind?: "bar" | "line";
  labels: string[];
  series: { name: string; values: (number | null)[] }[];
  /** What the chart shows, for screen readers. */
  label: string;
  formatValue?(value: number): string;
}

const finite = (value: number | null) => Number.isFinite(value) ? value : null;

export function Chart(props: ChartProps) {
  const { kind = "bar", labels, series, formatValue = (value) => value.toLocaleString(locale()) } =
    props;
  // In a list, a label that looks like a date or a number stays a category, in its own place.
  const rows = useMemo(
    () =>
      labels.map((label, at) => ({
        ...series.map(({ values }) => finite(values[at])),
        x: [label],
      })),
    [labels, series],
  );
  return (
    <div class={props.className} style={{ inlineSize: "100%", ...props.style }}>
      <RowsChart
        kind={kind}
        label={props.label}
        rows={rows as Record<string, unknown>[]}
        x="x"
        y={Object.keys(series)}
        title="x"
        labelOf={(field) => series[Number(field)]?.name ?? ""}
        formatValue={(field, value) => field === "x" ? `${value}` : formatValue(value as number)}
      />
    </div>
  );
}

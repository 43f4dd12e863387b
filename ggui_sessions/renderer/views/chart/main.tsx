// Draws rows as a chart. Rows that were clicked, or that cannot be plotted, are listed below it.

import { useMemo, useState } from "react";
import { t } from "../../language/mod.ts";
import { entriesOf } from "../lazy/fields.ts";
import { PlainRows } from "../lazy/plain.tsx";
import type { ChartProps, Row } from "../types.ts";
import { dataOf } from "./data.ts";
import { Pies } from "./pie.tsx";
import { Plot } from "./plot.tsx";
import "./chart.css";

export default function Chart(props: ChartProps) {
  const data = useMemo(() => dataOf(props), [props]);
  const [opened, setOpened] = useState<string[]>([]);
  const entries = useMemo(() => entriesOf({ title: props.x, ...props }), [props]);
  const open = (rows: Row[] = []) => {
    const keys = entries.filter(({ row }) => rows.includes(row)).map(({ key }) => key);
    if (props.renderRow) setOpened(`${keys}` === `${opened}` ? [] : keys);
  };
  const fields = [props.x, props.series, ...props.y];
  const Drawing = props.kind === "pie" ? Pies : Plot;
  return (
    <div class="ggui-chart">
      {data.series.length
        ? <Drawing props={props} data={data} onOpen={open} />
        : <p class="ggui-chart-empty">{t("There is nothing to chart yet.")}</p>}
      <PlainRows
        {...props}
        rows={entries.filter(({ key }) => opened.includes(key)).map(({ row }) => row)}
        fields={fields}
        heading={t("Selected")}
      />
      <PlainRows {...props} rows={data.misfits} fields={fields} heading={t("Not in the chart")} />
    </div>
  );
}

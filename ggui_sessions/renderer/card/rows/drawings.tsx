// Maps each view of a list (table, board, chart and so on) to the component that draws it. The
// server chooses the view, in `protocol/views/props/lists.py`.

import { Tabs } from "@ggui-ai/design";
import { type ReactNode, useMemo, useState } from "react";
import { t } from "../../language/mod.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { Board, Chart, Diff, Gantt, Grid, Seats } from "../../views/lazy/mod.tsx";
import { LazyView } from "../../views/lazy/view.tsx";
import { Checklist } from "../../views/plain/checklist.tsx";
import { Figures } from "../../views/plain/figures.tsx";
import { Gallery, List } from "../../views/plain/list.tsx";
import { type Fields, same } from "../schema/json.ts";
import { optionLabel } from "../schema/words.ts";
import { fieldView, format, isEmpty } from "../values/format.ts";
import { Prose } from "../values/scalar.tsx";
import { isLessBetter, statusTone, toneOf } from "../values/vocabulary.ts";
import { RowCalendar } from "./calendar.tsx";
import { RowCompare } from "./compare.tsx";
import { RowMap } from "./map.tsx";
import { listOf } from "./reshape.ts";
import { type DrawingProps, Rows } from "./rows.tsx";
import { RowTable } from "./table.tsx";

interface Drawing {
  Draw(props: DrawingProps): ReactNode;
  /** Without one, all the rows are drawn at once. */
  pageSize?: number;
  /** Whether it is of use with no rows, as a calendar is. */
  showsEmpty?: boolean;
}

/** A view's options are the props of its component. */
// deno-lint-ignore no-explicit-any
function withOptions(Component: (props: any) => ReactNode): Drawing["Draw"] {
  return (props) => <Component {...props.list.view} {...props} />;
}

export const DRAWINGS: Record<string, Drawing> = {
  table: { Draw: RowTable, pageSize: 10 },
  list: { Draw: withOptions(List), pageSize: 10 },
  compare: { Draw: RowCompare, pageSize: 4 },
  gallery: { Draw: withOptions(Gallery), pageSize: 12 },
  figures: { Draw: RowFigures, pageSize: 24 },
  checklist: { Draw: withOptions(Checklist), pageSize: 50 },
  timeline: { Draw: RowTimeline, pageSize: 30 },
  steps: { Draw: RowSteps, pageSize: 50 },
  tree: { Draw: RowTree, pageSize: 200 },
  chat: { Draw: RowChat, showsEmpty: true },
  board: { Draw: RowBoard, showsEmpty: true },
  calendar: { Draw: RowCalendar, showsEmpty: true },
  map: { Draw: RowMap, showsEmpty: true },
  gantt: { Draw: withOptions(Gantt) },
  grid: { Draw: RowGrid },
  seats: { Draw: withOptions(Seats) },
  diff: { Draw: withOptions(Diff) },
  chart: { Draw: RowChart },
};

function RowFigures(props: DrawingProps) {
  const { view } = props.list;
  const formatField = (row: Fields, field: string) =>
    format({ view: fieldView(view, field), value: valueOf(row, field), holder: row });
  return (
    <Figures
      {...props}
      {...view}
      label={props.label}
      formatField={formatField}
      isLessBetter={isLessBetter}
    />
  );
}

function RowGrid(props: DrawingProps) {
  const { view: { row = "", column = "", value, across }, props: values = {} } = props.list;
  const cellView = value ? fieldView(props.list.view, value) : undefined;
  return (
    <Grid
      {...props}
      {...{ row, column, value, cellView }}
      columns={listOf(valueOf(values, across))}
    />
  );
}

/** An event takes the colour of its status, or of a title such as "Failed". A flag comes last. */
function RowTimeline(props: DrawingProps) {
  const { view } = props.list;
  const toneOfRow = (row: Fields) =>
    Object.entries(row)
      .sort(([, a], [, b]) => Number(typeof a === "boolean") - Number(typeof b === "boolean"))
      .map(([key, value]) => statusTone(fieldView(view, key), value))
      .find(Boolean) ?? toneOf(valueOf(row, view.title));
  const timeline = { ...props, time: view.time ?? "", toneOf: toneOfRow };
  return <LazyView bare name="timeline" props={timeline} fields={[view.time]} />;
}

function RowSteps(props: DrawingProps) {
  const { view, props: values = {} } = props.list;
  const steps = { ...view, ...props, current: valueOf(values, view.current) };
  return <LazyView bare name="steps" props={steps} fields={[view.status]} />;
}

function RowChat(props: DrawingProps) {
  const { view } = props.list;
  const chat = { ...view, ...props, Text: Prose };
  return <LazyView bare name="chat" props={chat} fields={[view.author, view.text]} />;
}

function RowTree(props: DrawingProps) {
  return <LazyView bare name="tree" props={{ ...props.list.view, ...props }} fields={[]} />;
}

/** With no columns listed, each value that the rows have had is one. */
function RowBoard(props: DrawingProps) {
  const { column = "", columns } = props.list.view;
  const found = useMemo((): unknown[] => [], [column]);
  for (const row of columns ? [] : props.list.all) {
    const value = valueOf(row, column) ?? undefined;
    const isNew = value !== undefined && found.length < 20 &&
      !found.some((one) => same(one, value));
    if (isNew) found.push(value);
  }
  const listed = columns ?? found.map((value) => ({ value, label: optionLabel(value) }));
  return <Board {...props} column={column} columns={listed} />;
}

/** The rows are behind a tab, unless they can be acted on or hold more than the chart draws. */
function RowChart(props: DrawingProps) {
  const { list } = props;
  const { kind = "bar", x = "", y = [], series } = list.view;
  const [tab, setTab] = useState("chart");
  const chart = <Chart {...props} {...{ kind, x, y, series }} />;
  const title = kind === "scatter" ? undefined : x;
  const view = useMemo(() => ({ ...list.view, as: "table", title }), [list.view]);
  const table = (
    <Rows
      {...list}
      view={view}
      tools={list.tools && { ...list.tools, above: undefined, below: undefined }}
    />
  );
  const holdsMore = Object.entries(view.fields ?? {}).some(([key, field]) =>
    field.as !== "hidden" && ![x, series, ...y].includes(key) &&
    list.all.some((row) => !isEmpty(row[key]))
  );
  if (holdsMore || list.tools?.buttons || list.tools?.check) return <>{chart}{table}</>;
  const items = [
    { key: "chart", label: t("Chart"), content: chart },
    { key: "table", label: t("Table"), content: table },
  ];
  return (
    <Tabs className="card-tabs" variant="pills" items={items} activeKey={tab} onChange={setTab} />
  );
}

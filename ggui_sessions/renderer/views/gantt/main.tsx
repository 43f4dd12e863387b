// Draws rows as bars on one time axis, each from its start to its end and filled by its progress.

import { useMemo } from "react";
import { Fragment } from "react/jsx-runtime";
import { classes } from "../../kit/styling.ts";
import { t } from "../../language/mod.ts";
import { lasting, rowTimes } from "../calendar/events.ts";
import { rowWhenText } from "../calendar/when.ts";
import { entriesOf, groupedBy, labelOf, nameOf, numberOf, textOf } from "../lazy/fields.ts";
import { valueOf } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { PlainRows, RowContent } from "../lazy/plain.tsx";
import { remarksOn, stateText } from "../lazy/states.ts";
import type { GanttProps, Row } from "../types.ts";
import { type Extent, inOneNight, ticksOf, useSharedExtent } from "./axis.ts";
import { fitLanes, linesOf } from "./lanes.ts";
import "./gantt.css";

const PAGE = 50;

export default function Gantt(props: GanttProps) {
  const { start, end, day, group, progress, progressMax = 100, label } = props;
  const all = props.list?.all ?? props.rows;
  const spans = useMemo(() => {
    const rows = [...new Set([...all, ...props.rows])];
    const times = inOneNight(rows.map((row) => {
      const times = rowTimes(props, row);
      return times && lasting(times, props, row);
    }));
    return new Map(rows.map((row, at) => [row, times[at]]));
  }, [all, props.rows, start, end, day, props.duration]);
  const known = [...spans.values()].filter((span) => !!span);
  const extent = useSharedExtent(
    known.reduce((least, span) => Math.min(least, +span.start), Infinity),
    known.reduce((most, span) => Math.max(most, +span.end), -Infinity),
  );
  const [first, last] = extent;
  const headingOf = (row: Row) => {
    const text = stateText(props, row, group);
    const name = group && labelOf(props, group);
    if (name && !text) return t("{name}: none", { name });
    return /^\d{1,3}$/.test(text) ? `${name} ${text}` : text;
  };
  const bars = entriesOf(props).flatMap((entry) => {
    const span = spans.get(entry.row);
    return span ? { ...entry, ...span, heading: headingOf(entry.row) } : [];
  });
  const groups = groupedBy(bars, ({ heading }) => heading);
  const { listed, pager } = usePages([...groups.values()].flat(), PAGE, label);
  const hasLanes = !progress && fitLanes([...groups.values()], extent);
  const remarkOn = remarksOn(props, group);

  const at = (time: number) => `${100 * (time - first) / (last - first)}%`;
  const placed = ([from, to]: Extent) => ({
    insetInlineStart: at(from),
    inlineSize: at(first + to - from),
  });
  const toneOf = (row: Row) => {
    const tone = remarkOn(row)?.tone;
    return classes(tone && `ggui-state-${tone}`);
  };
  const time = Date.now();
  const now = first < time && time < last && <i style={{ insetInlineStart: at(time) }} />;
  const axis = (
    <div class="ggui-gantt-axis" aria-hidden="true">
      {bars.length > 0 &&
        ticksOf(extent).map(({ time, text }) => (
          <span key={time} style={{ insetInlineStart: at(time) }}>{text}</span>
        ))}
    </div>
  );
  return (
    <div class="ggui-gantt">
      {hasLanes && (
        <div class="ggui-gantt-lanes" aria-hidden="true">
          {axis}
          {[...groups].map(([heading, own]) => (
            <Fragment key={heading}>
              <strong dir="auto">{heading}</strong>
              <div>
                {linesOf(own).map((line, index) => (
                  <div key={index} class="ggui-gantt-track">
                    {now}
                    {line.map(({ bar: { key, row }, extent }) => (
                      <div
                        key={key}
                        class={toneOf(row)}
                        style={placed(extent)}
                        title={nameOf(props, row)}
                      >
                        <bdi>{nameOf(props, row)}</bdi>
                      </div>
                    ))}
                  </div>
                ))}
              </div>
            </Fragment>
          ))}
        </div>
      )}
      {[...groupedBy(listed, ({ heading }) => heading)].map(([heading, own]) => (
        <Fragment key={heading}>
          {heading && <p dir="auto">{heading}</p>}
          {!hasLanes && axis}
          <ul aria-label={heading || label}>
            {own.map((bar) => (
              <li key={bar.key}>
                <strong dir="auto">{nameOf(props, bar.row)}</strong>
                {!hasLanes && (
                  <div class="ggui-gantt-track" aria-hidden="true">
                    <div
                      class={toneOf(bar.row)}
                      style={{
                        ...placed([+bar.start, +bar.end]),
                        "--done": `${
                          100 * (numberOf(valueOf(bar.row, progress)) ?? 0) / progressMax
                        }%`,
                      }}
                    />
                    {now}
                  </div>
                )}
                <small>
                  {[rowWhenText(props, bar.row, bar), textOf(props, bar.row, progress)]
                    .filter(Boolean).join(" · ")}
                </small>
                <RowContent of={props} row={bar.row} />
              </li>
            ))}
          </ul>
        </Fragment>
      ))}
      {pager}
      <PlainRows
        {...props}
        heading={t("No date")}
        rows={props.rows.filter((row) => !spans.get(row))}
        fields={[group, day, start, end, progress]}
      />
    </div>
  );
}

// Draws rows as bars on one time axis, each from its start to its end and filled by its progress.

import { locale, t } from "../../language/mod.ts";
import { addDays, timesOf, whenText } from "../calendar/events.ts";
import { entriesOf, nameOf, numberOf, textOf, valueOf } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { PlainRows, RowContent } from "../lazy/plain.tsx";
import type { GanttProps, Row } from "../types.ts";
import "./gantt.css";

const PAGE = 50;
const MOST_TICKS = 5;
const DAY_MS = 86_400_000;

export default function Gantt(props: GanttProps) {
  const { start, end, progress, progressMax = 100, label } = props;
  const spanOf = (row: Row) => timesOf(valueOf(row, start), valueOf(row, end));
  const entries = entriesOf(props).map((entry) => ({ ...entry, span: spanOf(entry.row) }));
  const bars = entries.flatMap(({ span, ...entry }) => span ? { ...entry, ...span } : []);
  const { listed, pager } = usePages(bars, PAGE, label);
  const spans = (props.list?.all ?? props.rows).flatMap((row) => spanOf(row) ?? []);
  const first = spans.reduce((least, bar) => Math.min(least, +bar.start), Infinity);
  const last = spans.reduce((most, bar) => Math.max(most, +bar.end), -Infinity);
  const at = (time: number) => `${100 * (time - first) / (last - first)}%`;
  const now = Date.now();
  return (
    <div class="ggui-gantt">
      <div class="ggui-gantt-axis" aria-hidden="true">
        {bars.length > 0 &&
          ticksOf(first, last).map(({ time, text }) => (
            <span key={time} style={{ insetInlineStart: at(time) }}>{text}</span>
          ))}
      </div>
      <ul aria-label={label}>
        {listed.map((bar) => (
          <li key={bar.key}>
            <strong dir="auto">{nameOf(props, bar.row)}</strong>
            <div class="ggui-gantt-track" aria-hidden="true">
              <div
                style={{
                  insetInlineStart: at(+bar.start),
                  inlineSize: at(first + +bar.end - +bar.start),
                  "--done": `${100 * (numberOf(valueOf(bar.row, progress)) ?? 0) / progressMax}%`,
                }}
              />
              {first < now && now < last && <i style={{ insetInlineStart: at(now) }} />}
            </div>
            <small>
              {[whenText(bar), textOf(props, bar.row, progress)].filter(Boolean).join(" · ")}
            </small>
            <RowContent of={props} row={bar.row} />
          </li>
        ))}
      </ul>
      {pager}
      <PlainRows
        {...props}
        heading={t("No date")}
        rows={entries.filter(({ span }) => !span).map(({ row }) => row)}
        fields={[start, end, progress]}
      />
    </div>
  );
}

/** A few evenly spaced days, or hours within two days, or minutes within three hours. */
function ticksOf(first: number, last: number) {
  const days = (last - first) / DAY_MS;
  const unit = days > 2 ? DAY_MS : (days > 3 / 24 ? 60 : 5) * 60_000;
  const step = Math.ceil((last - first) / unit / MOST_TICKS);
  const format = new Intl.DateTimeFormat(
    locale(),
    days > 300
      ? { month: "short", year: "numeric" }
      : days > 2
      ? { month: "short", day: "numeric" }
      : { timeStyle: "short" },
  );
  return Array.from({ length: MOST_TICKS }, (_, index) => {
    const time = days > 2 ? +addDays(new Date(first), index * step) : first + index * step * unit;
    return { time: Math.max(time, first), text: format.format(time) };
  }).filter(({ time }) => time < last - (last - first) / 8);
}

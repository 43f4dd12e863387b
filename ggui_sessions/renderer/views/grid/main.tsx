// Draws rows by columns. Numbers are shaded as a heatmap, and ticks are counted under each column.

import { type ReactNode, useMemo, useState } from "react";
import { optionLabel } from "../../card/schema/words.ts";
import { format, UNKNOWN } from "../../card/values/format.ts";
import { areStatuses, statusTone, toneOf } from "../../card/values/vocabulary.ts";
import type { ValueView } from "../../wire/views.ts";
import { inSentence, locale, t } from "../../language/mod.ts";
import { labelOf, numberOf, plainText, textOf } from "../lazy/fields.ts";
import { usePages } from "../lazy/pages.tsx";
import { RowBody, RowContent } from "../lazy/plain.tsx";
import { isoMoment } from "../lazy/times.ts";
import type { GridProps, Row } from "../types.ts";
import { arrange, type Cell } from "./cells.ts";
import { useFit } from "./fit.ts";
import "../lazy/tones.css";
import "./grid.css";

const PAGE = 40;
const MOST_COLUMNS = 200;
/** A grid of few cells writes each one's other facts in it, if they are few too. */
const MOST_DETAILED = 60;
const MOST_FACTS = 5;
const VACANT = /^(free|available|vacant|open|empty)$/i;

/** The built-in card adds the view of a cell, and its tools if an action is about a row. */
type Props = GridProps & {
  list?: { view: ValueView };
  cellView?: ValueView;
  buttons?: unknown;
  check?(rows: Row[], single: boolean): ReactNode;
};

export default function Grid(props: Props) {
  const { rows, row, column, value } = props;
  const { lines, columns: all } = useMemo(
    () => arrange(props),
    [rows, row, column, value, plainText(props.columns)],
  );
  const columns = all.slice(0, MOST_COLUMNS);
  const { listed, pager } = usePages(lines, PAGE, props.label);
  const box = useFit();
  const [openKey, setOpenKey] = useState<string>();
  const cells = lines.flatMap((line) => [...line.cells.values()].flat());
  const numbers = cells.flatMap(({ value }) => numberOf(value) ?? []).sort((a, b) => a - b);
  const [least, most] = [numbers[0], numbers.at(-1)!];
  // Numbers on both sides of zero get darker away from it, in a colour for each side.
  const isSigned = least < 0 && most > 0;
  const heatOf = (number: number) =>
    isSigned ? Math.abs(number) / Math.max(-least, most) : (number - least) / (most - least || 1);
  const areTicks = cells.length > 0 && cells.every(({ value }) => typeof value === "boolean");
  const { cellView = { as: "text" } } = props;
  const byWords = cellView.as !== "badge" && areStatuses(cells.map(({ value }) => value));
  const open = cells.find(({ entry }) => entry && entry.key === openKey)?.entry;
  const hasMore = (one: Row) =>
    props.buttons || props.check ||
    Object.keys(one).some((key) => ![props.id, row, column, value].includes(key));
  const fields = props.list?.view.fields ?? {};
  const facts = Object.keys(fields).filter((key) =>
    ![row, column, value].includes(key) && !/^(hidden|secret)$/.test(fields[key].as) &&
    !/^(hidden|secret)$/.test(fields[key].item?.as ?? "") &&
    rows.some((one) => isBrief(one[key]))
  );
  const written = rows.length <= MOST_DETAILED && facts.length <= MOST_FACTS ? facts : [];
  const factsOf = (one: Row) =>
    written.map((key) => {
      const held = one[key];
      const text = Array.isArray(held) ? isBrief(held) && held.join(", ") : textOf(props, one, key);
      const isEvident = Array.isArray(held) ||
        typeof held === "string" && fields[key].as !== "date";
      return text && <small key={key} dir="auto">{!isEvident && labelOf(props, key)} {text}</small>;
    });
  // Among the names of those who have a place, the free ones stand out.
  const hasVacancies = !byWords && cellView.as !== "badge" &&
    cells.some(({ value }) => VACANT.test(plainText(value)));
  const toneOfCell = ({ value, view = cellView }: Cell) =>
    hasVacancies && value
      ? VACANT.test(plainText(value)) ? "success" : "neutral"
      : byWords
      ? toneOf(value)
      : statusTone(view, value);

  const draw = (cell: Cell, at: number) => {
    const { value: held, entry, view, notes } = cell;
    const number = numberOf(held);
    const text = typeof held === "boolean"
      ? <span role="img" aria-label={optionLabel(held)}>{held ? "✓" : "–"}</span>
      : entry
      ? textOf(props, entry.row, value)
      : view && (typeof held === "number" || view.as === "date")
      ? format({ view: view.as === UNKNOWN.as ? { as: "number" } : view, value: held })
      : held !== null && optionLabel(plainText(held));
    const look = {
      key: at,
      class: "ggui-grid-cell",
      "data-tone": toneOfCell(cell),
      "data-pending": entry && props.isPending?.(entry.row) || undefined,
      "data-warm": number !== undefined && (isSigned ? number < 0 : cellView.warn === "positive") ||
        undefined,
      style: number === undefined ? {} : { "--heat": `${heatOf(number)}` },
    };
    return entry && hasMore(entry.row)
      ? (
        <button
          {...look}
          type="button"
          aria-pressed={entry === open}
          onClick={() => setOpenKey(entry.key)}
        >
          {text || "–"}
          {factsOf(entry.row)}
        </button>
      )
      : (
        <span {...look}>
          {text}
          {notes?.map((note, at) => <small key={at} dir="auto">{note}</small>)}
        </span>
      );
  };
  return (
    <>
      <div class="ggui-grid-box" role="group" aria-label={props.label} tabIndex={0} ref={box}>
        <table style={{ "--columns": `${columns.length || 1}` }}>
          <thead>
            <tr>
              <th scope="col">{labelOf(props, row)}</th>
              {columns.map((name) => <th key={name} scope="col" dir="auto">{headOf(name)}</th>)}
            </tr>
          </thead>
          <tbody>
            {listed.map(({ first, isWhole, cells }) => (
              <tr key={first.key}>
                <th scope="row">
                  <bdi>{textOf(props, first.row, row) || "–"}</bdi>
                  {isWhole && <RowContent of={props} row={first.row} />}
                </th>
                {columns.map((name) => (
                  <td key={name}>
                    <div data-ggui-reading>{cells.get(name)?.map(draw)}</div>
                    {cells.get(name)?.map(({ entry }) => entry && props.check?.([entry.row], true))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          {areTicks && (
            <tfoot>
              <tr>
                <th scope="row">{t("Total")}</th>
                {columns.map((name) => (
                  <td key={name}>
                    {lines.filter(({ cells }) => cells.get(name)?.some((one) => one.value)).length}
                  </td>
                ))}
              </tr>
            </tfoot>
          )}
        </table>
      </div>
      <small class="ggui-grid-more">{t("Scroll sideways for more columns.")}</small>
      {all.length > MOST_COLUMNS && (
        <p>{t("Only the first {count} columns are shown.", { count: MOST_COLUMNS })}</p>
      )}
      {pager}
      {value && (
        <div class="ggui-grid-details">
          {open
            ? <RowBody of={{ ...props, title: row }} row={open.row} fields={[column, value]} />
            : (
              <small>
                {t("{value} by {column}.", {
                  value: labelOf(props, value),
                  column: inSentence(labelOf(props, column)),
                })}
                {rows.some(hasMore) && ` ${t("Choose a cell for more.")}`}
              </small>
            )}
        </div>
      )}
    </>
  );
}

/** A short list of names, as of those on a shift, fits in a cell as a single value does. */
function isBrief(value: unknown): boolean {
  if (!Array.isArray(value)) return typeof value !== "object" && !!plainText(value);
  return value.length > 0 && value.every((one) => typeof one === "string") &&
    `${value}`.length < 60;
}

function headOf(name: string): string {
  const moment = isoMoment(name);
  if (!moment) return name ? optionLabel(name) : "–";
  const time = moment.wholeDay ? {} : { hour: "numeric", minute: "2-digit" } as const;
  return moment.date
    .toLocaleString(locale(), { weekday: "short", day: "numeric", month: "short", ...time });
}

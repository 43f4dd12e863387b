// Draws one page of a list's rows as a sortable table, with each row's checkbox and buttons.

import { Table } from "@ggui-ai/design";
import { useLayoutEffect, useMemo, useState } from "react";
import { useWidth } from "../../kit/width.ts";
import { t, tn } from "../../language/mod.ts";
import type { ValueView } from "../../wire/views.ts";
import { type Fields, isObject, own } from "../schema/json.ts";
import { fieldView, format, isEmpty, labelOf, type Shown } from "../values/format.ts";
import { Value, type ValueProps } from "../values/value.tsx";
import { isEvidentBadge } from "../values/vocabulary.ts";
import { rowCounter } from "./incremental.ts";
import { PARENT } from "./reshape.ts";
import type { DrawingProps } from "./rows.tsx";
import type { Sorting } from "./sorting.ts";
import "./table.css";

/** More columns than this are stacked on a narrow screen. A long text counts as two. */
const FIT_ON_A_PHONE = 3;
const LONG_TEXT = 30;
/** In a table that is too wide, this many columns of longer texts may go below their rows. */
const MOST_BELOW = 2;
const PHRASE = 20;
/** If that is not enough, its last columns follow, unless it has too many to fit even so. */
const LAST_BELOW = 4;
const MOST_COLUMNS = 12;
/** A name and this many numbers are read down their columns too, so they scroll and stay a grid. */
const MATRIX = 5;
const NUMBERS = /^(number|money)$/;
const PHONE_WIDTH = 540; // As in table.css.
const TEXTS = /^(text|prose|document|code)$/;

export function RowTable({ list, rows, keys, label, sorting, onSort }: DrawingProps) {
  const { view, all, tools, props, depth } = list;
  const countFilled = useMemo(() => rowCounter(filledFields), []);
  const shown = columnsOf(view, countFilled(all));
  const data = shown.map((key) => {
    const field = fieldView(view, key);
    const header = labelOf(field, key);
    const role = key === view.title ? "name" : key === view.id ? "id" : undefined;
    return {
      key,
      header,
      className: role === "name" ? "card-name-cell" : undefined,
      sortable: !/^(image|tags|bullets|table|record|secret)$/.test(field.as),
      align: NUMBERS.test(field.as) ? "right" as const : undefined,
      render(_: unknown, row: Fields) {
        const value = own(row, key);
        const isEvident = isEvidentBadge(field, value, header) || field.as === "image";
        return (
          <div
            className="card-cell"
            data-look={field.as}
            data-long={TEXTS.test(field.as) && `${value}`.length > LONG_TEXT ||
              undefined}
            data-role={role}
            data-label={isEvident ? undefined : header}
            data-row={tools?.buttons ? undefined : keys.get(row)}
          >
            <Cell
              view={field}
              holder={row}
              label={header}
              path=""
              inline
              {...{ value, props, depth }}
            />
          </div>
        );
      },
    };
  });
  const check = tools?.check && {
    key: "\0check",
    className: "card-check-cell",
    header: tools.check(rows, false),
    render: (_: unknown, row: Fields) => tools.check!([row], true),
  };
  // Paging follows the row with `data-row`. Leave it off a row that its own action may move.
  const buttonsOf = (row: Fields) => (
    <div
      className="card-table-buttons"
      data-row={tools!.wasActedOn?.(row) ? undefined : keys.get(row)}
    >
      {tools!.buttons!(row)}
    </div>
  );
  const isMatrix = !tools?.check && !tools?.buttons && !tools?.detail && data.length > MATRIX &&
    data.slice(1).every(({ align }) => align);
  const movable = isMatrix ? [] : movableColumns(view, shown, rows);
  const [box, crowding] = useCrowding(rows, 1 + movable.length);
  const buttonsGoBelow = crowding > 0 && !!tools?.buttons;
  const below = data.filter(({ key }) => movable.slice(0, Math.max(crowding - 1, 0)).includes(key));
  const beside = data.filter((column) => !below.includes(column));
  const detailOf = (row: Fields) => {
    const texts = below.filter(({ key }) => !isEmpty(own(row, key)));
    const detail = tools?.detail?.(row);
    return !texts.length && !buttonsGoBelow ? detail : (
      <>
        <div className="card-table-below">
          {texts.map(({ key, header, render }) => (
            <div key={key} className="card-table-text">
              <small>{header}</small>
              {render(undefined, row)}
            </div>
          ))}
          {buttonsGoBelow && buttonsOf(row)}
        </div>
        {detail}
      </>
    );
  };
  const buttons = tools?.buttons && !buttonsGoBelow && {
    key: "\0buttons",
    className: "card-buttons-cell",
    header: <span className="ggui-unseen">{t("Actions")}</span>,
    render: (_: unknown, row: Fields) => buttonsOf(row),
  };
  const columns = [...check ? [check] : [], ...beside, ...buttons ? [buttons] : []];
  const hasLongText = rows.some((row) =>
    shown.some((key) => typeof row[key] === "string" && row[key].length > LONG_TEXT)
  );
  return (
    <div
      className="card-table"
      ref={box}
      data-crowded={crowding > 0 || undefined}
      data-matrix={isMatrix || undefined}
      data-stacks={!isMatrix && columns.length + Number(hasLongText) > FIT_ON_A_PHONE ||
        !!tools?.buttons || undefined}
    >
      <Table
        columns={columns}
        data={rows}
        aria-label={label}
        rowKey={(row: Fields) => keys.get(row)!}
        renderDetail={detailOf}
        sortKey={sorting?.key}
        sortDirection={sorting?.direction}
        onSort={(key: string, direction: Sorting["direction"]) => onSort({ key, direction })}
      />
    </div>
  );
}

/**
 * How many steps, up to `most`, the table must take to fit. The first closes up its columns, and
 * each further one moves a column below its row. On a phone the rows are stacked instead.
 */
function useCrowding(rows: Fields[], most: number) {
  const [box, width] = useWidth<HTMLDivElement>();
  // The width that the table was seen to need before each step.
  const [needed, setNeeded] = useState<number[]>([]);
  const fitting = [...needed, 0].findIndex((one) => one <= width);
  const steps = width < PHONE_WIDTH ? 0 : Math.min(fitting, most);
  useLayoutEffect(() => {
    const { scrollWidth, clientWidth } = box.current!.firstElementChild!;
    if (width >= PHONE_WIDTH && scrollWidth > clientWidth && steps < most) {
      setNeeded([...needed.slice(0, steps), scrollWidth + 2]);
    }
  }, [width, rows, steps]);
  return [box, steps] as const;
}

/** The columns that can be read as well under their rows: the longest texts, and then the last. */
function movableColumns(view: ValueView, keys: string[], rows: Fields[]): string[] {
  const longest = (key: string) => Math.max(...rows.map((row) => `${own(row, key)}`.length));
  const others = keys.filter((key) => key !== view.title && key !== view.id);
  const texts = others
    .filter((key) => TEXTS.test(fieldView(view, key).as) && longest(key) > PHRASE)
    .sort((a, b) => longest(b) - longest(a))
    .slice(0, MOST_BELOW);
  const last = keys.length > MOST_COLUMNS ? [] : others.slice(LAST_BELOW).slice(-LAST_BELOW);
  return [...new Set([...texts, ...last.reverse()])];
}

function filledFields(row: Fields): string[] {
  return Object.keys(row).filter((key) => !isEmpty(row[key]));
}

/** The view's fields first, and only those that some row fills. */
function columnsOf(view: ValueView, filled: ReadonlyMap<string, number>): string[] {
  return [...new Set([...Object.keys(view.fields ?? {}), ...filled.keys()])]
    .filter((key) => key !== PARENT && key !== view.group)
    .filter((key) => filled.has(key) && fieldView(view, key).as !== "hidden");
}

/** An object or a long list is folded away, behind its name or its size. */
export function Cell(props: ValueProps) {
  const [open, setOpen] = useState(false);
  const { view, value } = props;
  const size = value && typeof value === "object" ? Object.keys(value).length : 0;
  if (!size || /^(tags|secret|file)$/.test(view.as) || view.as === "bullets" && size <= 3) {
    return <Value {...props} />;
  }
  const name = isObject(value) ? view.title && format(props) || t("Details") : undefined;
  const brief = size <= 3 && briefly(props);
  if (brief && brief.length <= 2 * LONG_TEXT) return <bdi>{brief}</bdi>;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{name ?? tn("{count} item", "{count} items", size)}</summary>
      {open && <Value {...props} />}
    </details>
  );
}

/** A small object or list on one line. Numbers keep their labels, as `Low 12, High 15` needs. */
function briefly(shown: Shown): string | undefined {
  const { view, value } = shown;
  if (Array.isArray(value)) {
    const parts = value.map((row) => isObject(row) && briefly({ ...shown, value: row }));
    return parts.every(Boolean) ? parts.join("; ") : undefined;
  }
  const holder = value as Fields;
  const keys = Object.keys(holder).filter((key) => fieldView(view, key).as !== "hidden");
  const isPlain = (key: string) => {
    const field = fieldView(view, key);
    return !/^(image|link|file)$/.test((field.item ?? field).as) &&
      [holder[key]].flat().every((one) => !one || typeof one !== "object");
  };
  if (keys.length > 3 || !keys.every(isPlain)) return;
  return keys.map((key) => {
    const field = fieldView(view, key);
    const text = format({ ...shown, view: field, value: holder[key], holder });
    const gap = Array.isArray(holder[key]) ? ": " : " ";
    const isEvident = typeof holder[key] === "string" ||
      /^(percent(age)?|pct)$/i.test(key) && field.unit;
    return isEvident || !text ? text : labelOf(field, key) + gap + text;
  }).filter(Boolean).join(", ");
}

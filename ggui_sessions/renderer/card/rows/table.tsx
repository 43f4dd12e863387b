// Draws one page of a list's rows as a sortable table, with each row's checkbox and buttons.

import { Select, Table } from "@ggui-ai/design";
import { useLayoutEffect, useMemo, useState } from "react";
import { useWidth } from "../../kit/width.ts";
import { t } from "../../language/mod.ts";
import type { ValueView } from "../../wire/views.ts";
import { type Fields, own } from "../schema/json.ts";
import { fieldView, isEmpty, labelOf } from "../values/format.ts";
import { fieldsOf, Section } from "../values/value.tsx";
import { Cell, isWrittenOut } from "./cell.tsx";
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
/** This many numbers or days are read down their columns too, so they scroll and stay a grid. */
const MATRIX = 5;
const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b/i;
const SMALL_OBJECT = 6;
const [CLOSE, PILE, BUTTONS] = ["\0close", "\0pile", "\0buttons"];
const NUMBERS = /^(number|money)$/;
const PHONE_WIDTH = 540; // As in table.css.
const STATUS = /^(status|state)$/i;
/** Stacked rows have no headings to sort by. More than this many get a menu for it. */
const FEW_ROWS = 5;
const TEXTS = /^(text|prose|document|code)$/;

export function RowTable({ list, rows, keys, label, sorting, onSort }: DrawingProps) {
  const { view, all, tools, props, depth } = list;
  const countFilled = useMemo(() => rowCounter(filledFields), []);
  const filled = columnsOf(view, countFilled(all));
  const shown = filled.filter((key) => !fieldView(view, key).compared);
  const status = shown.find((key) => STATUS.test(key) && fieldView(view, key).as === "badge");
  const data = shown.map((key) => {
    const field = fieldView(view, key);
    const header = labelOf(field, key);
    const role = key === view.title
      ? "name"
      : key === view.id
      ? "id"
      : key === status
      ? "status"
      : undefined;
    return {
      key,
      header,
      className: role && `card-${role}-cell`,
      sortable: !/^(image|tags|bullets|table|record|secret)$/.test(field.as),
      align: NUMBERS.test(field.as) ? "right" as const : undefined,
      render(_: unknown, row: Fields) {
        const value = own(row, key);
        const isEvident = role === "name"
          ? !/^[\d.]+$/.test(`${value}`)
          : role === "status" && typeof value === "string";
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
            {tools?.cell?.(row, key, header) ?? (
              <Cell
                view={field}
                holder={row}
                label={header}
                path=""
                inline
                {...{ value, props, depth }}
              />
            )}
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
  const cells = data.filter(({ key, align }) => align || WEEKDAY.test(key)).length;
  const hasLongText = rows.some((row) =>
    shown.some((key) => typeof row[key] === "string" && row[key].length > LONG_TEXT)
  );
  const isMatrix = !tools?.check && !tools?.buttons && !tools?.detail && cells >= MATRIX &&
    data.length > MATRIX && data.length - cells <= (hasLongText ? 1 : 2);
  // A column is too narrow for a list or a large object that is written out.
  const lists = shown.filter((key) =>
    shown.length > FIT_ON_A_PHONE &&
    rows.some((row) =>
      isWrittenOut({ ...list, view: fieldView(view, key), value: row[key] }) &&
      (Array.isArray(row[key]) || Object.keys(row[key]!).length > SMALL_OBJECT)
    )
  );
  const steps = isMatrix ? [CLOSE] : stepsToFit(view, shown, rows, !!tools?.buttons);
  const [box, crowding, isNarrow] = useCrowding(rows, steps.length);
  const moved = [...isNarrow ? [] : lists, ...steps.slice(0, crowding)];
  const buttonsGoBelow = moved.includes(BUTTONS);
  const below = data.filter(({ key }) => moved.includes(key));
  const beside = data.filter((column) => !below.includes(column));
  const detailOf = (row: Fields) => {
    const texts = below.filter(({ key }) => !isEmpty(own(row, key)));
    const detail = tools?.detail?.(row);
    const records = filled.length > shown.length &&
      fieldsOf({ ...list, value: row, path: "" }).filter(({ view }) => view.compared);
    return !texts.length && !buttonsGoBelow && !records ? detail : (
      <>
        {records && <Section parts={records} />}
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
    key: BUTTONS,
    className: "card-buttons-cell",
    header: <span className="ggui-unseen">{t("Actions")}</span>,
    render: (_: unknown, row: Fields) => buttonsOf(row),
  };
  const columns = [...check ? [check] : [], ...beside, ...buttons ? [buttons] : []];
  const stacks = !isMatrix && columns.length + Number(hasLongText) > FIT_ON_A_PHONE ||
    !!tools?.buttons || shown.some((key) => fieldView(view, key).as === "table");
  const orders = data.filter(({ sortable }) => sortable).flatMap(({ key, header: name }) => [
    { key, direction: "asc" as const, label: t("{name}, ascending", { name }) },
    { key, direction: "desc" as const, label: t("{name}, descending", { name }) },
  ]).map((order) => ({ ...order, value: order.direction + order.key }));
  return (
    <div
      className="card-table"
      ref={box}
      data-crowded={crowding > 0 || undefined}
      data-piled={moved.includes(PILE) || undefined}
      data-matrix={isMatrix || undefined}
      data-stacks={stacks || undefined}
    >
      {stacks && isNarrow && (view.group ? rows : all).length > FEW_ROWS && (
        <div className="card-sort" data-ggui-reading>
          <Select
            size="sm"
            aria-label={t("Sort {name}", { name: label })}
            placeholder={t("Sort by…")}
            options={orders}
            value={sorting && sorting.direction + sorting.key}
            onChange={(chosen: string) =>
              onSort(orders.find(({ value }) =>
                value === chosen
              ))}
          />
        </div>
      )}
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
 * How many steps, up to `most`, the table must take to fit. On a phone its rows are stacked instead.
 */
function useCrowding(rows: Fields[], most: number) {
  const [box, width] = useWidth<HTMLDivElement>();
  // The width that the table was seen to need before each step.
  const [needed, setNeeded] = useState<number[]>([]);
  const fitting = [...needed, 0].findIndex((one) => one <= width);
  const steps = width < PHONE_WIDTH ? 0 : Math.min(fitting, most);
  useLayoutEffect(() => {
    const { scrollWidth, clientWidth } = box.current!.lastElementChild!;
    if (width >= PHONE_WIDTH && scrollWidth > clientWidth && steps < most) {
      setNeeded([...needed.slice(0, steps), scrollWidth + 2]);
    }
  }, [width, rows, steps]);
  return [box, steps, width > 0 && width < PHONE_WIDTH] as const;
}

/**
 * What a table that is too wide does, in order. It closes up and piles up its buttons. Then its
 * longest texts, its buttons and its last columns go below their rows.
 */
function stepsToFit(view: ValueView, keys: string[], rows: Fields[], hasButtons: boolean) {
  const longest = (key: string) => Math.max(...rows.map((row) => `${own(row, key)}`.length));
  const others = keys.filter((key) => key !== view.title && key !== view.id);
  const texts = others
    .filter((key) => TEXTS.test(fieldView(view, key).as) && longest(key) > PHRASE)
    .sort((a, b) => longest(b) - longest(a))
    .slice(0, MOST_BELOW);
  const last = keys.length > MOST_COLUMNS ? [] : others.slice(LAST_BELOW).slice(-LAST_BELOW);
  return [
    ...new Set([CLOSE, ...hasButtons ? [PILE, ...texts, BUTTONS] : texts, ...last.reverse()]),
  ];
}

function filledFields(row: Fields): string[] {
  return Object.keys(row).filter((key) => !isEmpty(row[key]));
}

/** The view's fields first, and only those that some row fills. */
function columnsOf(view: ValueView, filled: ReadonlyMap<string, number>): string[] {
  const keys = [...new Set([...Object.keys(view.fields ?? {}), ...filled.keys()])]
    .filter((key) => key !== PARENT && key !== view.group && fieldView(view, key).as !== "hidden");
  const used = keys.filter((key) => filled.has(key));
  // A sheet that is yet to be filled in, such as a scorecard, would otherwise be one bare column.
  return used.length > 1 ? used : keys;
}

// Draws a list in whichever view it has, and adds what all views share: a filter, sorting and
// pages.

import { Input, Pagination } from "@ggui-ai/design";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { t } from "../../language/mod.ts";
import { groupedBy, textOf } from "../../views/lazy/fields.ts";
import type { RowsProps } from "../../views/types.ts";
import type { Fields } from "../schema/json.ts";
import { fieldView, format, labelOf } from "../values/format.ts";
import { Titled, type ValueProps } from "../values/value.tsx";
import { DRAWINGS } from "./drawings.tsx";
import { RowFacts } from "./facts.tsx";
import { type RowKeys, useRowKeys } from "./keys.ts";
import { rowsOf } from "./reshape.ts";
import { readAhead, rowsMatching } from "./searching.ts";
import { type OrderedRows, type Sorting, sortRows } from "./sorting.ts";
import "./rows.css";

/** What a card adds to a list. */
export interface RowTools extends Pick<RowsProps, "isPending" | "onChange" | "onPick" | "picked"> {
  /** The row whose form is open. It stays on the page, wherever a repaint moves it. */
  pinned?: Fields;
  reorder?: boolean;
  canChange?(row: Fields): boolean;
  /** Whether a move passes on a new value of this field of the row. */
  sends?(field: string): boolean;
  isTicked?(row: Fields): boolean;
  wasActedOn?(row: Fields): boolean;
  above?(matching: Fields[]): ReactNode;
  below?(matching: Fields[]): ReactNode;
  check?(rows: Fields[], single: boolean): ReactNode;
  /** A control to draw in place of a table's value. */
  cell?(row: Fields, field: string, label: string): ReactNode;
  buttons?(row: Fields): ReactNode;
  detail?(row: Fields): ReactNode;
}

export interface ListProps extends ValueProps {
  /** All the rows, if the card has changed them, and those of them that its filters let through. */
  all?: Fields[];
  rows?: Fields[];
  tools?: RowTools;
  /** No row may be out of sight, as each holds fields of a form. */
  unpaged?: boolean;
}

/** What a drawing is given: the props of a view, and the card's own for those that need more. */
export interface DrawingProps extends RowsProps {
  list: ListProps & { all: Fields[] };
  keys: RowKeys;
  sorting?: Sorting;
  onSort(sorting?: Sorting): void;
}

const FILTER_FROM = 50;
const READ_AHEAD_FROM = 2000;

export function Rows(list: ListProps) {
  const { view, label, tools, props } = list;
  const { Draw, showsEmpty, ...paging } = DRAWINGS[view.as];
  const all = useMemo(() => list.all ?? rowsOf(view, list.value, props), [
    list.all,
    list.value,
    view,
  ]);
  const usual = !list.unpaged && paging.pageSize || Infinity;
  // A few rows more are not worth a second page, least of all one that would split a group.
  const slack = view.group ? 4 : 1.5;
  const pageSize = all.length < slack * usual ? slack * usual : usual;
  const keys = useRowKeys(all, view.id);
  const shared = useMemo(() => sharedBy(all), [all]);
  const [sorting, setSorting] = useState<Sorting>();
  const [search, setSearch] = useState("");
  const found = useMemo(
    () => rowsMatching(list.rows ?? all, view, search, props),
    [list.rows, all, view, search],
  );
  const sorted = useMemo(
    () => sorting ? sortRows(found, view, sorting, props) : found,
    [found, view, sorting],
  );
  const hasFilter = all.length > FILTER_FROM && pageSize < Infinity;
  useEffect(() => {
    if (hasFilter && all.length > READ_AHEAD_FROM) return readAhead(all, view, props);
  }, [all, view]);

  const box = useRef<HTMLDivElement>(null);
  const { start, shown, turnTo } = usePage(all, sorted, keys, pageSize, () => {
    const focused = box.current?.querySelector(":is(tr, li):focus-within [data-row]");
    return tools?.pinned ? keys.get(tools.pinned) : focused?.getAttribute("data-row");
  });

  const drawing: DrawingProps = {
    ...tools,
    label,
    keys,
    sorting,
    list: { ...list, all },
    rows: shown,
    id: view.id,
    title: view.title,
    labelOf: (field) => labelOf(fieldView(view, field), field.split(".").at(-1)!),
    formatValue: (field, value) =>
      format({ view: fieldView(view, field), value, holder: shared, props }),
    renderRow: (row) => <RowFacts list={list} row={row} rowKey={keys.get(row)} />,
    onSort(next) {
      setSorting(next);
      turnTo(0);
    },
  };

  return (
    <div className="card-rows" ref={box}>
      {(hasFilter || search) && (
        <div data-ggui-reading>
          <Input
            type="search"
            size="sm"
            aria-label={t("Filter {name}", { name: label })}
            placeholder={t("Filter…")}
            value={search}
            onChange={(text: string) => {
              setSearch(text);
              turnTo(0);
            }}
          />
        </div>
      )}
      {tools?.above?.(found)}
      {view.group && view.as !== "gantt" && shown.length
        ? [...groupedBy(shown, (row) => headingOf(drawing, row, view.group!))].map((
          [name, rows],
        ) => (
          <Titled key={name} label={name || t("Other")} depth={list.depth}>
            <Draw {...drawing} rows={rows} label={name || label} />
          </Titled>
        ))
        : shown.length || showsEmpty
        ? <Draw {...drawing} />
        : <p className="card-empty">{all.length ? t("Nothing matches.") : t("Nothing here.")}</p>}
      {shown.length > 0 && shown.length < all.length && (
        <div className="card-pager">
          <span>
            {t("{first}–{last} of {total}", {
              first: start + 1,
              last: start + shown.length,
              total: sorted.length,
            })}
            {sorted.length < all.length &&
              ` ${t("({count} filtered out)", { count: all.length - sorted.length })}`}
          </span>
          {sorted.length > pageSize && (
            <Pagination
              aria-label={t("Pages of {name}", { name: label })}
              currentPage={start / pageSize + 1}
              totalPages={Math.ceil(sorted.length / pageSize)}
              onPageChange={(next: number) => turnTo((next - 1) * pageSize)}
            />
          )}
        </div>
      )}
      {tools?.below?.(found)}
    </div>
  );
}

/** Pages the rows. If new data moves the row that is in use to another page, turn to that page. */
function usePage(
  data: unknown,
  rows: OrderedRows,
  keys: RowKeys,
  size: number,
  keyInUse: () => string | null | undefined,
) {
  const [, redraw] = useState({});
  const held = useRef({ data, start: 0, keys: new Set<unknown>() }).current;
  const whole = useMemo(() => size === Infinity && rows.slice(0, size), [rows, size]);
  if (whole) return { start: 0, shown: whole, turnTo() {} };
  const startOfPageWith = (index: number) => Math.max(0, index - index % size);
  if (held.data !== data) {
    const key = keyInUse();
    const row = held.keys.has(key) && keys.find(key!);
    const index = row ? rows.indexOf(row) : -1;
    if (index >= 0) held.start = startOfPageWith(index);
    held.data = data;
  }
  held.start = Math.min(held.start, startOfPageWith(rows.length - 1));
  const shown = rows.slice(held.start, held.start + size);
  held.keys = new Set(shown.map((row) => keys.get(row)));
  const turnTo = (start: number) => {
    held.start = start;
    redraw({});
  };
  return { start: held.start, shown, turnTo };
}

/** A chart's axis can name a currency or a unit only if every row has the same one. */
function sharedBy(rows: Fields[]): Fields {
  const first = Object.entries(rows[0] ?? {});
  return Object.fromEntries(first.filter(([key, one]) => rows.every((row) => row[key] === one)));
}

/** A bare number says little as a heading, so it follows the name of its field. */
function headingOf(drawing: RowsProps, row: Fields, group: string): string {
  const text = textOf(drawing, row, group);
  return /^\d{1,3}$/.test(text) ? `${drawing.labelOf?.(group) ?? group} ${text}` : text;
}

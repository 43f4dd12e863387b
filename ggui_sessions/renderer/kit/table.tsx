// The design kit's table. The caller sorts and pages the rows. A wide table scrolls sideways.

import type { ComponentChildren } from "preact";
import { t } from "../language/mod.ts";
import { Glyph } from "./glyph.tsx";
import { classes, length, type Native } from "./styling.ts";
import { useWidth } from "./width.ts";
import "./table.css";

type Direction = "asc" | "desc";

export interface Column<Row> {
  key: string;
  header: ComponentChildren;
  width?: number | string;
  align?: "left" | "center" | "right" | "start" | "end";
  sortable?: boolean;
  className?: string;
  render?(value: unknown, row: Row, index: number): ComponentChildren;
}

interface Sorting {
  sortKey?: string;
  sortDirection?: Direction;
  onSort?(key: string, direction: Direction): void;
}

type TableProps<Row> = Native<
  "table",
  Sorting & {
    columns: Column<Row>[];
    data: readonly Row[];
    /** With it, a row keeps its focus and half-typed text when rows are inserted above it. */
    rowKey?(row: Row, index: number): string | number;
    /** What it returns is shown under the row, across the table's visible width. */
    renderDetail?(row: Row, index: number): ComponentChildren;
    striped?: boolean;
    compact?: boolean;
    caption?: ComponentChildren;
  }
>;

export function Table<Row>(props: TableProps<Row>) {
  const { columns, data, rowKey, renderDetail, sortKey, sortDirection, onSort, ...more } = props;
  const { striped, compact, caption, className, style, ...rest } = more;
  const [frame, room] = useWidth<HTMLDivElement>();
  const [table, width] = useWidth<HTMLTableElement>();
  const name = props["aria-label"] ?? (typeof caption === "string" ? caption : t("Table"));
  const scrolling = {
    role: "group",
    tabIndex: 0,
    "aria-label": t("{name}, scrolls sideways", { name }),
  } as const;
  return (
    <div
      ref={frame}
      class={classes("ggui-table", striped && "ggui-striped", compact && "ggui-compact", className)}
      style={{ "--room": `${room}px`, "--count": `${columns.length}`, ...style }}
      {...width > room && scrolling}
    >
      <table {...rest} ref={table}>
        {caption && <caption dir="auto">{caption}</caption>}
        <thead>
          <tr>
            {columns.map((column) => (
              <Header key={column.key} column={column} {...{ sortKey, sortDirection, onSort }} />
            ))}
          </tr>
        </thead>
        <tbody>
          {data.map((row, index) => (
            <BodyRow
              key={rowKey?.(row, index) ?? index}
              {...{ columns, row, index, renderDetail }}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Header<Row>(props: Sorting & { column: Column<Row> }) {
  const { column: { key, header, width, align, sortable }, sortDirection = "asc", onSort } = props;
  const sorted = props.sortKey === key ? sortDirection : undefined;
  return (
    <th
      scope="col"
      class={props.column.className}
      data-align={align}
      style={{ width: length(width) }}
      aria-sort={sorted && (sorted === "asc" ? "ascending" : "descending")}
    >
      {sortable && onSort
        ? (
          <button type="button" onClick={() => onSort(key, sorted === "asc" ? "desc" : "asc")}>
            <bdi>{header}</bdi>
            <span aria-hidden="true">
              <Glyph name={sorted ? (sorted === "asc" ? "up" : "down") : "unsorted"} />
            </span>
          </button>
        )
        : <div>{header}</div>}
    </th>
  );
}

type BodyRowProps<Row> = Pick<TableProps<Row>, "columns" | "renderDetail"> & {
  row: Row;
  index: number;
};

function BodyRow<Row>({ columns, row, index, renderDetail }: BodyRowProps<Row>) {
  const detail = renderDetail?.(row, index);
  return (
    <>
      <tr>
        {columns.map(({ key, align, className, render }) => {
          const value = (row as Record<string, unknown> | null)?.[key];
          return (
            <td key={key} class={className} data-align={align}>
              <div>{render ? render(value, row, index) : <bdi>{asText(value)}</bdi>}</div>
            </td>
          );
        })}
      </tr>
      {detail && (
        <tr class="ggui-table-detail">
          <td colSpan={columns.length}>
            <div>{detail}</div>
          </td>
        </tr>
      )}
    </>
  );
}

function asText(value: unknown): string {
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

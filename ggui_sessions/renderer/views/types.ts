// The props of the components that draw rows (board, calendar and so on). They make no guesses: the
// caller names the field for every role.

import type { ReactNode } from "react";
import type { ValueView } from "../wire/views.ts";

/** A value may be null, missing, of the wrong type, or a bigint. */
export type Row = Record<string, unknown>;

export interface RowsProps {
  /** The view's accessible name. */
  label: string;
  rows: Row[];
  /** The field that identifies a row. Its values may be absent or repeated. */
  id?: string;
  /** The field that names a row. */
  title?: string;
  /** What goes under a row's title, such as its other fields and its buttons. */
  renderRow?(row: Row): ReactNode;
  /** A value as local text, with its currency or unit. */
  formatValue?(field: string, value: unknown): string;
  labelOf?(field: string): string;
  /** Whether the row has a change that the agent has not answered yet. */
  isPending?(row: Row): boolean;
  /** A row was moved. Without this, nothing can be moved. */
  onChange?(row: Row, changes: Row, index?: number): void;
  /** An empty slot or point was picked. Without this, nothing can be picked. */
  onPick?(values: Row): void;
  /** The values that were last picked, to show as a selection. */
  picked?: Row;
  /** The built-in card's whole list, of which `rows` may be a part, and how its fields look. */
  list?: { all: Row[]; view: ValueView; tools?: { buttons?: unknown } };
}

/** The fields that place a row in time. */
export interface TimeRoles {
  start: string;
  end?: string;
  /** The field that holds the date, if the other two hold times such as `14:30`. */
  day?: string;
  /** The field that says how long an event with no end is: a number, `PT45M` or `1 h 30 min`. */
  duration?: string;
  /** The unit of such a number. By default it is minutes, or days for an event with no time. */
  durationUnit?: string;
}

/** A move calls `onChange(row, {[column]: value}, index)`, with the index in the target column. */
export interface BoardProps extends RowsProps {
  column: string;
  columns: { value: unknown; label: string }[];
  /** Whether a card can be moved within its column. */
  reorder?: boolean;
}

/**
 * A move calls `onChange(row, {[start]: …, [end]: …})`, with times in the form that the row had.
 * `onPick({start, end})` gives ISO text with the person's offset, or dates for whole days. A pick in
 * a day's column also has that column's `category`.
 */
export interface CalendarProps extends RowsProps, TimeRoles {
  range?: "day" | "week" | "month";
  /** Lists up to 40 events under the grid at every width, with all their facts and buttons. */
  agenda?: boolean;
  /** The field that colours events. In a day, each of its values gets a column. */
  category?: string;
  /** Dropping an event in another column changes its category too. */
  movesCategory?: boolean;
  /** Whether the row shows a form or a message. A moved event that does is opened. */
  hasDetail?(row: Row): boolean;
  /** A slot is struck out if this field holds one of the values in `taken`. */
  availability?: string;
  taken?: unknown[];
}

export interface GanttProps extends RowsProps, TimeRoles {
  /** The field that puts rows under headings, and in lanes if their bars are long enough. */
  group?: string;
  /** The field that says how much is done, out of `progressMax`, which is 100 by default. */
  progress?: string;
  progressMax?: number;
}

export interface SeatsProps extends RowsProps {
  /** The field that names a seat's row. */
  row: string;
  /** The field that is written on the seat, such as its number in the row. */
  place?: string;
  /** The field that holds a seat's price, which is listed under the plan. */
  price?: string;
  /** Fields that are written under a place's name, such as how many a table seats and who has it. */
  size?: string;
  text?: string;
  note?: string;
  /** A seat is taken if this field holds one of the values in `taken`. */
  status?: string;
  taken?: unknown[];
}

/**
 * Each row is one cell, at its `row` and `column`. If `column` holds a list or an object, each row
 * is a whole line: the columns to tick, a number for each column, or a value by each column's name.
 */
export interface GridProps extends RowsProps {
  row: string;
  column: string;
  value?: string;
  /** The columns, in order. Any others that the rows name come after them. */
  columns?: unknown[];
}

/** Its rows have `x` and `y`, from the top left corner, and so does what `onPick` gives. */
export interface PictureProps extends RowsProps {
  src: string;
  /** The `x` of the right edge, and the `y` of the bottom edge. */
  width: number;
  height: number;
  /** Whether a picked point is rounded to whole numbers. */
  whole?: boolean;
}

/** A move calls `onChange(row, {[lat]: n, [lng]: n})`, and a pick `onPick({lat, lng})`. */
export interface MapViewProps extends RowsProps {
  /** The field that holds `success`, `warning` or `error`, which colours a marker. */
  tone?: string;
  /** The field that names a row's list, on a map of several. Each has its own shape of marker. */
  group?: string;
  /** The field that marks a row as shown elsewhere. It is not listed, and its marker names its group. */
  landmark?: string;
  /** A field's name, or a dotted path such as `location.lat` or `coordinates.1`. */
  lat: string;
  lng: string;
}

/** Each row has either a unified diff or two texts. Its `title` is the file's path. */
export interface DiffProps extends RowsProps {
  patch?: string;
  before?: string;
  after?: string;
  /** A line's number was pressed. Without this, no line can be picked. */
  onPickLine?(row: Row, line: PickedLine): void;
  /** Whether a line that was removed can be picked too, by its old number. */
  picksOldLines?: boolean;
  /** What goes under a line, such as the form for a comment on it. */
  renderLine?(row: Row, line: PickedLine): ReactNode;
}

export interface PickedLine {
  /** The file's path, if the patch or the row names one. */
  path?: string;
  line: number;
  side: "old" | "new";
}

export interface ChartProps extends RowsProps {
  kind: "bar" | "line" | "area" | "stacked" | "scatter" | "pie";
  x: string;
  y: string[];
  /** A field whose values split the rows into series. */
  series?: string;
  /** The built-in card's list. Its `limits` give the label of each prop that is drawn as a line. */
  list?: RowsProps["list"] & { props?: Row };
}

export interface CodeProps {
  text: string;
  /** A language's name or a file's extension. */
  language?: string;
}

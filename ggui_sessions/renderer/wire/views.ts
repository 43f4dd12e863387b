// The types of a view: the server's description of how to draw each prop, action, context slot and
// stream of a card. It is made in `protocol/views/`.

import type { Schema } from "./types.ts";

export type Tone = "info" | "success" | "warning" | "error";

/** How one value is shown. Which of the options apply depends on `as`. */
export interface ValueView {
  as: string;
  label?: string;
  fields?: Record<string, ValueView>;
  item?: ValueView;
  /** Whether a list of numbers is also drawn as a small line. */
  line?: boolean;
  /** An object is drawn side by side with the others beside it that say so too. */
  compared?: boolean;

  unit?: string;
  /** The field beside this one that holds its unit. */
  unitFrom?: string;
  currency?: string;
  currencyFrom?: string;
  /** The amount is given in hundredths of its currency. */
  cents?: boolean;
  decimals?: number;
  /** Zeros are added up to this many decimals, and no digit is dropped. */
  minDecimals?: number;
  /** A fraction is written as a percentage. */
  percent?: boolean;
  signed?: boolean;
  /** A channel's number is drawn on a bar from its schema's minimum to its maximum. */
  gauge?: boolean;
  /** A date also says how long is left, during its last day. */
  countdown?: boolean;
  /** A time today has no date, and one within a week has its weekday in place of its year. */
  brief?: boolean;
  /** Bytes and seconds are written in larger units, such as MB and minutes. */
  scaled?: boolean;
  /** The field beside this one that holds its target, such as a `goal`. */
  of?: string;
  ofLabel?: string;
  /** Which values are marked as bad news. */
  warn?: "any" | "positive" | "negative";
  /** The field beside this one, or the prop, beyond which it is marked. */
  warnAbove?: string;
  warnBelow?: string;
  max?: number;
  language?: string;
  tone?: Tone;
  options?: unknown[];
  labels?: Record<string, string>;
  tones?: Record<string, Tone | "neutral">;
  /** For a `lookup`, the list in which an id has its name. */
  in?: string;

  // How a value is read as rows: see `card/rows/reshape.ts`.
  entries?: boolean;
  header?: string;
  names?: string;
  within?: string;
  children?: string;
  against?: string;

  // The fields that play a role in a view of rows.
  id?: string;
  title?: string;
  text?: string;
  image?: string;
  link?: string;
  value?: string;
  change?: string;
  trend?: string;
  column?: string;
  group?: string;
  parent?: string;
  branches?: string[];
  path?: string;
  done?: string;
  author?: string;
  mine?: string;
  time?: string;
  status?: string;
  start?: string;
  end?: string;
  duration?: string;
  availability?: string;
  category?: string;
  taken?: unknown[];
  progress?: string;
  row?: string;
  place?: string;
  day?: string;
  lat?: string;
  lng?: string;
  patch?: string;
  before?: string;
  after?: string;
  x?: string;
  y?: string[];
  series?: string;
  /** The props that a chart draws as lines, with their labels. */
  limits?: Record<string, string>;

  columns?: { value: unknown; label: string }[];
  me?: unknown[];
  switches?: boolean;
  counts?: string;
  /** Whether a checklist's own boxes select the rows for its actions. */
  selects?: boolean;
  /** The prop that holds the current step. */
  current?: string;
  /** The prop that lists a grid's columns. */
  across?: string;
  /** The list is drawn inside the open form, as an order or with its entries on its rows. */
  inForm?: boolean;
  range?: "day" | "week" | "month";
  kind?: "bar" | "line" | "area" | "stacked" | "scatter" | "pie";
  /** The prop that this one is drawn on, or that a channel's items land in. */
  into?: string;
}

/** Choices come from a list, such as `props.people` or `row.sizes`. */
export interface Choices {
  choices?: string;
  /** If `choices` names one object, such as `row`, the fields of it that each hold a choice. */
  among?: string[];
  /** The field of that list's rows that holds the choices themselves, or more of them. */
  within?: string;
  children?: string;
  id?: string;
  title?: string;
  /** Whether a value that is not listed may be typed. */
  other?: boolean;
}

/** Sources are written as `row.id`, `props.order.id`, `pick.lat`, `now` and so on. */
export interface FieldView extends Choices {
  from?: string;
  value?: unknown;
  initial?: string;
}

export interface ActionView {
  as:
    | "button"
    | "form"
    | "steps"
    | "search"
    | "refresh"
    | "composer"
    | "row"
    | "selection"
    | "change"
    | "pick"
    | "line"
    | "hidden";
  on?: string;
  label?: string;
  help?: string;
  tone?: "danger" | "quiet";
  /** Whether a selection can be sent with no row checked. */
  optional?: boolean;
  /** Whether the form stays filled after it was sent. */
  keep?: boolean;
  /** For a tick that goes one way only. */
  to?: boolean;
  /** For some fields of the rows, the values that leave a row out of this action. */
  unless?: Record<string, unknown[]>;
  /** For a pick on a picture. `source` and `marks` are the props that hold it and its pins. */
  picture?: { source: string; marks?: string; label: string; width: number; height: number };
  /** For a diff's line, what `pick.side` is on each side. Without it, only new lines are picked. */
  sides?: { old: unknown; new: unknown };
  /** A composer's field for the message. */
  text?: string;
  fields?: Record<string, FieldView>;
  /** In place of the contract's schema. */
  form?: Schema;
  steps?: { title: string; fields: string[] }[];
  /** Further ways to send the same action. */
  also?: ActionView[];
}

export interface SlotView extends Choices {
  as: "control" | "filter" | "sort" | "search" | "selection" | "field" | "hidden";
  label?: string;
  on?: string;
  action?: string;
  field?: string;
  /** For a filter, the field's value that each choice stands for. */
  values?: Record<string, unknown>;
  /** A switch in this position keeps `only` the rows with these values, or those `without` them. */
  when?: boolean;
  only?: unknown[];
  without?: unknown[];
  limit?: "min" | "max";
  orders?: Record<string, { key: string; direction: "asc" | "desc" }>;
  /** The props that each choice shows, as a tab does. */
  shows?: Record<string, string[]>;
  form?: Schema;
}

export interface StreamView extends ValueView {
  /** The item's field that holds the `id` of its row, or of the message that it is a piece of. */
  key?: string;
  /** The item's fields that hold the row, and what happened to it. */
  row?: string;
  verb?: string;
  /** Where in the row an item's field goes, if not under its own name. */
  paths?: Record<string, string>;
  /** At each repaint of the prop: the last item's number, and how many rows it had until then. */
  repaints?: [seq: number, length: number][];
}

export interface View {
  /** The props whose values it holds. Only the server reads this, to know when it is outdated. */
  copies?: string[];
  title?: string;
  wide?: boolean;
  /** Whether its type is larger than usual. */
  large?: boolean;
  props?: Record<string, ValueView>;
  actions?: Record<string, ActionView>;
  context?: Record<string, SlotView>;
  streams?: Record<string, StreamView>;
}

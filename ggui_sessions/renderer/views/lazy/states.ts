// Finds the status of a view's rows, and gives each status a colour of its own.

import { fieldView } from "../../card/values/format.ts";
import { statusTone, toneOf } from "../../card/values/vocabulary.ts";
import type { Tone } from "../../wire/views.ts";
import type { Row, RowsProps } from "../types.ts";
import { groupedBy, labelOf, textOf, valueOf } from "./fields.ts";
import "./states.css";

const STATUS = /(status|state)$/i;
/** These could not be taken for a tone. */
const SPARE_COLOURS = ["info", "pink", "primary", "teal", "grey"];

/** The fields that the card shows of its rows. A custom card does not say. */
export function shownFields({ list }: RowsProps): string[] {
  return Object.entries(list?.view.fields ?? {}).flatMap(([key, { as }]) =>
    as === "hidden" ? [] : key
  );
}

export const isStatus = (field?: string) => STATUS.test(field ?? "");

/** "Yes" says nothing without the name of its field. */
export function stateText(props: RowsProps, row: Row, field?: string): string {
  const text = textOf(props, row, field);
  return typeof valueOf(row, field) === "boolean" ? `${labelOf(props, field!)}: ${text}` : text;
}

export function toneIn({ list }: RowsProps, row: Row, field: string): Tone | undefined {
  const value = valueOf(row, field);
  return list ? statusTone(fieldView(list.view, field), value) : toneOf(value);
}

/** A colour for each state of a field, by its text. No two share one while there are others. */
export function coloursOf(
  props: RowsProps,
  field: string,
  wanted: (row: Row) => string | undefined = (row) => toneIn(props, row, field),
): Map<string, string> {
  const states = groupedBy(props.list?.all ?? props.rows, (row) => stateText(props, row, field));
  states.delete("");
  const spare = SPARE_COLOURS.filter((one) =>
    ![...states.values()].some(([row]) => wanted(row) === one)
  );
  const colours = new Map<string, string>();
  for (const [text, [row]] of [...states].sort(([, a], [, b]) => b.length - a.length)) {
    const own = wanted(row);
    const isFree = own && ![...colours.values()].includes(own);
    colours.set(text, isFree ? own : spare.shift() ?? own ?? "grey");
  }
  return colours;
}

export interface Remark {
  text: string;
  /** It is set if the row needs attention. */
  tone?: "warning" | "error";
}

/** What sets a row apart: a badge that warns, or else a status that is not the usual one. */
export function remarksOn(props: RowsProps, group?: string): (row: Row) => Remark | undefined {
  const fields = shownFields(props)
    .filter((field) => field !== props.title && (field !== group || isStatus(field)));
  const status = fields.find(isStatus);
  const rows = props.list?.all ?? props.rows;
  const [usual, next] = [...groupedBy(rows, (row) => stateText(props, row, status))]
    .sort(([, a], [, b]) => b.length - a.length);
  const unsaid = usual?.[1].length > (next?.[1].length ?? 0) ? usual[0] : "";
  return (row) => {
    for (const tone of ["error", "warning"] as const) {
      const field = fields.find((field) => toneIn(props, row, field) === tone);
      if (!field) continue;
      const [label, text] = [labelOf(props, field), textOf(props, row, field)];
      if (valueOf(row, field) === true) return { text: label, tone };
      return { text: isStatus(field) ? text : `${label}: ${text}`, tone };
    }
    const text = stateText(props, row, status);
    return text && text !== unsaid ? { text } : undefined;
  };
}

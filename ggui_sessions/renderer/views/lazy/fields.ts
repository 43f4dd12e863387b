// Reads the fields of rows whose values may be missing or of any type.

import { t } from "../../language/mod.ts";
import type { Row, RowsProps } from "../types.ts";

/** A field by its name, or else by a dotted path such as `location.lat`. */
export function valueOf(row: Row, field?: string): unknown {
  if (field === undefined) return undefined;
  return own(row, field) ?? `${field}`.split(".").reduce(own, row);
}

function own(from: unknown, key: string): unknown {
  return from && typeof from === "object" && Object.hasOwn(from, key)
    ? (from as Row)[key]
    : undefined;
}

export function plainText(value: unknown): string {
  if (typeof value !== "object") return String(value ?? "");
  return value ? JSON.stringify(value, (_, one) => typeof one === "bigint" ? `${one}` : one) : "";
}

/** A field as a person reads it. It is empty if the row has no value there. */
export function textOf({ formatValue }: RowsProps, row: Row, field?: string): string {
  const value = valueOf(row, field) ?? "";
  return value !== "" && formatValue ? formatValue(field!, value) : plainText(value);
}

export function labelOf(props: RowsProps, field: string): string {
  return props.labelOf?.(field) ?? field;
}

/** Decimal text counts as a number. Anything else that is no finite number gives `undefined`. */
export function numberOf(value: unknown): number | undefined {
  const numeric = typeof value === "string"
    ? /^\s*[-+]?\.?\d[\d.]*(e[-+]?\d+)?\s*$/i.test(value)
    : typeof value === "number" || typeof value === "bigint";
  return numeric && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

export interface Entry {
  row: Row;
  /** Unique among the rows, and the same after a repaint as far as the rows allow. */
  key: string;
}

export function entriesOf({ rows, id, title }: RowsProps): Entry[] {
  const unique = numberRepeats();
  return (rows ?? []).map((row) => ({
    row,
    key: unique(plainText(valueOf(row, id) ?? valueOf(row, title))),
  }));
}

/** Returns a function that makes texts unique, by counting how often it has seen each. */
export function numberRepeats(): (text: string) => string {
  const seen = new Map<string, number>();
  return (text) => `${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)}:${text}`;
}

/** What to call a row where it must have a name, such as on a button. */
export function nameOf(props: RowsProps, row: Row): string {
  return textOf(props, row, props.title) || textOf(props, row, props.id) || t("Untitled");
}

/** The items under each name, in the order in which the names first come. */
export function groupedBy<Item>(items: Item[], name: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = name(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}

/** Whether a row's state is one of these, so that `Sold_out` is `sold out`. */
export function isAmong(states: unknown[], value: unknown): boolean {
  const spelt = (one: unknown) => plainText(one).toLowerCase().replaceAll("_", " ");
  return states.map(spelt).includes(spelt(value));
}

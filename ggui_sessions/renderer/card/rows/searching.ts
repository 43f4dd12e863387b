// Finds the rows of a list that match the text in its filter box.

import type { ValueView } from "../../wire/views.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import type { Fields } from "../schema/json.ts";
import { fieldView, format } from "../values/format.ts";
import { rowMapper } from "./incremental.ts";
import { PARENT } from "./reshape.ts";

/** Reading ahead gives way to the person this often. */
const SLICE_MS = 6;

interface Reader {
  lookups: unknown[];
  textOf(row: Fields): string;
  last?: { search: string; match(rows: Fields[]): boolean[] };
}

/** A row that a repaint leaves alone keeps its text, unless a list that it looks up has changed. */
const readers = new WeakMap<ValueView, Reader>();

/** A word may match a value as it is shown, such as `$1,010.50`, or as it was given. */
export function rowsMatching(rows: Fields[], view: ValueView, search: string, props?: Fields) {
  const words = folded(search).split(/\s+/).filter(Boolean);
  if (!words.length) return rows;
  const reader = readerOf(view, props);
  if (reader.last?.search !== search) {
    const match = rowMapper((row) => {
      const text = reader.textOf(row);
      return words.every((word) => text.includes(word));
    });
    reader.last = { search, match };
  }
  const matches = reader.last.match(rows);
  return rows.filter((_, at) => matches[at]);
}

/**
 * Formats the rows in short tasks, so that the first key of a search does not have to. Returns the
 * function that stops it.
 */
export function readAhead(rows: Fields[], view: ValueView, props?: Fields): () => void {
  const { textOf } = readerOf(view, props);
  let at = 0;
  const readSome = () => {
    const until = performance.now() + SLICE_MS;
    while (at < rows.length && (at % 50 || performance.now() < until)) textOf(rows[at++]);
    if (at < rows.length) timer = setTimeout(readSome);
  };
  let timer = setTimeout(readSome, 100);
  return () => clearTimeout(timer);
}

function readerOf(view: ValueView, props: Fields = {}): Reader {
  const lookups = lookupsIn(view).map((path) => valueOf(props, path));
  if (!readers.get(view)?.lookups.every((list, at) => list === lookups[at])) {
    const texts = new WeakMap<Fields, string>();
    const textOf = (row: Fields) =>
      texts.get(row) ?? texts.set(row, searchText(row, view, props)).get(row)!;
    readers.set(view, { lookups, textOf });
  }
  return readers.get(view)!;
}

function lookupsIn({ in: list, item, fields = {} }: ValueView): string[] {
  const inner = [...item ? [item] : [], ...Object.values(fields)].flatMap(lookupsIn);
  return list ? [list, ...inner] : inner;
}

function searchText(row: Fields, view: ValueView, props: Fields): string {
  const parts = [];
  for (const [key, value] of Object.entries(row)) {
    const field = fieldView(view, key);
    if (key === PARENT || /^(secret|image|file)$/.test(field.as)) continue;
    const shown = format({ view: field, value, holder: row, props });
    parts.push(
      typeof value === "object" || value === shown ? shown : `${shown} ${plainText(value)}`,
    );
  }
  return folded(parts.join(" "));
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

// Applies a merge or a change of rows to props, as the server does in `protocol/changes.py`. What
// it does not touch stays the same object, so that it need not be drawn or formatted again.

import { type Fields, isObject, own } from "../card/schema/json.ts";
import { jsonText } from "./json.ts";

interface RowsChange {
  kind: "rows";
  prop: string;
  key: string;
  upsert: Fields[];
  /** Keys, or rows that have them. */
  remove: unknown[];
}

export type PropsChange = { kind: "merge"; patch: Fields } | RowsChange;

export function applyChange(props: Fields, change: PropsChange): Fields {
  if (change.kind === "merge") return mergePatch(props, change.patch) as Fields;
  const before = (own(props, change.prop) ?? []) as Fields[];
  const rows = changedRows(before, change);
  return rows.length || before.length ? { ...props, [change.prop]: rows } : props;
}

/** RFC 7396. */
function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

function changedRows(before: Fields[], { key, upsert, remove }: RowsChange): Fields[] {
  const removed = new Set(remove.map((item) => nameOf(isObject(item) ? item[key] : item)));
  const rows = removed.size ? before.filter((row) => !removed.has(nameOf(row[key]))) : [...before];
  const places = new Map<unknown, number | undefined>(
    upsert.map((sent) => [nameOf(sent[key]), undefined]),
  );
  rows.forEach((row, at) => {
    const name = nameOf(row[key]);
    if (places.has(name)) places.set(name, at);
  });
  for (const sent of upsert) {
    const name = nameOf(sent[key]);
    const at = places.get(name) ?? rows.length;
    places.set(name, at);
    rows[at] = mergePatch(rows[at], { ...sent, [key]: (rows[at] ?? sent)[key] }) as Fields;
  }
  return rows;
}

/** Keys are compared as text, so 7 and "7" are one row. Writing 50,000 numbers as text is slow. */
function nameOf(key: unknown): string | number {
  if (Number.isSafeInteger(key)) return key as number;
  const whole = Number.isInteger(key) ? BigInt(key as number) : key;
  const text = typeof whole === "object" ? jsonText(whole) : String(whole);
  return Number.isSafeInteger(+text) && `${+text}` === text ? +text : text;
}

// Converts a prop's value to the rows that a list view draws, and copies values with changes. The
// server converts rows in the same way in `protocol/views/rows.py`. Change both together.

import type { ValueView } from "../../wire/views.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { type Fields, isObject, own } from "../schema/json.ts";

export const PARENT = "$parent";

/** Objects are rows as they are. A bare value becomes the row `{name, value}`. */
export function rowsOf(view: Partial<ValueView>, given: unknown, props: Fields = {}): Fields[] {
  const [header, names] = [view.header, view.names].map((path) => listOf(valueOf(props, path)));
  const value = isObject(given) && view.entries
    ? Object.entries(given).flatMap(([name, value]) => value === names ? [] : { name, value })
    : given;
  const asRow = (item: unknown, at: number): Fields => {
    if (isObject(item)) return item;
    if (!Array.isArray(item) || !header.length) return { name: names[at] ?? at + 1, value: item };
    return Object.fromEntries(header.map((name, column) => [name, item[column]]));
  };
  const rows = (Array.isArray(value) ? value : (value ?? "") === "" ? [] : [value]).map(asRow);
  if (view.against) return rows.map((row) => ({ ...row, before: valueOf(props, view.against) }));
  const { children } = view;
  const withDescendants = (row: Fields): Fields[] => {
    const { [children!]: _, ...alone } = row;
    const inner = listOf(own(row, children!)).map(asRow);
    return [alone, ...inner.flatMap((one) => withDescendants({ ...one, [PARENT]: alone }))];
  };
  if (children) return rows.flatMap(withDescendants);
  if (!view.within) return rows;
  return rows.flatMap((outer) =>
    listOf(own(outer, view.within!)).map(asRow).map((row) => ({ ...row, [PARENT]: outer }))
  );
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A copy with new values at dotted paths. */
export function withChanges<Whole>(whole: Whole, changes: Fields): Whole {
  const put = (outer: unknown, path: string, value: unknown): unknown => {
    const isPlainKey = isObject(outer) && Object.hasOwn(outer, path);
    const [key, ...rest] = isPlainKey ? [path] : path.split(".");
    const inner = rest.length ? put(valueOf(outer as Fields, key), rest.join("."), value) : value;
    return Array.isArray(outer)
      ? Object.assign([...outer], { [key]: inner })
      : { ...isObject(outer) && outer, [key]: inner };
  };
  return Object.entries(changes)
    .reduce<unknown>((changed, [path, value]) => put(changed, path, value), whole) as Whole;
}

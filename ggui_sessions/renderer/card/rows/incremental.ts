// Keeps what was worked out from a long list, so that a repaint costs only the rows that it changed.
// A row is unchanged if it is the same object, at the same distance from the start or the end.

import type { Fields } from "../schema/json.ts";

/** Returns a function that maps a list, and calls `compute` only for rows that the last one lacked. */
export function rowMapper<Result>(compute: (row: Fields) => Result): (rows: Fields[]) => Result[] {
  let before: Fields[] = [];
  let results: Result[] = [];
  return (rows) => {
    results = rows.map((row, at) => {
      const was = placeIn(before, rows, at);
      return was < 0 ? compute(row) : results[was];
    });
    before = rows;
    return results;
  };
}

export type RowCounter = (rows: Fields[]) => ReadonlyMap<string, number>;

/** Returns a function that counts the rows which have each name. Its next call changes the result. */
export function rowCounter(namesOf: (row: Fields) => string[]): RowCounter {
  const counts = new Map<string, number>();
  let before: Fields[] = [];
  const add = (row: Fields, by: number) => {
    for (const name of namesOf(row)) {
      const count = (counts.get(name) ?? 0) + by;
      if (count) counts.set(name, count);
      else counts.delete(name);
    }
  };
  return (rows) => {
    if (rows === before) return counts;
    const gone = onlyIn(before, rows);
    if (gone.length === before.length) counts.clear();
    else for (const row of gone) add(row, -1);
    for (const row of onlyIn(rows, before)) add(row, 1);
    before = rows;
    return counts;
  };
}

function onlyIn(rows: Fields[], other: Fields[]): Fields[] {
  return rows.filter((_, at) => placeIn(other, rows, at) < 0);
}

/** Where `other` has `rows[at]`, or -1. */
function placeIn(other: Fields[], rows: Fields[], at: number): number {
  if (other[at] === rows[at]) return at;
  const fromEnd = at + other.length - rows.length;
  return fromEnd >= 0 && other[fromEnd] === rows[at] ? fromEnd : -1;
}

import assert from "node:assert/strict";
import { test } from "node:test";
import type { ValueView } from "../../wire/views.ts";
import { rowsMatching } from "./searching.ts";
import { sortRows } from "./sorting.ts";

const viewOf = (cell: ValueView): ValueView => ({ as: "text", fields: { cell } });
const rowsOf = (values: unknown[]): Record<string, unknown>[] => values.map((cell) => ({ cell }));

function sorted(view: ValueView, values: unknown[], direction: "asc" | "desc" = "asc") {
  return sortRows(rowsOf(values), viewOf(view), { key: "cell", direction }).slice(0, Infinity).map((
    { cell },
  ) => cell);
}

function matching(view: ValueView, values: unknown[], search: string) {
  return rowsMatching(rowsOf(values), viewOf(view), search).map(({ cell }) => cell);
}

test("a column sorts by what its values mean", () => {
  assert.deepEqual(sorted({ as: "money" }, ["10.5", "10.25", "9.00"]), ["9.00", "10.25", "10.5"]);
  assert.deepEqual(sorted({ as: "text" }, ["Row 10", "Row 9"]), ["Row 9", "Row 10"]);
  const priority: ValueView = { as: "badge", options: ["urgent", "low"] };
  assert.deepEqual(sorted(priority, ["low", "urgent"]), ["urgent", "low"]);
});

test("empty cells come last in both directions", () => {
  assert.deepEqual(sorted({ as: "number" }, [null, 2, 0]), [0, 2, null]);
  assert.deepEqual(sorted({ as: "number" }, [null, 0, 2], "desc"), [2, 0, null]);
});

test("each page of a long sorted list is that part of the whole order", () => {
  const rows = rowsOf(Array.from({ length: 2000 }, (_, at) => at % 9 ? at * 7919 % 300 : null));
  const whole = rows.toSorted((a, b) => Number(b.cell ?? -1) - Number(a.cell ?? -1));
  const ordered = sortRows(rows, viewOf({ as: "number" }), { key: "cell", direction: "desc" });
  for (const start of [0, 1990, 700, 10, 1770, 1995]) {
    const places = ordered.slice(start, start + 10).map((row) => whole.indexOf(row));
    assert.deepEqual(places, whole.slice(start, start + 10).map((_, at) => start + at));
    assert.equal(ordered.indexOf(whole[start]), start);
  }
});

test("a search follows a list that its rows look up, though the rows stay the same", () => {
  const [rows, view] = [rowsOf([7]), viewOf({ as: "lookup", in: "team", id: "id", title: "name" })];
  for (const name of ["Ada", "Grace"]) {
    assert.deepEqual(rowsMatching(rows, view, name, { team: [{ id: 7, name }] }), rows);
  }
});

test("a search finds a value as it is shown or given, whatever its accents", () => {
  for (const search of ["$1,010.50", "1010.5"]) {
    assert.deepEqual(matching({ as: "money", currency: "USD" }, [1000, 1010.5], search), [1010.5]);
  }
  assert.deepEqual(matching({ as: "text" }, ["Café Oslo", "Café"], "oslo CAFE"), ["Café Oslo"]);
});

test("a search does not reveal a secret", () => {
  assert.deepEqual(matching({ as: "secret" }, ["hunter2"], "hunter"), []);
});

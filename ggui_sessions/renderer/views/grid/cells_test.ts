import assert from "node:assert/strict";
import { test } from "node:test";
import type { Row } from "../types.ts";
import { arrange } from "./cells.ts";

function drawn(rows: Row[], options = {}) {
  const { lines, columns } = arrange({ label: "", rows, row: "who", column: "at", ...options });
  const values = lines.map(({ cells }) =>
    columns.map((column) => cells.get(column)?.map(({ value }) => value).join("+") ?? "")
  );
  return [columns, ...values];
}

test("rows that are cells keep every value, also two in one place or one in none", () => {
  const rows = [["Al", "10:00", 1], ["Al", "9:30", 2], ["Bo", "9:30", 3], ["Bo", "9:30", 4]]
    .map(([who, at, n]) => ({ who, at, n }));

  assert.deepEqual(drawn(rows, { value: "n" }), [["9:30", "10:00"], ["2", "1"], ["3+4", ""]]);
  assert.deepEqual(drawn([{ n: 5 }], { value: "n" }), [[""], ["5"]]);
});

test("a row that is a line ticks, counts or names its columns", () => {
  const rows = [{ at: ["b", "z"] }, { at: [1, 2] }, { at: { a: "maybe" } }, {}];

  assert.deepEqual(drawn(rows, { columns: ["a", "b"] }), [
    ["a", "b", "z"],
    ["", "true", "true"],
    ["1", "2", ""],
    ["maybe", "", ""],
    ["", "", ""],
  ]);
});

test("a line's cells may be texts in the columns' order, lists, or objects that name a day", () => {
  const days = (...names: string[]) => names.map((day) => ({ day, duty: day[0] }));

  assert.deepEqual(
    drawn([{ at: ["x", "x"] }, { at: { a: ["y", "z"] } }], { columns: ["a", "b"] }),
    [
      ["a", "b"],
      ["x", "x"],
      ["y+z", ""],
    ],
  );
  assert.deepEqual(drawn([{ at: days("Tue", "Fri") }, { at: days("Mon") }]), [
    ["Mon", "Tue", "Fri"],
    ["", "T", "F"],
    ["M", "", ""],
  ]);
});

test("numbered lines are put in order, unless they fall", () => {
  const lines = (...numbers: number[]) =>
    drawn(numbers.map((n) => ({ who: n, at: "a", n })), { value: "n" }).slice(1).join();

  assert.equal(lines(2, 1, 0, 3), "0,1,2,3");
  assert.equal(lines(3, 2, 1), "3,2,1");
});

test("a night's hours run on through midnight", () => {
  const night = ["18:00", "21:00", "00:00", "03:00"];

  assert.deepEqual(drawn(night.map((at) => ({ who: "Al", at, n: 1 })), { value: "n" })[0], night);
});

test("secrets in a line are no cells", () => {
  const masked = { as: "bullets", item: { as: "secret" } };
  const shown = (held: unknown, at: unknown) =>
    drawn([{ at: held }], { columns: ["a"], list: { view: { fields: { at } } } });

  assert.deepEqual(shown(["x"], masked), [["a"], [""]]);
  assert.deepEqual(shown({ a: ["x"] }, { as: "record", fields: { a: masked } }), [["a"], [""]]);
});

test("a bare matrix of letters has each in its own place", () => {
  const rows = [{ name: 1, value: ["#", "S"] }, { name: 2, value: ["S", "S"] }];

  assert.deepEqual(drawn(rows, { row: "name", column: "value" }), [["1", "2"], ["#", "S"], [
    "S",
    "S",
  ]]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { applyChange } from "../../wire/changes.ts";
import { entriesOf } from "../../views/lazy/fields.ts";
import type { Fields } from "../schema/json.ts";
import { rowCounter, rowMapper } from "./incremental.ts";
import { RowKeys } from "./keys.ts";
import { rowsMatching } from "./searching.ts";

function changed(rows: Fields[], upsert: Fields[], remove: number[] = []): Fields[] {
  return applyChange({ rows }, { kind: "rows", prop: "rows", key: "id", upsert, remove })
    .rows as Fields[];
}

test("a change of one row reads only that row, before and after", () => {
  const rows = Array.from({ length: 100 }, (_, id) => ({ id }));
  const read: unknown[] = [];
  const map = rowMapper(({ id }) => read.push(id));
  const count = rowCounter(({ id }) => [`${read.push(id)}`]);
  const reads = (list: Fields[]) => [map, count].map((use) => use(list) && read.splice(0));
  const edited = changed(rows, [{ id: 40, done: true }]);
  const longer = changed(edited, [{ id: 100 }]);
  reads(rows);
  assert.deepEqual(reads(edited), [[40], [40, 40]]);
  assert.deepEqual(reads(longer), [[100], [100]]);
  assert.deepEqual(reads(changed(longer, [], [7])), [[], [7]]);
});

test("keys, counts and matches after any changes are those of a fresh list", () => {
  let seed = 1;
  const below = (limit: number) => (seed = seed * 48271 % 2147483647) % limit;
  const some = <One>(make: () => One) => Array.from({ length: below(4) }, make);
  const view = { as: "table" };
  const count = rowCounter(({ name }) => [`${name}`]);
  let rows: Fields[] = [];
  let keys: RowKeys | undefined;
  for (let turn = 0; turn < 500; turn++) {
    const upsert = some(() => ({ id: below(30), name: "abcdefghij"[below(10)] }));
    rows = changed(below(20) ? rows : rows.toReversed(), upsert, some(() => below(30)));
    keys = new RowKeys(rows, "name", undefined, keys);
    const fresh = entriesOf({ label: "", rows, id: "name" }).map(({ key }) => key);
    assert.deepEqual(rows.map((row) => keys!.get(row)), fresh);
    const named = rows.filter(({ name }) => name === "c");
    assert.deepEqual(rowsMatching(rows, view, "c"), named);
    assert.equal(count(rows).get("c"), named.length || undefined);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseExactJson } from "./numbers.ts";

test("typed JSON is read however its numbers are written", () => {
  const text =
    '{"a": [120.0, 1.2E+2, 0.00120, 0e5, 1e21, 1e-7], "b": {"a": "1:0.10000000000000000001"}}';
  assert.deepEqual(parseExactJson(text), JSON.parse(text));
});

test("typed JSON that would lose a digit or a key is refused", () => {
  for (const text of ["[99999999999999.99]", "1e400", "1e-400"]) {
    assert.throws(() => parseExactJson(text), RangeError);
  }
  assert.throws(() => parseExactJson('[{"a": 1, "\\u0061": 2}]'), SyntaxError);
});

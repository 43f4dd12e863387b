import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonText, parseJson, plainJson } from "./json.ts";

test("a whole number keeps every digit, in and out", () => {
  const text = '{"ids":[1234567890123456789,-9007199254740993,9007199254740991],"share":0.5}';
  assert.deepEqual(parseJson(text).ids, [1234567890123456789n, -9007199254740993n, 2 ** 53 - 1]);
  assert.equal(jsonText(parseJson(text)), text);
});

test("a long number changes neither the errors nor which of two keys wins", () => {
  assert.throws(() => parseJson("[1234567890123456789,]"), SyntaxError);
  assert.deepEqual(parseJson('{"a":1234567890123456789,"a":1}'), { a: 1 });
});

test("a copy holds only what the server takes", () => {
  const value = { half: "😀".slice(0, 1), whole: "😀", escape: "\\ud83d", gone: undefined };
  assert.deepEqual(plainJson(value), { half: "\ufffd", whole: "😀", escape: "\\ud83d" });
  assert.equal(plainJson(undefined), null);
});

test("digits inside a string or a fraction are no long integer", () => {
  const long = "12345678901234567891";
  const text = `{"a\\\\": -${long}, "${long}": ["\\" ${long}", ${long}.5, ${long}e1, 1E-7]}`;
  assert.deepEqual(parseJson(text), {
    "a\\": -BigInt(long),
    [long]: [`" ${long}`, Number(`${long}.5`), Number(`${long}e1`), 1e-7],
  });
});

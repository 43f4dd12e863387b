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

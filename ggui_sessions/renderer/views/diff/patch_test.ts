import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePatch } from "./patch.ts";

/** Each file as its path, and then its lines. */
function read(patch: string) {
  return parsePatch(patch).map(({ path, lines }) => [
    path,
    ...lines.map(({ kind, after, before, text }) =>
      [kind, after ?? before, text].filter((part) => part !== undefined).join(" ")
    ),
  ]);
}

test("a patch needs no headers", () => {
  assert.deepEqual(read("-a\n+b"), [[undefined, "removed 1 a", "added 1 b"]]);
  assert.deepEqual(read("Nothing changed."), []);
});

test("wrong line counts lose no line and no file", () => {
  assert.deepEqual(read("@@ -5,1 +9,1 @@\r\n x\r\n\r\n+y\r\n"), [
    [undefined, "note @@ -5,1 +9,1 @@", "same 9 x", "same 10 ", "added 11 y"],
  ]);
  assert.deepEqual(read("--- a\n+++ a\n@@ -1,9 +1,9 @@\n+x\n--- b\n+++ b\n@@ @@\n-y"), [
    ["a", "note @@ -1,9 +1,9 @@", "added 1 x"],
    ["b", "note @@ @@", "removed 1 y"],
  ]);
});

test("changed lines that look like a header stay lines", () => {
  assert.deepEqual(read("--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+++ new\n\\ No newline"), [
    ["q.sql", "note @@ -1 +1 @@", "removed 1 -- old", "added 1 ++ new", "note \\ No newline"],
  ]);
});

test("a commit message, a rename and a binary file become notes", () => {
  const patch = "Fix it\ndiff --git a/x y b/z\nrename from x y\nrename to z\n" +
    "diff --git a/p.png b/p.png\nindex 1..2\nBinary files differ";
  assert.deepEqual(read(patch), [["z", "note Fix it"], ["p.png", "note Binary files differ"]]);
});

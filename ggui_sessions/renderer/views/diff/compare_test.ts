import assert from "node:assert/strict";
import { test } from "node:test";
import { changedWords, compareTexts } from "./compare.ts";

test("two texts become lines with their numbers before and after", () => {
  assert.deepEqual(compareTexts("a\nb\n", "b\nc\n").lines, [
    { kind: "removed", text: "a", before: 1, after: undefined },
    { kind: "same", text: "b", before: 2, after: 1 },
    { kind: "added", text: "c", before: undefined, after: 2 },
  ]);
});

test("a lost final newline is a note, and no changed line", () => {
  assert.deepEqual(compareTexts("a\n", "a").lines.map(({ kind }) => kind), ["same", "note"]);
});

test("words are marked in a line that was edited, and not in one that was rewritten", () => {
  const marked = (old: string, now: string) =>
    [...changedWords(compareTexts(old, now).lines)]
      .flatMap(([{ text }, stretches]) => stretches.map((stretch) => text.slice(...stretch)));
  assert.deepEqual(marked("retry after 5 seconds", "retry after 30 seconds"), ["5", "30"]);
  assert.deepEqual(marked("retry after 5 seconds", "give up"), []);
});

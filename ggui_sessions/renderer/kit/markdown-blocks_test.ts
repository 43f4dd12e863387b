import assert from "node:assert/strict";
import { test } from "node:test";
import { tokensOf } from "../views/markdown/main.ts";
import { BlockReader } from "./markdown-blocks.ts";

const LINES = [
  ...[
    "",
    "",
    "",
    "",
    "Some *words*",
    "# Title",
    "===",
    "---",
    "- item",
    "  more",
    "1. one",
    "2. two",
  ],
  ...["```js", "```", "    code", "> quote", "| a | b |", "|---|---|", "a [link]", "\tTab", "x\r"],
];
const lex = (text: string) => tokensOf(text, false);
const drawn = (tokens: unknown) =>
  JSON.stringify(tokens, (key, value) => key === "raw" ? undefined : value);

test("a text that arrives in pieces is read as it would be whole", () => {
  let seed = 1;
  const below = (limit: number) => (seed = seed * 48271 % 2147483647) % limit;
  for (let round = 0; round < 200; round++) {
    const lines = Array.from({ length: 30 }, () => LINES[below(LINES.length)]);
    if (round % 10 === 0) lines.splice(below(30), 0, "", "[link]: https://example.com", "");
    const [text, reader] = [lines.join("\n"), new BlockReader(lex)];
    for (let end = 0; end < text.length + 9; end += 1 + below(9)) {
      const sofar = text.slice(0, end);
      assert.equal(drawn(reader.read(sofar)), drawn(lex(sofar)), JSON.stringify(sofar));
    }
  }
});

test("finished blocks are not parsed again, until the text changes before its end", () => {
  const parsed: string[] = [];
  const reader = new BlockReader((text) => (parsed.push(text), lex(text)));
  const [first] = reader.read("One\n\nTwo\n\nThree\n\nFo");

  assert.equal(reader.read("One\n\nTwo\n\nThree\n\nFour")[0], first);
  assert.equal(parsed[1], "Three\n\nFour");
  assert.equal(reader.read("Uno\n\nTwo\n\nThree\n\nFour")[0].raw, "Uno");
});

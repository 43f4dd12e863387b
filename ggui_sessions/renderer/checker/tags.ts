// Finds a JSX closing tag that does not match its opening tag, which Sucrase never compares.

// Sucrase's public functions give no tokens, and its source map is not exact for closing tags.
import { parse } from "sucrase/dist/esm/parser/index.js";
import { TokenType } from "sucrase/dist/esm/parser/tokenizer/types.js";
import { error, type Finding } from "./findings.ts";
import type { Program } from "./program.ts";

const { jsxTagStart, jsxTagEnd, slash } = TokenType;
const NAME = /[^\s<>/{]*/y;

export function* checkTags({ source }: Program): Generator<Finding> {
  const tokens: { type: number; start: number }[] = parse(source, true, true, false).tokens;
  const nameAt = (index: number) => {
    NAME.lastIndex = tokens[index].start;
    return NAME.exec(source)![0];
  };
  const placeOf = (index: number) => {
    const lines = source.slice(0, tokens[index].start).split("\n");
    return { line: lines.length, column: lines.at(-1)!.length + 1 };
  };

  const open: number[] = [];
  for (const [at, { type }] of tokens.entries()) {
    const next = tokens[at + 1]?.type;
    if (type === jsxTagStart && next !== slash) open.push(at);
    if (type !== slash) continue;
    if (tokens[at - 1].type !== jsxTagStart) {
      if (next === jsxTagEnd) open.pop();
      continue;
    }
    const opening = open.pop()!;
    const [opened, closed] = [nameAt(opening + 1), nameAt(at + 1)];
    if (opened === closed) continue;
    const message = `</${closed}> does not close the <${opened}> of line ${placeOf(opening).line}.`;
    yield error("SYNTAX", placeOf(at - 1), `${message} Write </${opened}>.`);
  }
}

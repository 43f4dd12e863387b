// Parses a Markdown text that grows at its end, without parsing its finished blocks again.

import type { Token } from "marked";

/** More text can still change these: `2` becomes `2. Next`, and joins the list before it. */
const OPEN_BLOCKS = 2;

export class BlockReader {
  #finishedText = "";
  #finished: Token[] = [];

  constructor(private lex: (text: string) => Token[]) {}

  /** A block that is finished is the same object in each result. */
  read(given: string): Token[] {
    const text = given.includes("\r") ? given.replace(/\r\n?/g, "\n") : given;
    if (text.slice(0, this.#finishedText.length) !== this.#finishedText) this.#startAgain();
    const rest = text.slice(this.#finishedText.length);
    const tokens = this.lex(rest);
    // The definition of a link reaches every block, before it and after it.
    if (Object.keys(Reflect.get(tokens, "links") ?? {}).length) {
      this.#startAgain();
      return rest === text ? tokens : this.lex(text);
    }
    const blocks = this.#finished.concat(tokens);
    const finished = tokens.slice(0, finishedCount(tokens));
    const source = finished.map(({ raw }) => raw).join("");
    if (rest.startsWith(source)) {
      this.#finishedText = text.slice(0, this.#finishedText.length + source.length);
      this.#finished = blocks.slice(0, this.#finished.length + finished.length);
    }
    return blocks;
  }

  #startAgain(): void {
    this.#finishedText = "";
    this.#finished = [];
  }
}

/** Blocks are split only at an empty line, as one that follows directly may be part of the last. */
function finishedCount(tokens: Token[]): number {
  const starts = tokens.flatMap((token, at) =>
    token.type !== "space" && at > 0 && (tokens[at - 2]?.raw + tokens[at - 1].raw).endsWith("\n\n")
      ? [at]
      : []
  );
  return starts.at(-OPEN_BLOCKS) ?? 0;
}

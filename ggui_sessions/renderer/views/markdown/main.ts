// Parses Markdown into tokens, which `kit/markdown.tsx` draws.

import { Lexer, type Token, Tokenizer } from "marked";

/** With no tokens for HTML, it is read as ordinary text. */
class WithoutHtml extends Tokenizer {
  override html = () => undefined;
  override tag = () => undefined;
}

export function tokensOf(text: string, inline: boolean): Token[] {
  const lexer = new Lexer({ gfm: true, breaks: true, tokenizer: new WithoutHtml() });
  return inline ? lexer.inlineTokens(text) : lexer.lex(text);
}

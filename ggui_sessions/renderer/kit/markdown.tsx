// Renders untrusted Markdown. It builds elements and never an HTML string, so raw HTML stays text.

import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { memo, useLayoutEffect, useMemo } from "react";
import { useScript } from "../views/lazy/scripts.ts";
import type * as parser from "../views/markdown/main.ts";
import { BlockReader } from "./markdown-blocks.ts";
import { SAFE_PICTURE } from "./pictures.tsx";
import { classes, type Styled } from "./styling.ts";
import { SAFE_LINK } from "./text.tsx";
import { useWidth } from "./width.ts";
import "./markdown.css";

const MAX_DEPTH = 30;
/** A longer text is drawn in parts, so that a change at its end leaves the others alone. */
const TOKENS_IN_A_PART = 40;

interface MarkdownProps extends Styled {
  markdown: string;
  /** The level that the text's highest heading gets. A card's title is level 1. */
  headingLevel?: number;
}

export function Markdown({ markdown, headingLevel = 2, className, style }: MarkdownProps) {
  const content = useElements(markdown, false, headingLevel);
  return <div class={classes("ggui-markdown", className)} style={style}>{content}</div>;
}

export function MarkdownInline({ markdown, className, style }: Styled & { markdown: string }) {
  const content = useElements(markdown, true);
  return <span class={classes("ggui-markdown", className)} style={style} dir="auto">{content}
  </span>;
}

const Part = memo(({ isSettled, blocks }: { isSettled: boolean; blocks: ComponentChildren }) => (
  <div class="ggui-markdown" data-part={isSettled ? "settled" : "recent"}>{blocks}</div>
));

/** Stacks its rows whenever its columns do not fit, so that none of them is out of sight. */
function FittedTable({ children }: { children: ComponentChildren }) {
  const [ref, width] = useWidth<HTMLTableElement>();
  useLayoutEffect(() => {
    const table = ref.current!;
    table.removeAttribute("data-stacks");
    table.toggleAttribute("data-stacks", table.scrollWidth > table.clientWidth);
  }, [width, children]);
  return <table ref={ref} dir="auto">{children}</table>;
}

/** Until the parser has loaded, the text is shown as it was written. */
function useElements(markdown: string, inline: boolean, firstLevel = 2) {
  const tokensOf = useScript<typeof parser>("markdown").exports?.tokensOf;
  const text = String(markdown ?? "");
  const elementsOf = useMemo(() => {
    if (!tokensOf) return;
    const blocks = new BlockReader((text) => tokensOf(text, false));
    return inline
      ? drawer((text) => tokensOf(text, true), firstLevel, Infinity)
      : drawer((text) => blocks.read(text), firstLevel, TOKENS_IN_A_PART);
  }, [tokensOf, inline, firstLevel]);
  return useMemo(
    () => elementsOf ? elementsOf(text) : <span style={{ whiteSpace: "pre-wrap" }}>{text}</span>,
    [elementsOf, text],
  );
}

/** Returns a function that draws a text. It gives the same element for a block that it has met. */
function drawer(lex: (text: string) => Token[], firstLevel: number, partSize: number) {
  type Drawn = WeakMap<Token, { element: ComponentChildren; headingsAbove: number[] }>;
  const [blocks, settledParts]: Drawn[] = [new WeakMap(), new WeakMap()];
  let headingsAbove: number[] = [];
  let depth = 0;

  function inside({ tokens = [], text }: { tokens?: Token[]; text: string }): ComponentChildren {
    if (depth === MAX_DEPTH) return text;
    depth++;
    const children = tokens.map(draw);
    depth--;
    return children;
  }

  function draw(given: Token): ComponentChildren {
    const token = given as MarkedToken;
    switch (token.type) {
      case "heading": {
        // Headings are renumbered so that no level is skipped.
        headingsAbove = [...headingsAbove.filter((above) => above < token.depth), token.depth];
        const level = Math.min(firstLevel + headingsAbove.length - 1, 6);
        return h(`h${level}`, { class: "ggui-heading", dir: "auto" }, inside(token));
      }
      case "paragraph":
        return <p dir="auto">{inside(token)}</p>;
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return h(token.type, null, inside(token));
      case "br":
      case "hr":
        return h(token.type, null);
      case "list": {
        const items = token.items.map((item, at) => <li key={at}>{inside(item)}</li>);
        return h(
          token.ordered ? "ol" : "ul",
          { dir: "auto", start: token.start || undefined },
          items,
        );
      }
      case "checkbox":
        return token.checked ? "☑ " : "☐ ";
      case "code":
        return <pre><code>{token.text}</code></pre>;
      case "table":
        return table(token);
      case "codespan":
        return <code>{token.text}</code>;
      case "link":
        return SAFE_LINK.test(token.href)
          ? (
            <a
              href={decoded(token.href)}
              title={token.title ?? undefined}
              target="_blank"
              rel="noopener noreferrer"
            >
              {inside(token)}
            </a>
          )
          : token.raw;
      case "image":
        return SAFE_PICTURE.test(token.href)
          ? <img src={decoded(token.href)} alt={token.text} referrerpolicy="no-referrer" />
          : token.raw;
      case "text":
        return token.tokens ? inside(token) : decoded(token.text);
      case "escape":
        return token.text;
    }
  }

  /** Where rows are stacked, each cell needs its column's name. */
  function table({ header, rows }: Tokens.Table) {
    const cells = (tag: string, row: Tokens.TableCell[]) =>
      row.map((cell, at) =>
        h(tag, { align: cell.align, "data-label": header[at].text }, inside(cell))
      );
    return (
      <FittedTable>
        <thead>
          <tr>{cells("th", header)}</tr>
        </thead>
        <tbody>{rows.map((row, at) => <tr key={at}>{cells("td", row)}</tr>)}</tbody>
      </FittedTable>
    );
  }

  function once(known: Drawn, token: Token, make: (token: Token) => ComponentChildren) {
    if (!known.has(token)) known.set(token, { element: make(token), headingsAbove });
    const drawn = known.get(token)!;
    headingsAbove = drawn.headingsAbove;
    return drawn.element;
  }

  function inParts(tokens: Token[]): ComponentChildren[] {
    const blocksFrom = (start: number) =>
      tokens.slice(start, start + partSize).map((token) => once(blocks, token, draw));
    const elements: ComponentChildren[] = blocksFrom(0);
    for (let start = partSize; start < tokens.length; start += partSize) {
      const isSettled = start + 2 * partSize < tokens.length;
      const part = () => <Part key={start} isSettled={isSettled} blocks={blocksFrom(start)} />;
      elements.push(isSettled ? once(settledParts, tokens[start + partSize - 1], part) : part());
    }
    return elements;
  }

  return (text: string) => {
    [headingsAbove, depth] = [[], 0];
    try {
      return inParts(lex(text));
    } catch {
      // Thousands of nested quotes overflow the parser's stack.
      return text;
    }
  };
}

/** The browser reads each entity, such as `&amp;`. Nothing but the entity is given to it. */
function decoded(text: string): string {
  return text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(`<i>${entity}`, "text/html").body.textContent!,
  );
}

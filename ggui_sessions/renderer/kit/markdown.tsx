// Markdown from an untrusted author: raw HTML stays visible text, and the result is sanitised.

import DOMPurify from "dompurify";
import { Marked } from "marked";
import { useMemo } from "react";
import { SAFE_PICTURE } from "./pictures.tsx";
import { classes, type Styled } from "./styling.ts";
import { SAFE_LINK } from "./text.tsx";
import "./markdown.css";

const parser = new Marked({
  breaks: true,
  // With no tokens for HTML, it is read as ordinary text, and escaped as such.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: { checkbox: ({ checked }) => checked ? "☑ " : "☐ " },
  walkTokens(token) {
    const safe = token.type === "link" ? SAFE_LINK : token.type === "image" && SAFE_PICTURE;
    if (safe && "href" in token && !safe.test(token.href)) {
      Object.assign(token, { type: "text", text: token.raw, tokens: undefined });
    }
  },
});

const COLUMNS_ON_A_PHONE = 2;

const ALLOWED = {
  ALLOWED_TAGS: ("a blockquote br code del em h1 h2 h3 h4 h5 h6 hr img li ol p pre strong " +
    "table tbody td th thead tr ul").split(" "),
  ALLOWED_ATTR: ["align", "alt", "href", "src", "start", "title"],
};

interface MarkdownProps extends Styled {
  markdown: string;
  /** The level that the text's highest heading gets. A card's title is level 1. */
  headingLevel?: number;
}

export function Markdown({ markdown, headingLevel = 2, className, style }: MarkdownProps) {
  const html = useMemo(() => toHtml(markdown, parser.parse, headingLevel), [
    markdown,
    headingLevel,
  ]);
  return (
    <div class={classes("ggui-markdown", className)} style={style} dangerouslySetInnerHTML={html} />
  );
}

export function MarkdownInline({ markdown, className, style }: Styled & { markdown: string }) {
  const html = useMemo(() => toHtml(markdown, parser.parseInline), [markdown]);
  return (
    <span
      class={classes("ggui-markdown", className)}
      style={style}
      dir="auto"
      dangerouslySetInnerHTML={html}
    />
  );
}

type Parse = (text: string) => unknown;

function toHtml(markdown: string, parse: Parse, headingLevel = 2) {
  const root = DOMPurify.sanitize(parsed(String(markdown ?? ""), parse), {
    ...ALLOWED,
    RETURN_DOM: true,
  }) as Element;
  const set = (selector: string, name: string, value: string) =>
    root.querySelectorAll(selector).forEach((element) => element.setAttribute(name, value));
  nestHeadings(root, headingLevel);
  set(":scope > :not(pre)", "dir", "auto");
  set("a", "target", "_blank");
  set("a", "rel", "noopener noreferrer");
  set("img", "referrerpolicy", "no-referrer");
  // These scroll sideways, so the keyboard must reach them.
  set("pre, table", "tabindex", "0");
  root.querySelectorAll("table").forEach(labelCells);
  return { __html: root.innerHTML };
}

/** On a phone a wide table's rows are stacked, and each cell then needs its column's name. */
function labelCells(table: HTMLTableElement): void {
  const names = [...table.querySelectorAll("th")].map((heading) => heading.textContent ?? "");
  if (names.length <= COLUMNS_ON_A_PHONE) return;
  table.dataset.stacks = "";
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = names[cell.cellIndex];
}

function parsed(markdown: string, parse: Parse): string {
  try {
    return parse(markdown) as string;
  } catch {
    // Thousands of nested quotes overflow the parser's stack.
    return markdown.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  }
}

/** Renumbers the headings from `first`, skipping no level. */
function nestHeadings(root: Element, first: number): void {
  let above: string[] = [];
  for (const heading of root.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    above = above.filter((tag) => tag < heading.tagName);
    const nested = root.ownerDocument.createElement(`h${Math.min(first + above.length, 6)}`);
    nested.className = "ggui-heading";
    nested.append(...heading.childNodes);
    heading.replaceWith(nested);
    above.push(heading.tagName);
  }
}

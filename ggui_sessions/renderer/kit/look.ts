// Applies a theme's look, which the server derives: see services/themes/looks.py.

export interface Look {
  tokens?: Record<string, string>;
  font?: { family: string; url: string };
}

let rule: CSSStyleRule | undefined;
let fontFile: FontFace | undefined;

/** It uses a rule, so that what a chat host sets on the root element itself wins. */
export function applyLookToDocument({ tokens, font }: Look = {}): void {
  if (!rule && !tokens) return;
  if (!rule) {
    const sheet = new CSSStyleSheet();
    rule = sheet.cssRules[sheet.insertRule(":root:root {}")] as CSSStyleRule;
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  }
  setTokens(rule.style, tokens);
  if (fontFile) document.fonts.delete(fontFile);
  fontFile = font && new FontFace(font.family, `url("${font.url}")`, { display: "swap" });
  if (fontFile) document.fonts.add(fontFile);
}

/** Gives one part of a page a look of its own. */
export function applyLookTo(element: HTMLElement, { tokens }: Look = {}): void {
  element.classList.add("ggui-own-look");
  setTokens(element.style, tokens);
}

function setTokens(style: CSSStyleDeclaration, tokens: Look["tokens"] = {}): void {
  for (const name of Array.from(style)) if (name.startsWith("--ggui-")) style.removeProperty(name);
  for (const [name, value] of Object.entries(tokens)) style.setProperty(name, value);
}

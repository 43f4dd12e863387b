// Splits source code into tokens, each with the kind that decides its colour.

import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
import "./colors.css";

/** Longer texts stay plain, as highlighting them would hold up the card. */
const MAX_CHARACTERS = 100_000;

const lowlight = createLowlight({ ...common, dockerfile });
lowlight.registerAlias({ xml: ["vue", "svelte"], ini: ["cfg", "conf", "env"] });

export interface Token {
  text: string;
  className?: string;
}

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** `language` is a language's name or a file's extension. Any other gives one plain token. */
export function highlight(text: string, language?: string): Token[] {
  if (text.length > MAX_CHARACTERS || !language || !lowlight.registered(language)) {
    return [{ text }];
  }
  const flatten = (node: Node, className?: string): Token[] => {
    if (node.type === "text") return [{ text: node.value, className }];
    if (node.type !== "element") return [];
    const own = (node.properties.className as string[]).join(" ");
    return node.children.flatMap((child) => flatten(child, own));
  };
  return lowlight.highlight(language, text).children.flatMap((node) => flatten(node));
}

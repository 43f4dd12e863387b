// Tells whether a text is Markdown, and which colour or step state a status word has. The tables
// are in `vocabulary.json`, which the server and the terminal read too.

import vocabulary from "../../../protocol/views/vocabulary.json" with { type: "json" };
import type { Tone } from "../../wire/views.ts";
import { wordsOf } from "../schema/words.ts";

const MARKDOWN = new RegExp(vocabulary.markdown);

const LESS_IS_BETTER = new RegExp(vocabulary.lessIsBetter);

export type StepState = keyof typeof vocabulary.steps;

export function isPlainlyMarkdown(text: string): boolean {
  return MARKDOWN.test(text);
}

/** Whether a fall in the figure with this name, such as a wait or a cost, is good news. */
export function isLessBetter(name: string): boolean {
  return LESS_IS_BETTER.test(wordsOf(name.slice(0, 100)).join(" "));
}

export function toneOf(value: unknown): Tone | undefined {
  return value === true ? "success" : meaningOf(value, vocabulary.tones);
}

export function stepStateOf(value: unknown): StepState | undefined {
  return meaningOf(value, vocabulary.steps);
}

function meaningOf<Meaning extends string>(value: unknown, table: Record<Meaning, string[]>) {
  const name = wordsOf(String(value).slice(0, 100)).join(" ");
  return (Object.keys(table) as Meaning[]).find((meaning) => table[meaning].includes(name));
}

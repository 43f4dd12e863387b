// Tells whether a text is Markdown, and which colour or step state a status word has. The tables
// are in `vocabulary.json`, which the server and the terminal read too.

import vocabulary from "../../../protocol/views/vocabulary.json" with { type: "json" };
import { numberOf, valueOf } from "../../views/lazy/fields.ts";
import type { Tone, ValueView } from "../../wire/views.ts";
import { own } from "../schema/json.ts";
import { wordsOf } from "../schema/words.ts";
import { keyOf, type Shown } from "./format.ts";

const MARKDOWN = new RegExp(vocabulary.markdown);

const LESS_IS_BETTER = new RegExp(vocabulary.lessIsBetter);

const NOTHING = new RegExp(vocabulary.nothing, "i");

const TONES = vocabulary.tones.map(({ tone, words }) => ({ tone, words: new RegExp(words) }));

export type StepState = keyof typeof vocabulary.steps;

export function isPlainlyMarkdown(text: string): boolean {
  return MARKDOWN.test(text);
}

/** Whether a fall in the figure with this name, such as a wait or a cost, is good news. */
export function isLessBetter(name: string): boolean {
  return LESS_IS_BETTER.test(wordsOf(name.slice(0, 100)).join(" "));
}

export function toneOf(value: unknown): Tone | undefined {
  if (value === true) return "success";
  if (typeof value !== "string" || value.length > vocabulary.longestStatus) return undefined;
  const name = wordsOf(value).join(" ");
  const tone = TONES.find(({ words }) => words.test(name))?.tone;
  return tone === "neutral" ? undefined : tone as Tone | undefined;
}

/** Only a status has a colour. The same word in another field, such as a shift's name, has none. */
export function statusTone(view: ValueView, value: unknown): Tone | undefined {
  if (typeof value !== "boolean" && view.as !== "badge" && view.as !== "status") return undefined;
  const tone = own(view.tones, keyOf(value ?? null)) ?? toneOf(value);
  return tone === "neutral" ? undefined : tone;
}

/** The colour of a value that is no badge, if its view says that it is bad news. */
export function warningOf({ view, value, holder, props }: Shown): string | undefined {
  const bound = (path?: string) =>
    numberOf(valueOf(holder ?? {}, path) ?? valueOf(props ?? {}, path)) ?? NaN;
  const size = Array.isArray(value) ? value.length : numberOf(value) ?? NaN;
  const most = view.warn === "positive" ? 0 : bound(view.warnAbove);
  const least = view.warn === "negative" ? 0 : bound(view.warnBelow);
  if (size > most || size < least) return "error";
  const isSaid = view.warn === "any" && [value].flat().some((one) => !NOTHING.test(`${one}`));
  return isSaid ? "warning" : own(view.tones, `${value}`);
}

/** Whether a badge needs no label. An "OK" or a "High" does, unless it is said of the whole row. */
export function isEvidentBadge(view: ValueView, value: unknown, label: string): boolean {
  const isVague = /^(ok|good|pass|fail|high|medium|low|normal)$/i.test(`${value}`) &&
    !/^(status|state|priority|severity|result)$/i.test(label);
  return view.as === "badge" && typeof value === "string" && !isVague;
}

/** For values that have no view to say so: whether most of the different ones are statuses. */
export function areStatuses(values: unknown[]): boolean {
  const words = [...new Set(values)].filter((one) => one && typeof one === "string");
  return 2 * words.filter(toneOf).length > words.length;
}

export function stepStateOf(value: unknown): StepState | undefined {
  const name = wordsOf(String(value).slice(0, 100)).join(" ");
  const states = Object.keys(vocabulary.steps) as StepState[];
  return states.find((state) => vocabulary.steps[state].includes(name));
}

// Translates words that the server wrote. The wire and stored views hold English, which ties them
// to no viewer, so a message is recognised by its wording: see protocol/wording.py.

import { language, PLACEHOLDER, t, tn } from "./mod.ts";

/** What fills these is a number, or someone else's text. Any other holds more words of ours. */
const NUMBER = /^(count|total|number)$/;
const VERBATIM = /^(name|text|value)$/;
/** Such as "{people} or {person}", which would match sentences that are not ours. */
const FRAGMENT = /^\{(?!count).*[^.]$/;
/** Matching takes more than linear time, and no message of ours is this long. */
const LONGEST = 1000;

/** Text that is not one of our messages is returned as it is. */
export function fromServer(text: string): string {
  const parts = text.split(", ").map((part) => recognised(part, false));
  return recognised(text, false) ?? (parts.every(Boolean) ? parts.join(", ") : text);
}

function inside(text: string): string {
  return recognised(text, true, true) ??
    text.split(", ").map((part) => recognised(part, true) ?? part).join(", ");
}

function recognised(text: string, isInside: boolean, mayBeList = false): string | undefined {
  const { messages, fromServer: wordings } = language();
  if (typeof messages[text] === "string" && (!isInside || wordings.some(([one]) => one === text))) {
    return t(text);
  }
  if (text.length > LONGEST) return;
  for (const [wording, key] of wordings) {
    const found = (isInside || !FRAGMENT.test(wording)) && patternOf(wording).exec(text)?.groups;
    if (!found || mayBeList && "name" in found) continue;
    const values = Object.fromEntries(
      Object.entries(found).map(([name, value]) => [name, valueOf(name, value)]),
    );
    const isPlural = typeof messages[key] === "object";
    return isPlural ? tn(key, wording, values.count as number, values) : t(key, values);
  }
}

function valueOf(name: string, text: string): string | number {
  if (NUMBER.test(name)) return Number(text.replaceAll(",", ""));
  return VERBATIM.test(name) ? text : inside(text);
}

const patterns = new Map<string, RegExp>();

function patternOf(wording: string): RegExp {
  if (!patterns.has(wording)) {
    const pieces = wording.split(PLACEHOLDER).map((piece, at) =>
      at % 2
        ? `(?<${piece}>${NUMBER.test(piece) ? "\\d[\\d,]*" : ".+"})`
        : piece.replace(/[.*+?^$()|[\]\\]/g, "\\$&")
    );
    patterns.set(wording, new RegExp(`^${pieces.join("")}$`, "s"));
  }
  return patterns.get(wording)!;
}

// Finds what differs between two texts: which lines, and which words within a line.

import { diffLines, diffWordsWithSpace } from "diff";
import { t } from "../../language/mod.ts";
import type { FileDiff, Line } from "./patch.ts";

/** Texts that differ in more lines are shown as replaced whole, which takes no search. */
const MAX_EDITS = 2000;
const MAX_WORD_EDITS = 40;

export function compareTexts(old: string, now: string): FileDiff {
  const changes = diffLines(old, now, { maxEditLength: MAX_EDITS, ignoreNewlineAtEof: true }) ??
    [{ value: old, removed: true, added: false }, { value: now, added: true, removed: false }];
  let [before, after] = [1, 1];
  const lines = changes.flatMap(({ value, added, removed }) =>
    (value ? value.replace(/\r?\n$/, "").split(/\r?\n/) : []).map((text): Line => ({
      kind: added ? "added" : removed ? "removed" : "same",
      text,
      before: added ? undefined : before++,
      after: removed ? undefined : after++,
    }))
  );
  if (old && now && old.endsWith("\n") !== now.endsWith("\n")) {
    const text = "\\ " +
      (now.endsWith("\n")
        ? t("Newline at end of file added")
        : t("Newline at end of file removed"));
    lines.push({ kind: "note", text });
  }
  return { lines, status: !old && now ? "Added" : old && !now ? "Deleted" : undefined };
}

export type Stretch = [from: number, to: number];

/** The changed stretches of each line that was edited rather than rewritten. */
export function changedWords(lines: Line[]): Map<Line, Stretch[]> {
  const found = new Map<Line, Stretch[]>();
  let removed: Line[] = [];
  lines.forEach((line, at) => {
    if (line.kind === "removed") {
      if (lines[at - 1]?.kind !== "removed") removed = [];
      removed.push(line);
    } else if (line.kind === "same") {
      removed = [];
    } else if (line.kind === "added" && removed.length) {
      const old = removed.shift()!;
      const parts = diffWordsWithSpace(old.text, line.text, { maxEditLength: MAX_WORD_EDITS }) ??
        [];
      const kept = parts.filter((part) => !part.added && !part.removed).map(({ value }) => value);
      const longest = Math.max(old.text.trim().length, line.text.trim().length);
      if (kept.join("").trim().length < longest * 0.4) return;
      found.set(old, stretches(parts.filter(({ added }) => !added)));
      found.set(line, stretches(parts.filter(({ removed }) => !removed)));
    }
  });
  return found;
}

function stretches(parts: { value: string; added: boolean; removed: boolean }[]): Stretch[] {
  let end = 0;
  return parts.flatMap(({ value, added, removed }): Stretch[] => {
    end += value.length;
    return added || removed ? [[end - value.length, end]] : [];
  });
}

// A file's lines, numbered and highlighted. Long unchanged stretches are folded away.

import { type ReactNode, useMemo, useState } from "react";
import { mark, t, tn } from "../../language/mod.ts";
import type { highlight, Token } from "../code/main.ts";
import type { PickedLine } from "../types.ts";
import { changedWords, type Stretch } from "./compare.ts";
import type { Line } from "./patch.ts";

/** The unchanged lines that stay in sight beside a change. */
const CONTEXT = 3;
const BATCH = 300;
const SIGNS = { added: "+", removed: "−", same: "", note: "" };
const TAGS = { added: "ins", removed: "del", same: "span", note: "span" } as const;

export type Highlight = typeof highlight;

type Place = Omit<PickedLine, "path">;

export interface Picking {
  picksOldLines?: boolean;
  onPick?(place: Place): void;
  below(place: Place): ReactNode;
}

interface LinesProps extends Picking {
  lines: Line[];
  language?: string;
  /** Absent until its script has loaded. */
  highlight?: Highlight;
}

export function Lines({ lines, language, highlight, picksOldLines, onPick, below }: LinesProps) {
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const [limit, setLimit] = useState(BATCH);
  const tokens = useMemo(() => tokensOf(lines, language, highlight), [lines, language, highlight]);
  const words = useMemo(() => changedWords(lines), [lines]);
  const all = useMemo(() => fold(lines, unfolded), [lines, unfolded]);
  const digits = lines.reduce(
    (most, { before = 0, after = 0 }) => Math.max(most, before, after),
    10,
  );

  const pickOf = ({ before, after }: Line): Place | undefined =>
    after !== undefined
      ? { line: after, side: "new" }
      : before !== undefined && picksOldLines
      ? { line: before, side: "old" }
      : undefined;
  const shown = all.slice(0, limit);
  // A file's lines are one stop for Tab, and the arrow keys move among them.
  const [focused, setFocused] = useState<number>();
  const stops = shown.filter(({ at, folded }) => !folded && pickOf(lines[at]));
  const stop = (stops.find(({ at }) => at === focused) ?? stops[0])?.at;

  return (
    <div class="ggui-diff-lines" style={{ "--digits": `${`${digits}`.length}` }}>
      {shown.flatMap(({ at, folded }) => {
        if (folded) {
          return (
            <p key={`fold ${at}`} data-ggui-reading>
              <button type="button" onClick={() => setUnfolded([...unfolded, at])}>
                {tn("Show {count} unchanged line", "Show {count} unchanged lines", folded)}
              </button>
            </p>
          );
        }
        const line = lines[at];
        const Tag = TAGS[line.kind];
        const place = pickOf(line);
        const extra = place && below(place);
        const pick = place && onPick && (() => onPick(place));
        return [
          <div
            key={at}
            data-kind={line.kind}
            data-picked={extra ? "" : undefined}
            // Selecting the line's text is no pick.
            onClick={pick && (({ target }) =>
              (target instanceof HTMLButtonElement || getSelection()?.isCollapsed) && pick())}
          >
            <i data-number={line.before} />
            <i data-number={line.after} />
            {pick && (
              <button
                type="button"
                tabIndex={at === stop ? 0 : -1}
                aria-label={t(
                  place.side === "old" ? mark("Removed line {number}") : mark("Line {number}"),
                  { number: String(place.line) },
                )}
                aria-expanded={!!extra}
                onFocus={() => setFocused(at)}
                onKeyDown={moveFocus}
              />
            )}
            <Tag data-sign={SIGNS[line.kind]}>
              {marked(tokens.get(line) ?? [line], words.get(line))}
            </Tag>
          </div>,
          extra && <section key={`below ${at}`}>{extra}</section>,
        ];
      })}
      {all.length > limit && (
        <p data-ggui-reading>
          <button
            type="button"
            onClick={() => setLimit(limit * 2)}
          >
            {t("Show more ({count} lines are left)", { count: all.length - limit })}
          </button>
        </p>
      )}
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const button = event.target as HTMLElement;
  const all = [...button.closest(".ggui-diff-lines")!.querySelectorAll(":scope > div > button")];
  (all[all.indexOf(button) + step] as HTMLElement | undefined)?.focus();
}

/** The lines to draw, by position. One with `folded` stands for that many. */
function fold(lines: Line[], unfolded: number[]): { at: number; folded?: number }[] {
  const items = [];
  const idle = (at: number) =>
    at < lines.length &&
    lines.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).every(({ kind }) => kind === "same");
  for (let at = 0; at < lines.length;) {
    let end = at;
    while (idle(end)) end++;
    if (end - at > CONTEXT && !unfolded.includes(at)) items.push({ at, folded: end - at });
    else for (end = Math.max(end, at + 1); at < end; at++) items.push({ at });
    at = end;
  }
  return items;
}

/** Each side of a hunk is highlighted as one text, because a string or comment may span lines. */
function tokensOf(lines: Line[], language?: string, highlight?: Highlight): Map<Line, Token[]> {
  const found = new Map<Line, Token[]>();
  if (!highlight) return found;
  const hunks: Line[][] = [[]];
  for (const line of lines) line.kind === "note" ? hunks.push([]) : hunks.at(-1)!.push(line);
  for (const hunk of hunks) {
    for (const other of ["added", "removed"]) {
      const side = hunk.filter(({ kind }) => kind !== other);
      const rows: Token[][] = [[]];
      for (const token of highlight(side.map(({ text }) => text).join("\n"), language)) {
        token.text.split("\n").forEach((text, at) => {
          if (at) rows.push([]);
          rows.at(-1)!.push({ ...token, text });
        });
      }
      side.forEach((line, at) => found.set(line, rows[at]));
    }
  }
  return found;
}

/** The tokens as elements, cut where a changed stretch begins or ends. */
function marked(tokens: Token[], changed: Stretch[] = []) {
  let end = 0;
  return tokens.flatMap(({ text, className }) => {
    const start = end;
    end += text.length;
    const cuts = [start, ...changed.flat().filter((cut) => cut > start && cut < end)];
    return cuts.map((from, at) => {
      const piece = text.slice(from - start, (cuts[at + 1] ?? end) - start);
      const Tag = changed.some(([a, b]) => from >= a && from < b) ? "mark" : "span";
      return piece && <Tag key={from} class={className}>{piece}</Tag>;
    });
  });
}

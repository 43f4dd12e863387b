// Finds every clickable control, and gives it an id that lasts for as long as a click on it would
// mean the same. The click guard uses this to notice controls that have moved or changed.

import { type Box, isEmpty, isSamePlace, overlap } from "./boxes.ts";

/** The links in the middle of a long text are left out: they send nothing, and may be thousands. */
const CONTROLS = "a[href]:not([data-part=settled] *), button, input, select, textarea, label, " +
  "summary, iframe, [draggable=true], [tabindex]:not([tabindex='-1']), [data-clickable]";
const ITEM = "tr, li, article, [role=row], [role=listitem], [role=group]";
/** Words that change again this soon are a clock or a counter, and not a new meaning. */
const TICKING_MS = 2000;

export interface Control {
  element: Element;
  /** Stays the same for as long as a click would mean the same. */
  id: symbol;
  box: Box;
  /** What it acts on, if it says so in `data-about`. Then its words do not matter. */
  about: string | null;
  /** From narrow to wide: its own words, with its item's first words, and with all of its item's. */
  words: string[];
  /** When its words last changed, and the narrowest of `words` that did. */
  reworded?: { at: number; level: number };
}

export function findControls(before: Control[]): Control[] {
  const found = measure();
  const now = performance.now();
  const byElement = new Map(before.map((control) => [control.element, control]));
  const removed = before.filter(({ element }) => !element.isConnected);
  const [oldWords, newWords] = [before, found].map((all) => new Set(all.flatMap((c) => c.words)));

  return found.map((control) => {
    // Some components make new elements at each repaint, and others reuse one for another row.
    const same = byElement.get(control.element);
    const old = same ?? removed.find(({ box }) => isSamePlace(box, control.box));
    const fresh = { ...control, id: Symbol() };
    if (!old || old.about !== control.about) return fresh;
    const level = control.words.findIndex((words, at) => words !== old.words[at]);
    if (control.about !== null || level < 0) return { ...old, ...control };

    const cameFromAnother = oldWords.has(control.words[level]) || newWords.has(old.words[level]);
    if (cameFromAnother) return fresh;
    if (same && level === control.words.length - 1) return { ...old, ...control };
    const last = old.reworded;
    const isTicking = last && now - last.at < TICKING_MS && level >= last.level;
    return { ...control, id: isTicking ? old.id : fresh.id, reworded: { at: now, level } };
  });
}

function measure(): Omit<Control, "id">[] {
  // Nobody aims at a card that has not been shown yet.
  if (document.querySelector("#card[data-loading], body[data-loading]")) return [];
  const root = document.querySelector("dialog:modal") ?? document.body;
  const clips = new Map<Element, Box>();
  const visible = [...root.querySelectorAll(CONTROLS)].map((element) => ({
    element,
    box: overlap(element.getBoundingClientRect(), clipOf(element.parentElement, clips)),
    label: `${element.tagName} ${element.textContent}`,
  })).filter(({ box }) => !isEmpty(box));

  const alike = new Map<string, Element[]>();
  for (const { label, element } of visible) {
    if (!alike.get(label)?.push(element)) alike.set(label, [element]);
  }
  return visible.map(({ element, box, label }) => {
    const about = element.getAttribute("data-about");
    const item = about === null ? itemOf(element, alike.get(label)!) : element;
    const name = `${label} ${element.getAttribute("aria-label")}`;
    const words = [name, `${name}\n${firstWords(item)}`, `${name}\n\n${item.textContent}`];
    return { element, box, about, words };
  });
}

/** The row or tile that a control belongs to: all that it shares with no control of its kind. */
function itemOf(element: Element, alike: Element[]): Element {
  const at = alike.indexOf(element);
  const neighbours = [alike[at - 1], alike[at + 1]].filter(Boolean);
  if (element.matches("iframe, input, select, textarea") && !neighbours.length) return element;
  if (!neighbours.length) return element.closest(ITEM) ?? element.parentElement!;
  let item = element;
  while (!neighbours.some((other) => item.parentElement!.contains(other))) {
    item = item.parentElement!;
  }
  return item;
}

function firstWords(item: Element): string {
  const texts = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    // A template splits "Order {id}" into several nodes of one element.
    const { nodeValue, parentElement } = texts.currentNode;
    if (!nodeValue!.trim() || parentElement!.closest("button, select")) continue;
    const own = [...parentElement!.childNodes].filter((node) => node instanceof Text);
    return own.map((node) => node.data).join("");
  }
  return "";
}

/** The part of the viewport in which an element's content is not scrolled out of sight. */
function clipOf(element: Element | null, known: Map<Element, Box>): Box {
  if (!element || element === document.body) {
    return { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  }
  if (!known.has(element)) {
    const outer = clipOf(element.parentElement, known);
    const clips = getComputedStyle(element).overflow !== "visible";
    known.set(element, clips ? overlap(outer, element.getBoundingClientRect()) : outer);
  }
  return known.get(element)!;
}

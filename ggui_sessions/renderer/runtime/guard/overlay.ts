// Draws the click guard's invisible cover over places where a control has just moved, and the note
// that explains a stopped click.

import type { Box, Point } from "./boxes.ts";
import "./overlay.css";

const NOTE_MS = 5000;
const NOTE_GAP = 20;

export class Overlay {
  // Outside the body, so that it is no change of the layout that is watched.
  #root = document.documentElement.appendChild(document.createElement("div"));
  #cover = this.#root.appendChild(document.createElement("div"));
  #note?: HTMLElement;

  constructor() {
    this.#cover.className = "ggui-cover";
    this.#cover.hidden = true;
  }

  /** The cover changes the cursor, and takes the clicks that would otherwise go into a frame. */
  cover(boxes: Box[]): void {
    const outlines = new Set(
      boxes.map((b) => `M${b.left} ${b.top}H${b.right}V${b.bottom}H${b.left}Z`),
    );
    this.#cover.hidden = outlines.size === 0;
    this.#cover.style.clipPath = outlines.size ? `path("${[...outlines].join("")}")` : "";
  }

  say(text: string, { x, y }: Point): void {
    this.hideNote();
    const note = this.#note = document.createElement("p");
    Object.assign(note, { className: "ggui-moved", role: "alert", textContent: text });
    (document.querySelector("dialog:modal") ?? this.#root).append(note);
    const { offsetWidth: width, offsetHeight: height } = note;
    const above = y - NOTE_GAP - height;
    note.style.left = `${Math.max(8, Math.min(x - width / 2, innerWidth - width - 8))}px`;
    note.style.top = `${above < 0 ? y + NOTE_GAP : above}px`;
    setTimeout(() => note.remove(), NOTE_MS);
  }

  hideNote(): void {
    this.#note?.remove();
  }
}

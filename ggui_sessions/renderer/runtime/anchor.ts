// Measures how far the element being read moves when a card changes, so that the outer page can
// scroll to keep it still. The browser's own scroll anchoring cannot see into an iframe.

import type { Viewport } from "./messages.ts";

/** How far down the viewport to look, clear of a row that is half out of sight. */
const READING_LINE = 0.25;
export const TYPED_IN =
  "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

export class Anchor {
  #element?: Element;
  #top = 0;

  hold({ top, bottom }: Viewport): void {
    // The element held for a change that is not reported yet serves for this one too.
    if (this.#element) return;
    const focused = document.hasFocus() ? document.querySelector(":focus") : null;
    const inView = focused && topOf(focused) >= top && topOf(focused) < bottom;
    if (inView && (top > 0 || focused.matches(TYPED_IN))) this.#element = focused;
    // While the card's top is in sight, what arrives there should be seen.
    else if (top > 0) {
      this.#element = firstBelow(document.body, top + (bottom - top) * READING_LINE);
    }
    if (this.#element) this.#top = topOf(this.#element);
  }

  /** How far the held element has moved down since it was last asked. */
  shift(): number {
    if (!this.#element?.getClientRects().length) return 0;
    const before = this.#top;
    this.#top = topOf(this.#element);
    return this.#top - before;
  }

  release(): void {
    this.#element = undefined;
  }
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top + scrollY;
}

/** The outermost element that starts below `line`, or else the innermost that crosses it. */
function firstBelow(parent: Element, line: number): Element | undefined {
  for (const child of parent.children) {
    const { top, bottom, height } = child.getBoundingClientRect();
    if (height === 0 || bottom <= line) continue;
    return top >= line ? child : firstBelow(child, line) ?? child;
  }
}

// Keeps a card in view while the frames around it find their heights.

const SETTLE_MS = 1000;
/** Leaves the end of the card before it in sight. */
const MARGIN_PX = 96;

export class ScrollKeeper {
  #target?: Element;
  #top = MARGIN_PX;
  #until = 0;
  #alignedAt = 0;

  /** `scrolled` is called after each scroll that is made here. */
  constructor(private scrolled: () => void) {
    addEventListener("scroll", () => this.yieldToPerson());
  }

  /** Any scrolling but our own ends it. Its event comes late, so ask before a layout change too. */
  yieldToPerson(): void {
    if (Math.abs(scrollY - this.#alignedAt) > 2) this.#target = undefined;
  }

  /** Brings `target` to the top of the viewport, or as near as the page's length allows. */
  reveal(target: Element, top = MARGIN_PX): void {
    this.#target = target;
    this.#top = top;
    this.#until = Infinity;
    this.#align();
  }

  hold(target: Element): void {
    this.reveal(target, target.getBoundingClientRect().top);
  }

  resized(first: boolean): void {
    if (performance.now() > this.#until) this.#target = undefined;
    if (first) this.#until = performance.now() + SETTLE_MS;
    this.#align();
  }

  #align(): void {
    if (this.#target) scrollBy(0, this.#target.getBoundingClientRect().top - this.#top);
    this.#alignedAt = scrollY;
    this.scrolled();
  }
}

export function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

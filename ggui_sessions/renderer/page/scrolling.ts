// Keeps a card at the same place on screen while the frames around it load and change height.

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

  /**
   * Stops holding the card if the person has scrolled. Scroll events come late, so also call this
   * before a layout change.
   */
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

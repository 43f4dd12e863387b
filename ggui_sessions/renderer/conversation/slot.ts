// One card's place in a conversation. A card is a whole page with a socket of its own, so it is
// loaded only while it is near the screen, and its place keeps its height while it is not.

import "../embed/element.ts";

const slots = new WeakMap<Element, Slot>();
const nearScreen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) slots.get(target)!.setNear(isIntersecting);
}, { rootMargin: "100% 0px" });

export class Slot {
  readonly item = document.createElement("li");
  openGates = 0;
  /** It was rendered while the page was open, and has not been on the screen yet. */
  isUnseen = false;
  #card?: HTMLElement;
  #isNear = false;
  #isNewest = false;
  /** A card that was used may hold what a person typed, so it stays loaded. */
  #wasUsed = false;

  constructor(private url: string, private label: string) {
    slots.set(this.item, this);
    nearScreen.observe(this.item);
    this.item.addEventListener("ggui-used", () => this.#wasUsed = true);
  }

  setNear(isNear: boolean): void {
    this.#isNear = isNear;
    this.#loadOrUnload();
  }

  setNewest(isNewest: boolean): void {
    this.#isNewest = isNewest;
    this.#loadOrUnload();
  }

  remove(): void {
    nearScreen.unobserve(this.item);
    this.item.remove();
  }

  #loadOrUnload(): void {
    const isNeeded = this.#isNear || this.#isNewest || this.#wasUsed;
    if (isNeeded && !this.#card) {
      this.#card = document.createElement("ggui-card");
      this.#card.setAttribute("src", this.url);
      this.#card.setAttribute("label", this.label);
      this.item.append(this.#card);
      this.#releaseHeightOnceDrawn(this.#card);
    } else if (!isNeeded && this.#card) {
      this.item.style.minHeight = `${this.item.offsetHeight}px`;
      this.#card.remove();
      this.#card = undefined;
    }
  }

  /** A card that is loaded again starts short, which would move everything below it. */
  #releaseHeightOnceDrawn(card: HTMLElement): void {
    const kept = parseFloat(this.item.style.minHeight);
    if (!kept) return;
    const sizes = new ResizeObserver(() => {
      if (card.isConnected && card.offsetHeight < kept) return;
      if (card.isConnected) this.item.style.minHeight = "";
      sizes.disconnect();
    });
    sizes.observe(card);
  }
}

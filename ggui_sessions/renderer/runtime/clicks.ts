// Intercepts two kinds of click in a card: a link is handed to the outer page to open, and the
// second half of a double click is dropped so that no action is sent twice.

import type { CardStore } from "../wire/store.ts";

export const OPENABLE = /^(https?:\/\/|mailto:)/i;
const DOUBLE_TAP = { ms: 300, pixels: 20 };

/** A sandboxed frame can open no window, and must not navigate away from its card. */
export function divertLinks(open: (url: string) => void): void {
  const divert = (event: MouseEvent) => {
    const link = (event.target as Element).closest?.("a[href]");
    if (!link || event.button > 1) return;
    event.preventDefault();
    open(link.getAttribute("href")!);
  };
  addEventListener("click", divert, { capture: true });
  addEventListener("auxclick", divert, { capture: true });
}

/**
 * Once a click has sent an action, the second half of a double click is dropped. It could land on a
 * form that was just cleared, or on the row that has moved up. A third click shows that it was a run
 * of clicks, and then the second counts after all. A key that is held down counts once.
 */
export function absorbDoubleClicks(store: CardStore): void {
  const newest = () => store.view.deliveries.at(-1)?.actionId;
  let before = newest();
  const absorb = (event: Event, isRepeat: boolean) => {
    if (!isRepeat) before = newest();
    else if (newest() !== before) swallow(event);
  };
  let clicks = 0;
  let dropped: { target: Element; meaning: string } | undefined;

  addEventListener("pointerdown", () => store.pressed(), { capture: true });
  // Safari does not count taps in `detail`.
  let taps: PointerEvent[] = [];
  addEventListener("pointerup", (event) => {
    taps = event.pointerType === "touch" ? [event, ...taps.slice(0, 1)] : [];
  }, { capture: true });
  addEventListener("click", (event) => {
    // A click with no `detail` comes from a key or a label, so it is not counted again.
    if (!event.detail) return;
    const target = event.target as Element;
    const meaning = target.closest("[data-about]")?.getAttribute("data-about") ??
      target.textContent!;
    clicks = event.detail > 1 || isDoubleTap(taps) ? clicks + 1 : 1;
    if (clicks === 3 && dropped?.target === target && dropped.meaning === meaning) {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
      store.pressed();
    }
    absorb(event, clicks === 2);
    dropped = event.defaultPrevented ? { target, meaning } : undefined;
  }, { capture: true });
  addEventListener("keydown", (event) => {
    if (!event.repeat) store.pressed();
    if (event.key === "Enter") absorb(event, event.repeat);
  }, { capture: true });
}

function isDoubleTap([second, first]: PointerEvent[]): boolean {
  return !!first && second.timeStamp - first.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP.pixels;
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

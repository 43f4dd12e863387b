// The two kinds of click that a card does not handle itself: on links, and repeated ones.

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
 * Once a click has sent an action, the rest of that double click is dropped. It could land on a
 * form that was just cleared, or on the row that has moved up. A key that is held down counts once.
 */
export function absorbDoubleClicks(store: CardStore): void {
  const newest = () => store.view.deliveries.at(-1)?.actionId;
  let before = newest();
  const absorb = (event: Event, isRepeat: boolean) => {
    if (!isRepeat) before = newest();
    else if (newest() !== before) swallow(event);
  };

  addEventListener("pointerdown", () => store.pressed(), { capture: true });
  // Safari does not count taps in `detail`.
  let taps: PointerEvent[] = [];
  addEventListener("pointerup", (event) => {
    taps = event.pointerType === "touch" ? [event, ...taps.slice(0, 1)] : [];
  }, { capture: true });
  addEventListener("click", (event) => {
    // A key, or a label that passes its click on, continues whatever began it.
    if (event.detail > 0) absorb(event, event.detail > 1 || isDoubleTap(taps));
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

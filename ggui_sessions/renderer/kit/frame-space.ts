// Makes room for a dialog or a menu. A frame is only as tall as its card, and cuts off the rest.

export const GAP = 8;
export const FOCUSABLE = "a[href], button, input, select, textarea, [tabindex]";

export function within(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The lowest edge of each open dialog or menu, in pixels from the top of the frame. */
const bottoms = new Map<Element, number>();

/** Grows the card until it reaches `bottom`. Without `bottom`, gives the element's room back. */
export function reserveRoom(element: Element, bottom?: number): void {
  if (bottom === undefined) bottoms.delete(element);
  else bottoms.set(element, bottom + 2 * GAP);
  const shell = document.querySelector<HTMLElement>(".ggui-shell");
  if (shell) shell.style.minBlockSize = bottoms.size ? `${Math.max(...bottoms.values())}px` : "";
}

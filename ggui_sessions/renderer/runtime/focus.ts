// Keeps the keyboard's focus in the card when a redraw removes, moves or disables the control that
// has it. It goes to what is around that place, and never to another control, which a second Enter
// would press.

type Place = [element: HTMLElement, ...neighbours: (Element | null)[]];

export function keepFocus(root: HTMLElement): void {
  /** From the focused control outwards. */
  let trail: Place[] = [];
  let standIn: HTMLElement | undefined;

  const remember = (control: HTMLElement) => {
    trail = [];
    for (let at = control; root.contains(at); at = at.parentElement!) {
      trail.push([at, at.nextElementSibling, at.previousElementSibling]);
    }
  };
  const recover = () => {
    const control = trail[0]?.[0];
    const active = document.activeElement;
    if (!control || !document.hasFocus()) return;
    if (active !== document.body && active !== control && active !== standIn) return;
    // Focusing a date again would make it forget the digits of a half-typed year.
    if (active !== control) control.focus({ preventScroll: true });
    if (control.matches(":focus:not(:disabled)")) return remember(control);
    if (active === standIn) return;

    const kept = trail.findIndex(([element], at) => at > 0 && element.checkVisibility());
    const [gone, ...neighbours] = trail[kept - 1] ?? [];
    if (!gone) return;
    const isRow = (other: Element | null) =>
      other?.tagName === gone.tagName && other.checkVisibility() &&
      (other as HTMLElement).tabIndex < 0;
    rest((gone !== control && neighbours.find(isRow) || trail[kept][0]) as HTMLElement);
  };
  const rest = (element: HTMLElement) => {
    standIn = element;
    if (!element.hasAttribute("tabindex")) {
      element.tabIndex = -1;
      // Without the timer, the click guard takes this change for a redraw that moved the focus.
      element.onblur = () =>
        document.hasFocus() &&
        setTimeout(() => element === document.activeElement || element.removeAttribute("tabindex"));
    }
    element.focus({ preventScroll: true });
  };

  // The page gives the focus to the frame of a card that replaces the one that had it.
  setTimeout(() => document.hasFocus() && document.activeElement === document.body && rest(root));
  addEventListener("focusin", ({ target }) => {
    if (target === standIn) return;
    trail = [];
    if ((target as Element).matches(":focus-visible")) remember(target as HTMLElement);
  });
  addEventListener("pointerdown", () => trail = [], { capture: true });
  // The timer lets a part of the card that moves the focus by itself go first.
  new MutationObserver(() => trail.length && setTimeout(recover))
    .observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}

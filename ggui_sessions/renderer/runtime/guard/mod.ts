// Stops a click that was aimed at something which has just moved or changed, and says so.
//
// A person needs a moment to notice a change. For that long, the place that a control has left
// takes no clicks, whatever is there now. Changes that the person made are not counted.

import { mark, t } from "../../language/mod.ts";
import { TYPED_IN } from "../anchor.ts";
import { swallow } from "../clicks.ts";
import type { ToFrame } from "../messages.ts";
import { around, type Box, contains, isSamePlace, overlap, type Point, without } from "./boxes.ts";
import { type Control, findControls } from "./controls.ts";
import { Overlay } from "./overlay.ts";

const REACTION_MS = 700;
/** Nobody aims at a layout that was shown for less than this. */
const GLIMPSE_MS = 100;
/** A hand that rests on a mouse still moves it this far. */
const RESTING_PX = 10;
const INPUTS = ["pointerdown", "pointerup", "click", "keydown", "keyup", "input", "wheel", "drop"];
const NOTE = mark("This had just moved or changed, so nothing was sent. Try again.");

interface Layout {
  controls: Control[];
  /** When it was replaced. */
  until: number;
}

export class ClickGuard {
  #overlay = new Overlay();
  #controls: Control[] = [];
  #shownAt = 0;
  #past: Layout[] = [];
  #covered: Box[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #byPerson = false;
  #scrolledTo = 0;
  #mouse?: Point & { since: number };
  /** `handedAt` is when a redraw, rather than the person, gave it the focus or a new meaning. */
  #focus?: { id?: symbol; handedAt: number };

  /** It watches the whole document. `stopped` is called for each click or key that it stops. */
  constructor(private stopped?: () => void) {
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => this.check()).observe(document.body, everything);
    new ResizeObserver(() => this.check()).observe(document.body);
    this.#watchPointer();
    this.#watchKeyboard();
    this.#watchPerson();
  }

  /** Compares the layout with the last one. Call it after scrolling the page from code. */
  check(byPerson = this.#byPerson): void {
    const before = this.#controls;
    this.#controls = findControls(before);
    this.#scrolledTo = scrollY;
    const places = this.#places();
    const changed = before.filter(({ id, box }) => !isSamePlace(box, places.get(id)));
    if (byPerson) {
      const known = new Set(changed.map(({ id }) => id));
      for (const past of this.#past) {
        past.controls = past.controls.filter(({ id }) => !known.has(id));
      }
      if (this.#mouse && changed.length) this.#mouse.since = performance.now();
    } else if (changed.length || before.length < this.#controls.length) {
      if (before.length) this.#past.push({ controls: before, until: performance.now() });
      for (const { element, id, box } of changed) {
        tellFrame(element, (places.get(id) ?? box).top - box.top);
      }
    }
    if (changed.length) this.#shownAt = performance.now();
    this.#followFocus(byPerson);
    this.#draw();
  }

  /** The whole document has moved down on the screen, because the frame that holds it has. */
  moved(by: number): void {
    const until = performance.now();
    // The page may have scrolled just to undo the newest change, which nobody has then seen.
    if (until - this.#shownAt > GLIMPSE_MS) this.#past.push({ controls: this.#controls, until });
    for (const past of this.#past) {
      past.controls = past.controls.map(({ box, ...control }) => ({
        ...control,
        box: { ...box, top: box.top - by, bottom: box.bottom - by },
      }));
    }
    if (this.#mouse) this.#mouse.y -= by;
    for (const { element } of this.#controls) tellFrame(element, by);
    this.#draw();
  }

  /** Whatever is inside `container` has just appeared, where something else may have been. */
  appeared(container: Element): void {
    const inside = this.#controls.filter(({ element }) => container.contains(element));
    const controls = inside.map((control) => ({ ...control, id: Symbol() }));
    this.#past.push({ controls, until: performance.now() });
    this.#draw();
  }

  #places(): Map<symbol, Box> {
    return new Map(this.#controls.map(({ id, box }) => [id, box]));
  }

  #draw(): void {
    const now = performance.now();
    const places = this.#places();
    this.#past = this.#past.filter(({ until }) => now - until < REACTION_MS);
    this.#covered = this.#past.flatMap((layout) => [
      ...layout.controls.flatMap(({ id, box }) => without(box, places.get(id))),
      ...this.#arrivedUnderMouse(layout),
    ]);
    this.#overlay.cover(this.#covered);
    clearTimeout(this.#timer);
    if (!this.#covered.length) return;
    this.#timer = setTimeout(() => this.#draw(), this.#past[0].until + REACTION_MS - now);
  }

  #arrivedUnderMouse({ controls, until }: Layout): Box[] {
    const mouse = this.#mouse;
    if (!mouse || mouse.since > until) return [];
    const were = controls.filter(({ box }) => contains(box, mouse)).map(({ id }) => id);
    return this.#controls
      .filter(({ id, box }) => contains(box, mouse) && !were.includes(id))
      .map(({ box }) => overlap(box, around(mouse, RESTING_PX)));
  }

  #stop(event: Event, where: Point): void {
    swallow(event);
    this.#overlay.say(t(NOTE), where);
    this.stopped?.();
  }

  #watchPointer(): void {
    const isCovered = (point: Point) => this.#covered.some((box) => contains(box, point));
    let press: { at: Point; stopped: boolean } | undefined;
    listen("pointerdown", (event) => {
      this.#overlay.hideNote();
      press = { at: event, stopped: event.button === 0 && isCovered(event) };
      if (press.stopped) swallow(event);
    });
    // The change can also come between the press and the release. The end of a drag is let through.
    listen("pointerup", (event) => {
      if (!press || event.button !== 0 || !contains(around(press.at, RESTING_PX), event)) return;
      press.stopped ||= isCovered(event);
      if (press.stopped) this.#stop(event, event);
    });
    listen("click", (event) => {
      if (press?.stopped && event.detail > 0) swallow(event);
      press = undefined;
    });
    listen("pointermove", ({ x, y, pointerType }) => {
      if (this.#mouse && contains(around(this.#mouse, RESTING_PX), { x, y })) return;
      this.#mouse = pointerType === "touch" ? undefined : { x, y, since: performance.now() };
    });
    listen("pointerout", ({ relatedTarget }) => {
      if (!relatedTarget || relatedTarget instanceof HTMLIFrameElement) this.#mouse = undefined;
    });
  }

  #watchKeyboard(): void {
    // Wait a microtask, so that a focus move caused by a redraw is not credited to the person.
    listen("focusin", () => queueMicrotask(() => this.#followFocus(true)));
    listen("input", () => this.#focus &&= { ...this.#focus, handedAt: -Infinity });
    listen("keydown", (event) => {
      const target = event.target as Element;
      const presses = event.key === "Enter" || event.key === " " && !target.matches(TYPED_IN);
      const isNew = performance.now() - (this.#focus?.handedAt ?? -Infinity) < REACTION_MS;
      if (!presses || !isNew) return;
      const { left, top, width } = target.getBoundingClientRect();
      this.#stop(event, { x: left + width / 2, y: top });
    });
  }

  #followFocus(byPerson: boolean): void {
    const id = this.#controls.find(({ element }) => element === document.activeElement)?.id;
    if (id === this.#focus?.id) return;
    this.#focus = id && { id, handedAt: byPerson ? -Infinity : performance.now() };
  }

  /** What changes in the same task as a person's input is their own doing. */
  #watchPerson(): void {
    const begin = () => {
      this.#byPerson = true;
      setTimeout(() => this.#byPerson = false);
    };
    for (const type of INPUTS) addEventListener(type, begin, { capture: true, passive: true });
    listen("pointermove", ({ buttons }) => buttons && begin());
    addEventListener("message", () => this.#byPerson = false, { capture: true });
    listen("scroll", ({ target }) => {
      if (target !== document || scrollY !== this.#scrolledTo) this.check(true);
    });
  }
}

function listen<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => unknown,
): void {
  addEventListener(type, handle, { capture: true });
}

/** A card's frame cannot tell that it has been moved. */
function tellFrame(element: Element, by: number): void {
  if (!(element instanceof HTMLIFrameElement) || Math.abs(by) < 1) return;
  element.contentWindow?.postMessage({ type: "moved", by } satisfies ToFrame, "*");
}

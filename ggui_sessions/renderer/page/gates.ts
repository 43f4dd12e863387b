// Places gates (an agent's questions) on the card page, outside the card's frame so that its code
// cannot answer them. It loads their script when first needed, and points to one that is off
// screen.

import type { mountGates } from "../gates/mod.tsx";
import { t, tn } from "../language/mod.ts";
import { type GateStore, isResolved } from "../live/gates.ts";

const RETRY_MS = 2000;

export class GatePlacement {
  #live = document.getElementById("gates")!;
  /** Announces open gates, and leads to them when they are out of sight. */
  #cue = document.getElementById("gate-cue")!;
  #epoch = 0;
  #frozen = new Map<number, Element>();
  #mount?: typeof mountGates;
  #loading = false;

  constructor(
    private store: GateStore,
    /** Called once, with the first open gate, when gates have first been drawn. */
    private appeared: (gate: Element) => void,
  ) {
    store.subscribe(() => this.#draw());
    this.#cue.querySelector("button")!.onclick = () => {
      this.#firstOpen()?.focus({ preventScroll: true });
      this.#firstOpen()?.scrollIntoView();
    };
    addEventListener("scroll", () => this.#updateCue(), { passive: true });
    new ResizeObserver(() => this.#updateCue()).observe(document.body);
  }

  get isLoading(): boolean {
    return this.#loading && !this.#mount;
  }

  follow(epoch: number): void {
    this.#epoch = epoch;
    this.#draw();
  }

  /** `box` will hold the gates that were resolved in a frozen epoch. */
  keep(epoch: number, box: Element): void {
    this.#frozen.set(epoch, box);
    this.#draw();
  }

  #draw(): void {
    const { store } = this;
    const epochs = new Set(store.all.map(({ epoch }) => epoch));
    if (!this.#mount) return void (epochs.size && this.#load());
    this.#mount(this.#live, { store, epoch: this.#epoch, live: true });
    for (const [epoch, box] of this.#frozen) {
      if (epochs.has(epoch)) this.#mount(box, { store, epoch, live: false });
    }
    this.#updateCue();
  }

  // Most cards never have a gate, and its forms weigh several times as much as this page.
  async #load(): Promise<void> {
    if (this.#loading) return;
    this.#loading = true;
    const { script: src, styles: href } = this.#live.dataset;
    await Promise.all([attach("script", { src }), attach("link", { rel: "stylesheet", href })]);
    this.#mount = Reflect.get(globalThis, "mountGates");
    this.#draw();
    const gate = this.#firstOpen();
    if (gate) this.appeared(gate);
  }

  #firstOpen(): HTMLElement | null {
    return this.#live.querySelector("[data-open]");
  }

  #updateCue(): void {
    const count = this.store.all.filter((gate) => !isResolved(gate)).length;
    const text = count > 1
      ? tn("{count} question is waiting", "{count} questions are waiting", count)
      : t("A question is waiting");
    const button = this.#cue.querySelector("button")!;
    const top = this.#firstOpen()?.getBoundingClientRect().top ?? 0;
    button.hidden = !count;
    if (button.textContent !== text) button.textContent = text;
    this.#cue.toggleAttribute("data-needed", top > innerHeight - 80);
  }
}

/** Resolves once it has loaded, however long the server is away. */
function attach(tag: "script" | "link", properties: object): Promise<unknown> {
  return new Promise((resolve) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.onload = resolve;
    element.onerror = () => {
      element.remove();
      setTimeout(() => resolve(attach(tag, properties)), RETRY_MS);
    };
    document.head.append(element);
  });
}

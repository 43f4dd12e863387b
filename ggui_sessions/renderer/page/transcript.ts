// Shows a session's cards in order: the frozen earlier ones (epochs), then the live one. Earlier
// cards are fetched a few at a time.

import type { CardEvents } from "../embed/events.ts";
import { applyLookTo } from "../kit/look.ts";
import { t } from "../language/mod.ts";
import type { SessionApi } from "../live/api.ts";
import type { FrozenEpoch } from "../live/frames.ts";
import { isBlank, isResolved } from "../live/gates.ts";
import type { LiveSession } from "../live/session.ts";
import { showWhenLoaded } from "../runtime/first-sight.ts";
import type { ClickGuard } from "../runtime/guard/mod.ts";
import type { ToCard } from "../wire/port.ts";
import type { CardView } from "../wire/types.ts";
import { CardFrame } from "./frame.ts";
import { GatePlacement } from "./gates.ts";
import { pageTheme } from "./look.ts";
import { isInView, ScrollKeeper } from "./scrolling.ts";

const SHOWN_AT_FIRST = 3;
const PAGE = 10;
const MAX_TITLE = 80;

interface Entry {
  epoch: number;
  item: HTMLElement;
  frame: CardFrame;
  /** Holds its gates once it is frozen. */
  gates: HTMLElement;
  /** Shown while the epoch before this one is missing. */
  earlier: HTMLButtonElement;
  /** Whether it shows the state that the server froze. */
  isFinal: boolean;
}

export class Transcript {
  #entries = new Map<number, Entry>();
  #head?: Entry;
  #scroll = new ScrollKeeper(() => this.guard.check());
  #gates: GatePlacement;
  #openedOnGate = false;

  constructor(
    private list: HTMLElement,
    private frameUrl: string,
    private api: SessionApi,
    private session: LiveSession,
    private guard: ClickGuard,
    private events: CardEvents,
  ) {
    // Someone who opens the page while a question waits has come to answer it.
    this.#gates = new GatePlacement(session.gates, (gate) => {
      if (!this.#openedOnGate) return;
      this.#scroll.reveal(gate);
      if (!list.querySelector("[aria-busy]")) this.#scroll.resized(true);
    });
  }

  openEpoch(view: CardView): void {
    const previous = this.#head;
    const following = !previous || isInView(previous.item);
    const head = this.#head = this.#add(view);
    showHeading(view);
    this.#gates.follow(view.epoch);
    if (previous) this.#gates.keep(previous.epoch, previous.gates);
    else this.#startOnGates(view);
    if (!previous && (view.epoch > 0 || this.#gates.isLoading)) this.#showTogether();
    if (previous?.frame.hasFocus) head.frame.focus();
    if (following && view.epoch > 0) this.#scroll.reveal(head.item);
    if (previous) this.catchUp();
  }

  /** Earlier cards would push the live one down as they arrive, and it would push its gates. */
  #showTogether(): void {
    let isFetching = true;
    this.catchUp().then(() => isFetching = false);
    const isDrawing = () => [...this.list.querySelectorAll("[aria-busy]")].some(isInView);
    showWhenLoaded(document.body, () => isFetching || this.#gates.isLoading || isDrawing());
  }

  tell(epoch: number, message: ToCard): void {
    this.#entries.get(epoch)?.frame.tell(message);
    if (message.type === "change" && message.change.props) showHeading(this.#head!.frame.view);
  }

  /** Fetches the frozen state of the latest epochs, and of any that froze on this page. */
  async catchUp(): Promise<void> {
    const head = this.#head?.epoch ?? 0;
    try {
      const latest = this.#entries.get(head - 1);
      if (head > 0 && !latest?.isFinal) await this.#fetchBefore(head, latest ? 1 : SHOWN_AT_FIRST);
      for (const { epoch, isFinal } of this.#entries.values()) {
        if (epoch < head && !isFinal) await this.#fetchBefore(epoch + 1, 1);
      }
    } catch {
      // The next connection catches up again.
    }
  }

  #startOnGates(view: CardView): void {
    const gates = this.session.gates.all;
    this.#openedOnGate = !gates.every(isResolved);
    if (!gates.length || !isBlank(view)) return;
    this.list.hidden = true;
    showTitle(gates[0].title);
  }

  async #fetchBefore(before: number, limit: number, arrived?: () => void): Promise<void> {
    const { epochs } = await this.api.read<{ epochs: FrozenEpoch[] }>("epochs", { before, limit });
    this.#scroll.yieldToPerson();
    arrived?.();
    for (const frozen of epochs) this.#showFrozen(frozen);
    this.#scroll.resized(false);
  }

  #showFrozen({ epoch, props, view: shown, context, streams, gates, look }: FrozenEpoch): void {
    const known = this.#entries.get(epoch);
    if (known?.isFinal) return;
    const view: CardView = {
      ...this.#head!.frame.view,
      epoch,
      state: "frozen",
      props,
      view: shown,
      look: pageTheme.isEmbedders ? pageTheme.look : look,
      context,
      streamItems: Object.values(streams).flat(),
      deliveries: this.session.deliveries.ofEpoch(epoch),
      drafts: {},
    };
    known?.frame.tell({ type: "show", view });
    const entry = known ?? this.#add(view);
    entry.isFinal = true;
    applyLookTo(entry.gates, view.look);
    this.session.gates.addGates(gates);
    this.#gates.keep(epoch, entry.gates);
  }

  #add(view: CardView): Entry {
    const { epoch } = view;
    const replacesAnother = !!this.#head && epoch > this.#head.epoch;
    const item = document.createElement("li");
    const earlier = document.createElement("button");
    const box = document.createElement("div");
    const gates = document.createElement("div");
    item.dataset.epoch = String(epoch);
    item.append(earlier, box, gates);
    // Moving a frame would reload it, so each goes straight to its place.
    const next = Math.min(...[...this.#entries.keys()].filter((other) => other > epoch));
    this.list.insertBefore(item, this.#entries.get(next)?.item ?? null);

    const frame = new CardFrame(box, {
      src: this.frameUrl,
      title: () => t("Card {number}", { number: epoch + 1 }),
      view,
      onCardMessage: (message) => {
        this.session.onCardMessage(epoch, message);
        this.events.fromCard(message);
      },
      files: this.session.files,
      used: () => this.events.used(),
      resizing: () => this.#scroll.yieldToPerson(),
      resized: (first) => {
        // Epochs share a contract, so one card's height is a fair guess at the next one's.
        if (epoch === this.#head?.epoch) {
          this.list.style.setProperty("--likely-height", box.style.height);
          this.events.drawn();
        }
        this.#scroll.resized(first);
        if (first && replacesAnother) this.guard.appeared(box);
      },
    });
    const entry = { epoch, item, frame, gates, earlier, isFinal: false };
    earlier.onclick = () => this.#showEarlier(entry, box);
    this.#entries.set(epoch, entry);
    this.#offerEarlier();
    return entry;
  }

  async #showEarlier({ epoch, earlier, frame }: Entry, box: HTMLElement): Promise<void> {
    try {
      await this.#fetchBefore(epoch, PAGE, () => this.#scroll.hold(box));
      frame.focus();
    } catch {
      earlier.textContent = t("Earlier cards could not be loaded. Try again");
    }
  }

  #offerEarlier(): void {
    let previous = -1;
    const inOrder = [...this.#entries.values()].sort((a, b) => a.epoch - b.epoch);
    for (const { epoch, earlier } of inOrder) {
      const missing = epoch - previous - 1;
      earlier.hidden = missing === 0;
      earlier.textContent = t("Show earlier cards ({count})", { count: missing });
      previous = epoch;
    }
  }
}

/** A board, a calendar or a table of many columns gets more of a large screen. */
function showHeading({ view, props }: CardView): void {
  const [key = "title"] = Object.entries(view?.props ?? {}).find(([, one]) => one.as === "title") ??
    [];
  showTitle(view?.props?.[key]?.as === "title" && props[key] || view?.title);
  document.body.toggleAttribute("data-wide", !!view?.wide);
}

function showTitle(title: unknown): void {
  if (typeof title !== "string" || !title.trim()) return;
  document.title = document.querySelector("h1")!.textContent = title.slice(0, MAX_TITLE);
}

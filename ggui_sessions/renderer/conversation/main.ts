// The script of a conversation's page. It shows one host session's cards as they are rendered.

import { Poller } from "../inbox/poller.ts";
import { t } from "../language/mod.ts";
import { withQuery } from "../live/api.ts";
import { isInView, ScrollKeeper } from "../page/scrolling.ts";
import { Slot } from "./slot.ts";
import "./conversation.css";

const POLL_MS = 1000;
/** A slow phone needs this long for several cards. Scrolling or using a card ends it sooner. */
const SETTLE_MS = 30_000;
const SHOWN_AT_ONCE = 10;
const ALWAYS_LOADED = 3;

interface Listed {
  url: string;
  openGates: number;
}

const element = (id: string) => document.getElementById(id)!;
const list = element("cards");
const earlier = element("earlier");
const cue = element("gate-cue").querySelector("button")!;
let pageHeight = 0;
// Cards that change their heights scroll the page too. This listener comes before the keeper's,
// which would take that for the person's doing.
addEventListener("scroll", () => pageHeight === list.offsetHeight || keepAligned());
const scroll = new ScrollKeeper(() => pageHeight = list.offsetHeight);
const slots = new Map<string, Slot>();
let cards: Listed[] = [];
let version: string | undefined;
let settlesAt = 0;

const poller: Poller<{ version: string; cards?: Listed[] }> = new Poller(POLL_MS, {
  url() {
    const k = new URLSearchParams(location.search).get("k") ?? "";
    return withQuery(list.dataset.route!, { k, version });
  },
  take(reply) {
    const isFirst = !version;
    version = reply.version;
    if (!reply.cards) return;
    const before = new Set(cards.map(({ url }) => url));
    cards = reply.cards;
    const added = cards.filter(({ url }) => !before.has(url));
    show(added.slice(-SHOWN_AT_ONCE));
    // The page scrolls by itself only at first. Later, that would move a card under a finger.
    if (isFirst && cards.length > 1) keepInPlace(shown().at(-1)!, "reveal");
    for (const { url } of isFirst ? [] : added.slice(-SHOWN_AT_ONCE)) {
      slots.get(url)!.isUnseen = true;
    }
    updateCue();
  },
  stateChanged() {
    if (!poller.ending) return;
    cards = [];
    show([]);
    updateCue();
  },
});

function shown(): Slot[] {
  return cards.flatMap(({ url }) => slots.get(url) ?? []);
}

/** Adds these cards, and any on which a question waits. Removes those that are no longer listed. */
function show(wanted: Listed[]): void {
  const listed = new Set(cards.map(({ url }) => url));
  for (const [url, slot] of slots) {
    if (!listed.has(url) && slots.delete(url)) slot.remove();
  }
  let next: Element | null = null;
  for (const [index, card] of [...cards.entries()].reverse()) {
    let slot = slots.get(card.url);
    if (!slot && (card.openGates || wanted.includes(card))) {
      slots.set(
        card.url,
        slot = new Slot(card.url, t("Conversation card {number}", { number: index + 1 })),
      );
      list.insertBefore(slot.item, next); // Moving a frame would reload it.
    }
    if (!slot) continue;
    slot.openGates = card.openGates;
    slot.setNewest(index >= cards.length - ALWAYS_LOADED);
    next = slot.item;
  }
  const waiting = cards.reduce((sum, { openGates }) => sum + openGates, 0);
  document.title = waiting ? `(${waiting}) ${t("Conversation")}` : t("Conversation");
  earlier.hidden = slots.size === cards.length;
  earlier.textContent = t("Show earlier cards ({count})", { count: cards.length - slots.size });
  element("empty").hidden = cards.length > 0 || !!poller.ending;
}

/** The cards around it change their heights as they load. */
function keepInPlace({ item }: Slot, how: "reveal" | "hold"): void {
  scroll[how](item);
  settlesAt = performance.now() + SETTLE_MS;
}

function keepAligned(): void {
  if (document.activeElement?.matches("ggui-card")) settlesAt = 0;
  if (performance.now() < settlesAt) scroll.resized(false);
}

/** Points to a question, or else to a new card, that is off the screen. */
function updateCue(): void {
  for (const slot of slots.values()) slot.isUnseen &&= !isInView(slot.item);
  const asking = shown().filter(({ openGates }) => openGates);
  const question = asking.some(({ item }) => isInView(item)) ? undefined : asking[0];
  const target = question ?? shown().find(({ isUnseen }) => isUnseen);
  cue.hidden = !target;
  if (!target) return;
  const text = question ? t("A question is waiting") : t("A new card");
  if (cue.textContent !== text) cue.textContent = text;
  cue.toggleAttribute("data-above", target.item.getBoundingClientRect().top < 0);
  cue.onclick = () => keepInPlace(target, "reveal");
}

earlier.onclick = () => {
  const [first] = shown();
  if (first) keepInPlace(first, "hold");
  show(cards.filter(({ url }) => !slots.has(url)).slice(-SHOWN_AT_ONCE));
};
new ResizeObserver(() => {
  keepAligned();
  updateCue();
}).observe(list);
addEventListener("scroll", updateCue, { passive: true });
poller.run();

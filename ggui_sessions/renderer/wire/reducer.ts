// Applies a message to the data from which a card is drawn. The card's frame and the page around it
// each keep a copy, and both update it with this reducer.

import { groupedBy } from "../views/lazy/fields.ts";
import { asOneItem, isOneText } from "./pieces.ts";
import type { ToCard } from "./port.ts";
import type { CardView, Delivery, StreamItem } from "./types.ts";

const MAX_ITEMS_PER_CHANNEL = 1000;
export const MAX_DELIVERIES = 1000;

export function nextView(view: CardView, message: ToCard): CardView {
  switch (message.type) {
    case "show":
      return { ...message.view, drafts: view.drafts };
    case "change": {
      const { change } = message;
      const context = change.context ? { ...view.context, ...change.context } : view.context;
      return { ...view, ...change, context };
    }
    case "stream":
      return { ...view, streamItems: withItems(view, message.items) };
    case "delivery":
      return { ...view, deliveries: withDelivery(view.deliveries, message.delivery) };
    case "draft":
      return { ...view, drafts: { ...view.drafts, [message.key]: message.kept } };
  }
}

/** Whether the server has the action. */
export function isStored({ status }: Delivery): boolean {
  return status !== "sending" && status !== "offline" && status !== "refused";
}

function withItems({ streamItems, view }: CardView, added: readonly StreamItem[]): StreamItem[] {
  const channels = groupedBy([...streamItems, ...added], ({ channel }) => channel);
  return [...channels].flatMap(([channel, items]) => {
    if (items.at(-1)!.mode === "replace") return items.slice(-1);
    if (items.length <= MAX_ITEMS_PER_CHANNEL || !isOneText(view, channel)) {
      return items.slice(-MAX_ITEMS_PER_CHANNEL);
    }
    const oldest = items.splice(0, items.length - MAX_ITEMS_PER_CHANNEL + 1);
    return [asOneItem(view!.streams![channel], oldest), ...items];
  }).sort((a, b) => a.seq - b.seq);
}

function withDelivery(held: readonly Delivery[], delivery: Delivery): Delivery[] {
  const at = held.findIndex((other) => other.actionId === delivery.actionId);
  return at < 0 ? [...held, delivery].slice(-MAX_DELIVERIES) : held.with(at, delivery);
}

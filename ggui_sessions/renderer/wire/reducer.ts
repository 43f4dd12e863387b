// Applies a message to the data from which a card is drawn. The card's frame and the page around it
// each keep a copy, and both update it with this reducer.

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
      return { ...view, streamItems: withItems(view.streamItems, message.items) };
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

function withItems(held: readonly StreamItem[], added: readonly StreamItem[]): StreamItem[] {
  const remaining = new Map<string, number>();
  return [...held, ...added].reverse().filter((item) => {
    const left = remaining.get(item.channel) ?? MAX_ITEMS_PER_CHANNEL;
    remaining.set(item.channel, item.mode === "replace" ? 0 : left - 1);
    return left > 0;
  }).reverse();
}

function withDelivery(held: readonly Delivery[], delivery: Delivery): Delivery[] {
  const at = held.findIndex((other) => other.actionId === delivery.actionId);
  return at < 0 ? [...held, delivery].slice(-MAX_DELIVERIES) : held.with(at, delivery);
}

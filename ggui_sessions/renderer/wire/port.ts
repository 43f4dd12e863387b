// The types of the messages between a card and the code that connects it to the server.

import type { FileChannel } from "../files/channel.ts";
import type { PropsChange } from "./changes.ts";
import type { CardView, ComponentError, Delivery, KeptDraft, StreamItem } from "./types.ts";

/** Without `kept`, the draft is gone. */
interface DraftMessage {
  type: "draft";
  key: string;
  kept?: KeptDraft;
}

export type ToCard =
  | { type: "show"; view: CardView }
  /** `context` is merged slot by slot; every other field is replaced. `patch` led to `props`. */
  | { type: "change"; change: Partial<CardView>; patch?: PropsChange }
  | { type: "stream"; items: readonly StreamItem[] }
  | { type: "delivery"; delivery: Delivery }
  | DraftMessage;

export type FromCard =
  | { type: "action"; actionId: string; name: string; data: unknown }
  /** Sent at once, so that the debounce never hides a value from an action or the next epoch. */
  | { type: "context"; slot: string; value: unknown }
  | { type: "error"; error: ComponentError }
  /** The card has heard that it is frozen, so all its edits have been sent. */
  | { type: "frozen" }
  | DraftMessage;

/** A card's end of the port: over `postMessage` on our pages, or plain calls in a single frame. */
export interface CardPort {
  send(message: FromCard): void;
  listen(receive: (message: ToCard) => void): void;
  files?: FileChannel;
}

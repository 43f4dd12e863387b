// The notices shown inside a chat host when a card is missing, offline or not being listened to.

import type { Notice } from "./screen.tsx";

const ASK_FOR_THE_LINK = "Ask the assistant for the card's link, which opens in any browser.";

export const NOTICES = {
  noHost: {
    variant: "error",
    title: "The chat did not answer this card",
    text: ASK_FOR_THE_LINK,
  },
  noResult: {
    variant: "warning",
    title: "The chat has not sent this card's content",
    text: `If it is asking you to allow a tool, the card will follow. ${ASK_FOR_THE_LINK}`,
  },
  noSlice: {
    variant: "error",
    title: "The chat left out this card's content",
    text: ASK_FOR_THE_LINK,
  },
  unreachable: {
    variant: "error",
    title: "This card could not be loaded",
    text: "The chat could not reach the card's server.",
  },
  gone: {
    variant: "warning",
    title: "This card is gone",
    text: "It was deleted, or belongs to another account. Ask the assistant for a new one.",
  },
  static: {
    variant: "info",
    title: "A sample of this card",
    text: "Its content is no longer available. Ask the assistant for a new one.",
  },
  failed: { variant: "warning", text: "The assistant's request was refused, so there is no card." },
  cancelled: { variant: "info", text: "This card was cancelled before it was ready." },
  unchanged: { variant: "info", text: "Nothing changed. The earlier card is still the live one." },
  offline: { variant: "warning", text: "Not connected to the card's server. Trying again…" },
  unheard: {
    variant: "info",
    text: "Your answer is saved. Tell the assistant that you have answered, and it will read it.",
  },
} satisfies Record<string, Notice>;

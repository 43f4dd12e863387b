// The notices shown inside a chat host when a card is missing, offline or not being listened to.

import { mark } from "../language/mod.ts";
import type { Notice } from "./screen.tsx";

const ASK_FOR_THE_LINK = mark("Ask the assistant for the card's link, which opens in any browser.");

export const NOTICES = {
  noHost: {
    variant: "error",
    title: mark("The chat did not answer this card"),
    text: ASK_FOR_THE_LINK,
  },
  noResult: {
    variant: "warning",
    title: mark("The chat has not sent this card's content"),
    text: mark(
      "If it is asking you to allow a tool, the card will follow. Ask the assistant for the card's link, which opens in any browser.",
    ),
  },
  noSlice: {
    variant: "error",
    title: mark("The chat left out this card's content"),
    text: ASK_FOR_THE_LINK,
  },
  unreachable: {
    variant: "error",
    title: mark("This card could not be loaded"),
    text: mark("The chat could not reach the card's server."),
  },
  gone: {
    variant: "warning",
    title: mark("This card is gone"),
    text: mark("It was deleted, or belongs to another account. Ask the assistant for a new one."),
  },
  static: {
    variant: "info",
    title: mark("A sample of this card"),
    text: mark("Its content is no longer available. Ask the assistant for a new one."),
  },
  failed: {
    variant: "warning",
    text: mark("The assistant's request was refused, so there is no card."),
  },
  cancelled: { variant: "info", text: mark("This card was cancelled before it was ready.") },
  unchanged: {
    variant: "info",
    text: mark("Nothing changed. The earlier card is still the live one."),
  },
  offline: { variant: "warning", text: mark("Not connected to the card's server. Trying again…") },
  unheard: {
    variant: "info",
    text: mark(
      "Your answer is saved. Tell the assistant that you have answered, and it will read it.",
    ),
  },
} satisfies Record<string, Notice>;

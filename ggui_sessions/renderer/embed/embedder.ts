// Sends events to the page that embeds this one, once its origin is known to be an allowed one.
// `frame-ancestors` says the same, but a proxy may drop that header.

import type { Details, EventMessage } from "./messages.ts";

const MOST_WAITING = 100;
const allowed = [location.origin, ...document.documentElement.dataset.embedders?.split(" ") ?? []];
const waiting: EventMessage[] = [];
let embedder: string | undefined;

addEventListener("message", ({ source, origin }) => {
  if (source !== parent || !allowed.some((pattern) => matches(origin, pattern))) return;
  embedder = origin;
  for (const message of waiting.splice(0)) parent.postMessage(message, origin);
});

export function tellEmbedder<Name extends keyof Details>(name: Name, detail: Details[Name]): void {
  const message: EventMessage = { type: "ggui:event", name, detail };
  if (embedder) parent.postMessage(message, embedder);
  else if (parent !== self && waiting.length < MOST_WAITING) waiting.push(message);
}

/** As in a content security policy, `https://*.example.com` stands for its subdomains. */
function matches(origin: string, pattern: string): boolean {
  const [start, end] = pattern.split("*");
  return end === undefined ? origin === start : origin.startsWith(start) && origin.endsWith(end);
}

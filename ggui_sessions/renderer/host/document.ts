// Prepares the frame's document, which may be a host's own shell with nothing in it.

import type { Settings } from "../views/lazy/scripts.ts";

/** Calls `start` with the card's element, once the document has a body. */
export function prepareDocument(start: (root: HTMLElement) => void): void {
  if (!document.body) return addEventListener("DOMContentLoaded", () => prepareDocument(start));
  // The server puts this in front of the bundle: see components/host_runtime.py.
  const setup: { views: Settings; styles: string } = Reflect.get(globalThis, "gguiHostSetup");
  const textContent = JSON.stringify(setup.views);
  document.head.append(
    element("style", { textContent: setup.styles }),
    element("script", { id: "ggui-views", type: "application/json", textContent }),
  );
  start(document.body.appendChild(element("div", { id: "card" })));
}

function element(tag: string, properties: object): HTMLElement {
  return Object.assign(document.createElement(tag), properties);
}

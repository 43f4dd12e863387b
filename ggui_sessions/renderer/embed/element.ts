// Defines `<ggui-card src label theme>`, which embeds a card in another site's page. Its iframe
// grows to fit the card, and follows the page's light or dark theme.

import type { Theme } from "../runtime/messages.ts";
import type { MovedMessage, SizeMessage, ThemeMessage } from "./messages.ts";

const STYLES = `
  :host { display: block }
  :host([hidden]) { display: none }
  /* However the page changes its theme, this turns the change into an event. */
  div { transition: color 1ms }
  iframe { display: block; width: 100%; height: 160px; border: 0 }
`;

class GguiCard extends HTMLElement {
  static observedAttributes = ["src", "label", "theme"];

  #probe = document.createElement("div");
  #frame = document.createElement("iframe");
  #connected?: AbortController;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    // A page's content security policy may forbid a style element, but allows this.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#probe, this.#frame);
    this.#probe.addEventListener("transitionend", () => this.#sendTheme());
  }

  connectedCallback(): void {
    const { signal } = this.#connected = new AbortController();
    addEventListener("message", ({ source, data }: MessageEvent<SizeMessage | undefined>) => {
      if (source !== this.#frame.contentWindow || data?.type !== "ggui:size") return;
      this.#resize(data.height);
      this.#sendTheme();
    }, { signal });
    this.#load();
  }

  disconnectedCallback(): void {
    this.#connected?.abort();
    this.#connected = undefined;
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    this.#frame.title = this.getAttribute("label") ?? "Card";
    if (!this.#connected || before === value) return;
    if (name === "src") this.#load();
    if (name === "theme") this.#sendTheme();
  }

  #resize(height: number): void {
    const cards = [...document.querySelectorAll<GguiCard>("ggui-card")];
    const tops = cards.map((card) => card.getBoundingClientRect().top);
    this.#frame.style.height = `${height}px`;
    for (const [index, card] of cards.entries()) {
      const by = card.getBoundingClientRect().top - tops[index];
      const message: MovedMessage = { type: "ggui:moved", by };
      if (by) card.#frame.contentWindow?.postMessage(message, "*");
    }
  }

  #load(): void {
    const src = this.getAttribute("src");
    if (!src) return;
    const url = new URL(src, document.baseURI);
    url.searchParams.set("embedded", "1");
    url.searchParams.set("theme", this.#adoptTheme());
    this.#frame.src = url.href;
  }

  #sendTheme(): void {
    const message: ThemeMessage = { type: "ggui:theme", theme: this.#adoptTheme() };
    this.#frame.contentWindow?.postMessage(message, "*");
  }

  #adoptTheme(): Theme {
    const named = this.getAttribute("theme");
    const theme = named === "light" || named === "dark" ? named : themeAround(this.#probe);
    // A frame is see-through only while its colour scheme matches its element's.
    return this.#frame.style.colorScheme = theme;
  }
}

/** Pages mark their theme in many ways, but a dark one always has light text. */
function themeAround(element: Element): Theme {
  // A canvas reads every colour notation.
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  pixel.fillStyle = getComputedStyle(element).color;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "dark" : "light";
}

// The template tag brings this script with every card.
if (!customElements.get("ggui-card")) customElements.define("ggui-card", GguiCard);

// Defines `<ggui-card>`, which embeds a card in another site's page. Its iframe grows to fit the
// card and follows the page's light or dark theme, and the card's news become DOM events.

import type { Theme } from "../runtime/messages.ts";
import type {
  EventMessage,
  HelloMessage,
  MovedMessage,
  SizeMessage,
  ThemeMessage,
} from "./messages.ts";

type FromPage = HelloMessage | SizeMessage | EventMessage;

const HELLO_WITHIN_MS = 1500;
const INVALID_LINK = { name: "ggui-failed", detail: { reason: "invalid-link" } } as const;
const UNREACHABLE = {
  name: "ggui-failed",
  detail: {
    reason: "unreachable",
    message: "The server did not answer with a card, or this origin is not in its FRAME_ANCESTORS.",
  },
} as const;
/** The server derives the look from these, so the card's first paint has it. */
const THEME_PARAMETERS = {
  "theme-id": "themeId",
  color: "color",
  radius: "radius",
  font: "font",
  density: "density",
};

const STYLES = `
  :host { display: block }
  :host([hidden]) { display: none }
  /* However the page changes its theme, this turns the change into an event. */
  div { transition: color 1ms }
  iframe { display: block; width: 100%; height: 160px; border: 0 }
`;

class GguiCard extends HTMLElement {
  static observedAttributes = ["src", "label", "lang", "theme", ...Object.keys(THEME_PARAMETERS)];

  #probe = document.createElement("div");
  #frame = document.createElement("iframe");
  #loaded?: AbortController;
  /** The frame's title without a `label`. The card's page sends it in its own language. */
  #name = "Card";

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    // A page's content security policy may forbid a style element, but allows this.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#probe);
    this.#probe.addEventListener("transitionend", () => this.#sendTheme());
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(link: string | null | undefined) {
    if (link) this.setAttribute("src", link);
    else this.removeAttribute("src");
  }

  connectedCallback(): void {
    // A page may have set the property before this script defined the element.
    if (Object.hasOwn(this, "src")) {
      const { src } = this;
      Reflect.deleteProperty(this, "src");
      this.src = src;
    }
    this.#load();
  }

  disconnectedCallback(): void {
    this.#loaded?.abort();
    this.#loaded = undefined;
    this.#frame.remove();
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (!this.#loaded || before === value) return;
    if (name === "label") this.#frame.title = value ?? this.#name;
    else if (name === "theme") this.#sendTheme();
    else this.#load();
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

  /** Each card gets a new frame, which adds no history and is never heard as the last one. */
  #load(): void {
    this.disconnectedCallback();
    const { signal } = this.#loaded = new AbortController();
    if (!this.src) return;
    const url = this.#address();
    const sessionId = /\/cards\/([^/]+)/.exec(url?.pathname ?? "")?.[1] ?? "";
    const announce = ({ name, detail }: Omit<EventMessage, "type">) => {
      const options = { detail: { ...detail, sessionId }, bubbles: true, composed: true };
      if (!signal.aborted) this.dispatchEvent(new CustomEvent(name, options));
    };
    if (!url) return void setTimeout(() => announce(INVALID_LINK));

    const { height } = this.#frame.style;
    const frame = this.#frame = document.createElement("iframe");
    frame.title = this.getAttribute("label") ?? this.#name;
    frame.style.height = height;
    url.searchParams.set("theme", this.#adoptTheme());
    frame.src = url.href;

    let isHeard = false;
    addEventListener("message", ({ source, origin, data }: MessageEvent<FromPage | undefined>) => {
      if (source !== frame.contentWindow || origin !== url.origin) return;
      isHeard = true;
      if (data?.type === "ggui:event") return announce(data);
      if (data?.type === "ggui:hello" && data.name) {
        this.#name = data.name;
        frame.title = this.getAttribute("label") ?? data.name;
      }
      if (data?.type === "ggui:size") this.#resize(data.height);
      // This also shows the card's page our origin, without which it sends no events.
      this.#sendTheme();
    }, { signal });
    frame.onload = () => {
      this.#sendTheme();
      // A browser reports a load for its own error page too.
      setTimeout(() => isHeard || announce(UNREACHABLE), HELLO_WITHIN_MS);
    };
    this.shadowRoot!.append(frame);
  }

  #address(): URL | undefined {
    if (!URL.canParse(this.src, document.baseURI)) return;
    const url = new URL(this.src, document.baseURI);
    url.searchParams.set("embedded", "1");
    const lang = this.closest("[lang]")?.getAttribute("lang");
    if (lang) url.searchParams.set("lang", lang);
    for (const [attribute, parameter] of Object.entries(THEME_PARAMETERS)) {
      const value = this.getAttribute(attribute);
      if (value) url.searchParams.set(parameter, value);
    }
    return /^https?:$/.test(url.protocol) ? url : undefined;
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

// Shows one card in a sandboxed iframe, sizes the iframe, and passes messages both ways. The card's
// code is untrusted, so each message from it is checked.

import type { FileChannel } from "../files/channel.ts";
import { answerFrame } from "../files/relay.ts";
import { language } from "../language/mod.ts";
import { OPENABLE } from "../runtime/clicks.ts";
import type { FromFrame, Theme, ToFrame } from "../runtime/messages.ts";
import { pack } from "../runtime/packing.ts";
import { plainJson } from "../wire/json.ts";
import type { FromCard, ToCard } from "../wire/port.ts";
import type { CardView } from "../wire/types.ts";
import { nextView } from "../wire/reducer.ts";
import { currentTheme, watchTheme } from "./theme.ts";

/** Until a card is drawn. Its page may know a better guess. */
const PLACEHOLDER_HEIGHT = "var(--likely-height, 160px)";
const MAX_HEIGHT = 50_000;
/** A frame exists only this near to the viewport, so a long transcript stays light. */
const NEAR = "200% 0px";
const MAX_ERROR_LENGTH = 500;
const ACTION_ID = /^[\w-]{8,64}$/;

export interface FrameOptions {
  /** The URL of the route `ggui_sessions:frame`. */
  src: string;
  /** It is asked for once the frame is loading, as a page takes long to write its first number. */
  title(): string;
  view: CardView;
  /** Without it, the card is light or dark as the page is. */
  theme?: Theme;
  /** Without it the card is static: nothing that it sends goes anywhere. */
  onCardMessage?(message: FromCard): void;
  files?: FileChannel;
  used?(): void;
  /** Called before and after each change of height. */
  resizing?(): void;
  resized?(first: boolean): void;
}

export class CardFrame {
  view: CardView;
  #iframe?: HTMLIFrameElement;
  #mounted?: AbortController;
  #ready = false;
  #sized = false;
  #wantsFocus = false;

  /** Fills `box`, and keeps it as tall as the card. */
  constructor(private box: HTMLElement, private options: FrameOptions) {
    this.view = options.view;
    box.style.height = PLACEHOLDER_HEIGHT;
    box.ariaBusy = "true";
    const follow = (sightings: IntersectionObserverEntry[]) => {
      if (sightings.at(-1)!.isIntersecting) this.#mount();
      else if (this.view.state === "frozen") this.#unmount();
    };
    new IntersectionObserver(follow, { rootMargin: NEAR }).observe(box);
    if (this.view.state !== "frozen") this.#mount();
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#iframe;
  }

  focus(): void {
    this.#wantsFocus = !this.#ready;
    if (this.#ready) this.#iframe?.focus({ preventScroll: true });
  }

  tell(message: ToCard): void {
    this.view = nextView(this.view, message);
    if (!this.#ready) return;
    const { top } = this.box.getBoundingClientRect();
    this.#post({ ...pack(message), viewport: { top: -top, bottom: innerHeight - top } });
  }

  #mount(): void {
    if (this.#iframe) return;
    const iframe = this.#iframe = document.createElement("iframe");
    iframe.sandbox.add("allow-scripts");
    // The page's address may hold a link: the admin keeps what was searched for in its own.
    iframe.referrerPolicy = "no-referrer";
    const url = new URL(this.options.src, location.href);
    if (this.view.componentCode) url.searchParams.set("component", "");
    const src = iframe.src = url.href;
    iframe.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
    iframe.style.colorScheme = this.options.theme ?? currentTheme();

    const { signal } = this.#mounted = new AbortController();
    addEventListener("message", ({ source, data, ports }) => {
      if (source === iframe.contentWindow && data) this.#receive(data, ports[0]);
    }, { signal });
    watchTheme(() => this.#applyTheme(), signal);
    // The frame's document cannot load while the server is away.
    iframe.addEventListener("load", () => {
      setTimeout(() => this.#ready || signal.aborted || (iframe.src = src), 2000);
    });
    this.box.append(iframe);
    iframe.title = this.options.title();
  }

  #unmount(): void {
    this.#mounted?.abort();
    this.#iframe?.remove();
    this.#iframe = undefined;
    this.#ready = false;
  }

  #applyTheme(): void {
    const theme = this.options.theme ?? currentTheme();
    // A frame is see-through only while its colour scheme matches its element's.
    this.#iframe!.style.colorScheme = theme;
    this.#post({ type: "theme", theme });
  }

  // An opaque origin cannot be named as the target. No message holds a credential.
  #post(message: ToFrame): void {
    if (this.#ready) this.#iframe?.contentWindow?.postMessage(message, "*");
  }

  #receive(message: FromFrame, port?: MessagePort): void {
    if (message.type === "ready") {
      this.#ready = true;
      this.#post({ type: "language", language: language() });
      this.#applyTheme();
      if (this.#wantsFocus) this.focus();
      this.#post(pack({ type: "show", view: this.view }));
    } else if (message.type === "size") {
      const { height, shift } = message;
      if ([height, shift].every(Number.isFinite)) this.#resize(Math.ceil(height), shift);
    } else if (message.type === "used") {
      this.options.used?.();
    } else if (message.type === "open") {
      openLink(String(message.url).trim());
    } else if (message.type === "file") {
      answerFrame(message.request, this.options.files).then((reply) => port?.postMessage(reply));
    } else {
      const checked = cardMessage(message);
      if (checked) this.options.onCardMessage?.(checked);
    }
  }

  #resize(height: number, shift: number): void {
    const style = `${Math.min(Math.max(height, 0), MAX_HEIGHT)}px`;
    const first = !this.#sized;
    if (!first && this.box.style.height === style && !shift) return;
    this.options.resizing?.();
    // Read first: a page that gets shorter may scroll by itself.
    const scrolled = scrollY;
    this.box.style.height = style;
    if (shift) scrollTo(scrollX, scrolled + shift);
    this.box.ariaBusy = null;
    this.#sized = true;
    this.options.resized?.(first);
  }
}

function openLink(url: string): void {
  const clicked = navigator.userActivation?.isActive ?? true;
  if (clicked && OPENABLE.test(url)) open(url, "_blank", "noopener,noreferrer");
}

/** A copy that holds only the expected fields, as plain JSON; or nothing. */
function cardMessage(message: FromCard): FromCard | undefined {
  try {
    if (message.type === "frozen") return { type: "frozen" };
    // A draft only ever goes back to a frame, so it need not be JSON.
    if (message.type === "draft") {
      return { type: "draft", key: String(message.key), kept: message.kept };
    }
    if (message.type === "error") {
      const { message: text, line } = message.error;
      const error = { message: String(text).slice(0, MAX_ERROR_LENGTH) };
      return { type: "error", error: Number.isInteger(line) ? { ...error, line } : error };
    }
    const { type, actionId, name, data = null, slot, value = null } = plainJson(message);
    if (type === "context" && typeof slot === "string") return { type, slot, value };
    if (type === "action" && typeof name === "string" && typeof actionId === "string") {
      return ACTION_ID.test(actionId) ? { type, actionId, name, data } : undefined;
    }
  } catch {
    return undefined;
  }
}

// Draws all that a chat host's frame shows: the card, its gates, a notice and a full-screen button.

import { Alert, Button, Spinner } from "@ggui-ai/design";
import { render } from "preact";
import { cardFor } from "../component/card.tsx";
import { noFiles } from "../files/channel.ts";
import { type GatesProps, mountGates } from "../gates/mod.tsx";
import { t } from "../language/mod.ts";
import { absorbDoubleClicks } from "../runtime/clicks.ts";
import { ClickGuard } from "../runtime/guard/mod.ts";
import { mountCard } from "../runtime/mount.tsx";
import type { FromCard, ToCard } from "../wire/port.ts";
import { CardStore } from "../wire/store.ts";
import type { CardView } from "../wire/types.ts";
import type { DisplayMode, Host } from "./bridge.ts";
import { isLanguageSet } from "./language.ts";
import "./host.css";

export interface Notice {
  variant: "info" | "warning" | "error";
  title?: string;
  text: string;
  retry?(): void;
}

export class Screen {
  onCardMessage?: (message: FromCard) => void;
  /** Browsers run no observers in a frame that is out of sight, so each change is measured. */
  changed?: () => void;
  files = noFiles;
  #store?: CardStore;
  #deliver?: (message: ToCard) => void;
  #notice?: Notice;
  #hidden = false;
  #above = document.createElement("div");
  #gates = document.createElement("div");
  #below = document.createElement("div");

  constructor(private root: HTMLElement, private host: Host) {
    root.before(this.#above);
    root.after(this.#gates, this.#below);
    new ClickGuard(() => this.#store?.holdStill());
    this.draw();
  }

  get view(): CardView {
    return this.#store!.view;
  }

  show(view: CardView): void {
    this.#hidden = false;
    if (this.#store) return this.tell({ type: "show", view });
    this.#store = new CardStore(view, {
      send: (message) => this.onCardMessage?.(message),
      listen: (receive) => this.#deliver = receive,
      files: (request) => this.files(request),
    });
    mountCard(this.root, this.#store, cardFor(view));
    absorbDoubleClicks(this.#store);
    this.draw();
  }

  tell(message: ToCard): void {
    this.#deliver?.(message);
    this.draw();
  }

  showGates(gates: GatesProps): void {
    mountGates(this.#gates, gates);
    this.draw();
  }

  /** Beside the card, if there is one. Without a notice, takes the last one away. */
  say(notice?: Notice): void {
    this.#notice = notice;
    this.draw();
  }

  /** In place of the card. */
  sayOnly(notice: Notice): void {
    this.#hidden = true;
    this.say(notice);
  }

  draw(): void {
    const hasCard = !!this.#store && !this.#hidden;
    this.root.hidden = this.#gates.hidden = !hasCard;
    render(
      this.#notice ? <NoticeBox {...this.#notice} /> : !hasCard && <Waiting />,
      hasCard ? this.#below : this.#above,
    );
    render(hasCard && <ModeSwitch host={this.host} />, hasCard ? this.#above : this.#below);
    setTimeout(() => this.changed?.());
  }
}

function Waiting() {
  return (
    <p class="host-note host-waiting" role="status">
      <Spinner size={14} tone="inherit" aria-hidden /> {isLanguageSet() && t("Opening the card…")}
    </p>
  );
}

function NoticeBox({ variant, title, text, retry }: Notice) {
  return (
    <Alert className="host-note" variant={variant} title={title && t(title)}>
      {t(text)}
      {retry && <Button variant="outline" size="sm" onPress={retry}>{t("Try again")}</Button>}
    </Alert>
  );
}

function ModeSwitch({ host }: { host: Host }) {
  const { displayMode = "inline", availableDisplayModes } = host.context;
  const mode = displayMode === "inline" ? "fullscreen" : "inline";
  if (!availableDisplayModes?.includes(mode)) return null;
  const change = () =>
    host.request<{ mode: DisplayMode }>("ui/request-display-mode", { mode })
      .then((granted) => host.changeContext({ displayMode: granted.mode }), () => {});
  return (
    <div class="host-modes">
      <Button variant="ghost" size="xs" onPress={change}>
        {mode === "inline" ? t("Back to the chat") : t("Full screen")}
      </Button>
    </div>
  );
}

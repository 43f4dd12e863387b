// Types for the `<ggui-card>` element and its events. For React's JSX, add ggui-card-react.d.ts.

export interface GguiCardAttributes {
  /** A card's link. A new one loads that card. */
  src?: string;
  /** The frame's name, for screen readers. */
  label?: string;
  /** Without it, the card is light or dark as the page around it is. */
  theme?: "light" | "dark";
  /** The language of a card whose render named no `locale`. It is inherited, as in HTML. */
  lang?: string;
  /** A preset, or one of the app's themes, in place of the card's own. */
  "theme-id"?: string;
  /** The brand colour, in hex. */
  color?: string;
  /** From 0 to 16 pixels. */
  radius?: number | string;
  /** Names of installed fonts, with commas between them. */
  font?: string;
  density?: "compact" | "normal" | "spacious";
}

export type GguiFailure =
  | "unreachable"
  | "unavailable"
  | "invalid-link"
  | "link-expired"
  | "revoked"
  | "signed-out"
  | "deleted"
  | "component"
  | "action-refused";

/** A whole number beyond 2^53 is a `bigint`. */
type Values = Record<string, unknown>;

/** What each event's `detail` holds, besides `sessionId`. */
export interface GguiCardDetails {
  /** The card has been drawn. */
  "ggui-ready": { epoch: number; state: "live" | "readonly" | "expired"; props: Values };
  /** The person has clicked or typed for the first time, so the card may hold a draft. */
  "ggui-used": Record<never, never>;
  /** The server has stored an action that was sent from this element. */
  "ggui-action": { actionId: string; name: string; data: unknown };
  /** The agent has answered such an action. */
  "ggui-handled": {
    actionId: string;
    name: string;
    outcome: "done" | "refused" | "unknown";
    message?: string;
  };
  /** The agent has amended the card, or updated it into a new epoch. */
  "ggui-repainted": { epoch: number; props: Values };
  /** An open gate has closed, by anyone's answer or by its timeout. */
  "ggui-answered": {
    gateId: string;
    action: string;
    values: Values;
    actor: { via: "link" | "login" | "key" | "policy"; subject?: string };
  };
  "ggui-expired": { epoch: number };
  "ggui-failed": { reason: GguiFailure; message?: string };
}

export type GguiCardEventMap = {
  [Name in keyof GguiCardDetails]: CustomEvent<GguiCardDetails[Name] & { sessionId: string }>;
};

export interface GguiCardElement extends HTMLElement {
  src: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "ggui-card": GguiCardElement;
  }
  // The events bubble, so any element and the document can listen for them.
  interface GlobalEventHandlersEventMap extends GguiCardEventMap {}
}

// The types that a card's component sees: its contract, its state and the progress of its actions.

import type { Look } from "../kit/look.ts";
import type { View } from "./views.ts";

/** A JSON Schema, as the agent wrote it. Keywords not listed here are `unknown`. */
export interface Schema {
  [keyword: string]: unknown;
  $ref?: string;
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
  type?: string | string[];
  nullable?: boolean;
  title?: string;
  description?: string;
  format?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
}

interface Entry {
  description?: string;
  example?: unknown;
}

export interface PropEntry extends Entry {
  schema: Schema;
  required?: boolean;
  default?: unknown;
}

export interface ActionEntry extends Entry {
  label: string;
  schema?: Schema;
  icon?: string;
  confirm?: boolean;
  nextStep?: string;
}

export interface SlotEntry extends Entry {
  schema: Schema;
  default?: unknown;
  debounceMs?: number;
}

export interface ChannelEntry extends Entry {
  schema: Schema;
  mode?: "append" | "replace";
  replay?: "none" | "latest" | "all";
  complete?: boolean;
}

export interface Contract {
  propsSpec?: { description?: string; properties: Record<string, PropEntry> };
  actionSpec?: Record<string, ActionEntry>;
  contextSpec?: Record<string, SlotEntry>;
  streamSpec?: Record<string, ChannelEntry>;
}

export interface Violation {
  /** A path such as `items[0].id`; the root is `""`. */
  field: string;
  message: string;
  keyword?: string;
}

export interface Refusal {
  code: string;
  message: string;
  /** Their fields are relative to the action's data, as those of `validate` are. */
  violations?: Violation[];
}

/** What the agent said of one action. Only the tab that sent the action has it. */
export interface Answer {
  /** It is `unknown` when the card's `error` prop could as well be about another action. */
  outcome: "done" | "refused" | "unknown";
  message?: string;
  violations?: Violation[];
  /** The agent did not name the action, but answered it with a card whose `error` is `message`. */
  inErrorProp?: boolean;
}

/** One action and how far it has come. */
export interface Delivery {
  actionId: string;
  name: string;
  data: unknown;
  /** Only the admin's preview has `previewed`. */
  status:
    | "previewed"
    | "sending"
    | "offline"
    | "saved"
    | "unheard"
    | "picked-up"
    | "answered"
    | "refused";
  error?: Refusal;
  /** Only when the status is `answered`, and not always then. */
  answer?: Answer;
}

/** What a person has entered in one form. */
export interface KeptDraft {
  /** Plain data, which only the form can read. */
  draft?: unknown;
  /** The action that it was sent as, until it is edited again. */
  sentAs?: string;
  /** The refused action that it corrects. Without a `draft`, the form shows what that one sent. */
  corrects?: string;
  /** The position, among the form's controls, of the one that was being typed in. */
  typingIn?: number;
}

export interface StreamItem {
  channel: string;
  mode?: "append" | "replace";
  payload: unknown;
  seq: number;
  complete?: boolean;
}

/** What a custom component threw, and the line of its source if that is known. */
export interface ComponentError {
  message: string;
  line?: number;
}

export type Values = Record<string, unknown>;
export type CardState = "live" | "frozen" | "expired" | "readonly";
/** Why a card that took answers no longer does. */
export type Ending = "revoked" | "signed-out" | "link-expired" | "deleted";
export type ConnectionState = "connecting" | "online" | "offline";

/** Everything that is needed to draw one epoch. */
export interface CardView {
  sessionId: string;
  appId: string;
  contract: Contract;
  /** A compiled module. Without one, the built-in card is drawn. */
  componentCode?: string;
  epoch: number;
  state: CardState;
  ending?: Ending;
  connection: ConnectionState;
  props: Values;
  /** How the built-in card shows it. Only a copy that a chat kept from before views has none. */
  view?: View;
  /** Its theme. Without one, it has the built-in look. */
  look?: Look;
  /** Slots that are left out show their default. */
  context: Values;
  streamItems: readonly StreamItem[];
  deliveries: readonly Delivery[];
  /** By action and what it is about. */
  drafts?: Record<string, KeptDraft | undefined>;
}

// Holds one card's state inside its frame. The hooks read it, and it validates each action and
// context edit before passing it on to be sent.

import { type FileChannel, noFiles } from "../files/channel.ts";
import { t } from "../language/mod.ts";
import { jsonText, parseJson, plainJson } from "./json.ts";
import type { CardPort, ToCard } from "./port.ts";
import type {
  CardView,
  ComponentError,
  Delivery,
  KeptDraft,
  Refusal,
  SlotEntry,
  StreamItem,
  Values,
} from "./types.ts";
import { validate } from "./validate.ts";
import { nextView } from "./reducer.ts";

/** One press can reach several handlers, such as a button's and its row's, within this time. */
const SAME_PRESS_MS = 400;

/** Long enough to read why a click was stopped, and to click again. */
const HOLD_MS = 3000;

const EMPTY_VALUES: Record<string, unknown> = {
  string: "",
  number: 0,
  integer: 0,
  boolean: false,
  array: [],
  object: {},
};

export interface Stream<Item = unknown> {
  latest: Item | null;
  all: readonly Item[];
  isComplete: boolean;
}

export class CardStore {
  #listeners = new Set<() => void>();
  #streams = new Map<string, { source: readonly StreamItem[]; last?: number; stream: Stream }>();
  #lastAction?: { text: string; context: Values; at: number };
  /** The repaints that wait while the card holds still. */
  #held?: ToCard[];

  constructor(public view: CardView, private port: CardPort) {
    port.listen((message) => this.#receive(message));
  }

  get files(): FileChannel {
    return this.port.files ?? noFiles;
  }

  subscribe = (listener: () => void): () => void => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /**
   * Delays the agent's changes briefly, so that a person can click again on a card that keeps
   * moving.
   */
  holdStill(): void {
    if (this.#held) return;
    const held: ToCard[] = this.#held = [];
    setTimeout(() => this.#held === held && this.#apply([]), HOLD_MS);
  }

  /** The person has pressed a key or a pointer again, so the next action is a new one. */
  pressed(): void {
    this.#lastAction = undefined;
  }

  act(name: string, given: unknown): void {
    if (this.view.state !== "live") return;
    // `onClick={useAction("x")}` passes the event, which is no payload.
    const text = jsonText([name, given instanceof Event ? null : given]);
    const [last, { context }, at] = [this.#lastAction, this.view, performance.now()];
    if (text === last?.text && context === last.context && at - last.at < SAME_PRESS_MS) return;
    this.#lastAction = { text, context, at };

    const action = { actionId: newUuid(), name, data: parseJson(text)[1] };
    const error = this.#refusal(name, action.data);
    const delivery: Delivery = error
      ? { ...action, status: "refused", error }
      : { ...action, status: this.view.connection === "offline" ? "offline" : "sending" };
    this.#receive({ type: "delivery", delivery });
    if (!error) this.port.send({ type: "action", ...action });
  }

  /** As on the server, a slot that refuses its type's empty value starts unset, as `null`. */
  slotValue(slot: string): unknown {
    const { schema, default: initial } = this.#slot(slot);
    if (Object.hasOwn(this.view.context, slot)) return this.view.context[slot];
    if (initial !== undefined) return initial;
    const empty = EMPTY_VALUES[String(schema.type)] ?? null;
    return validate(schema, empty).length === 0 ? empty : null;
  }

  /** An invalid value stays on screen, but is not passed on. */
  setSlot(slot: string, given: unknown): void {
    const { schema } = this.#slot(slot);
    if (this.view.state !== "live" || Object.is(given, this.slotValue(slot))) return;
    this.#receive({ type: "change", change: { context: { [slot]: given } } });
    const value = plainJson(given);
    if (validate(schema, value).length === 0) this.port.send({ type: "context", slot, value });
  }

  reportError(error: ComponentError): void {
    this.port.send({ type: "error", error });
  }

  keepDraft(key: string, kept?: KeptDraft): void {
    this.#receive({ type: "draft", key, kept });
    this.port.send({ type: "draft", key, kept });
  }

  /** The same object for as long as the channel has no news. */
  stream(channel: string): Stream {
    const source = this.view.streamItems;
    const known = this.#streams.get(channel);
    if (known?.source === source) return known.stream;
    const items = source.filter((item) => item.channel === channel);
    const last = items.at(-1);
    const unchanged = known && known.last === last?.seq && known.stream.all.length === items.length;
    const stream = unchanged ? known.stream : {
      latest: last ? last.payload : null,
      all: items.map((item) => item.payload),
      isComplete: known?.stream.isComplete || items.some((item) => item.complete),
    };
    this.#streams.set(channel, { source, last: last?.seq, stream });
    return stream;
  }

  #slot(slot: string): SlotEntry {
    const slots = this.view.contract.contextSpec ?? {};
    if (!Object.hasOwn(slots, slot)) throw new Error(`The contract has no context slot "${slot}".`);
    return slots[slot];
  }

  #refusal(name: string, data: unknown): Refusal | undefined {
    const actions = this.view.contract.actionSpec ?? {};
    const code = "CONTRACT_VIOLATION";
    if (!Object.hasOwn(actions, name)) {
      return { code, message: t('There is no action "{name}".', { name }) };
    }
    const violations = validate(actions[name].schema ?? {}, data);
    if (violations.length) return { code, message: t("Some values need correcting."), violations };
  }

  #receive(message: ToCard): void {
    const isRepaint = message.type === "stream" ||
      message.type === "change" && "props" in message.change;
    if (this.#held && isRepaint) this.#held.push(message);
    else this.#apply([message]);
  }

  #apply(messages: ToCard[]): void {
    const wasFrozen = this.view.state === "frozen";
    this.view = [...this.#held ?? [], ...messages].reduce(nextView, this.view);
    if (!wasFrozen && this.view.state === "frozen") this.port.send({ type: "frozen" });
    this.#held = undefined;
    for (const listener of [...this.#listeners]) listener();
  }
}

// crypto.randomUUID is missing on plain-http origins.
export function newUuid(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = bytes[6] & 0x0f | 0x40;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

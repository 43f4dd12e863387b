// What the chat's model hears from a card: its state as context, and the doorbell.

import { jsonText } from "../wire/json.ts";
import type { Delivery, Values } from "../wire/types.ts";
import type { Host } from "./bridge.ts";

/** The name under which a gate's answer lies on the pipe. Its action id is the gate's. */
export const GATE_INTENT = "_ggui:gate";

/** A parked poll takes an action in milliseconds; the rest is for a host's slow relay. */
const RING_AFTER_MS = 1500;
/** One ring serves a run of clicks. If it goes unanswered, a later click rings again. */
const RING_AGAIN_MS = 20_000;
const CONTEXT_AFTER_MS = 300;
/** Larger data, such as a file, reaches the model through ggui_consume alone. */
const MAX_DATA_CHARACTERS = 4000;

interface Fired extends Delivery {
  firedAt: string;
}

export class ModelLine {
  /** Only what is done in this frame rings, so that opening an old chat never starts a turn. */
  #firedAt = new Map<string, string>();
  /** Saved, and not yet picked up. */
  #waiting = new Map<string, Fired>();
  #rung?: { actionId: string; at: number };
  #context?: Values;
  #told = "[]";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private host: Host,
    private card: { sessionId: string; appId: string },
    private unheard: () => void,
  ) {}

  /** Says whether it is news. */
  fired(actionId: string): boolean {
    if (this.#firedAt.has(actionId)) return false;
    this.#firedAt.set(actionId, new Date().toISOString());
    return true;
  }

  edited(context: Values): void {
    this.#context = context;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.tellContext(), CONTEXT_AFTER_MS);
  }

  progressed(delivery: Delivery): void {
    const { actionId, status } = delivery;
    const firedAt = this.#firedAt.get(actionId);
    if (!firedAt || status === "unheard") return;
    if (status === "saved") {
      this.#waiting.set(actionId, { ...delivery, firedAt });
      setTimeout(() => this.#ring(actionId), RING_AFTER_MS);
    } else {
      this.#waiting.delete(actionId);
    }
    this.tellContext();
  }

  /** Each update replaces the last, so it holds both parts, and no action that an agent has. */
  async tellContext(): Promise<void> {
    const { sessionId, appId } = this.card;
    const texts = [...this.#waiting.values()].slice(-1).map((fired) => {
      const { actionId, name: intent, firedAt } = fired;
      const data = jsonText(fired.data).length > MAX_DATA_CHARACTERS ? undefined : fired.data;
      const action = { actionId, intent, data, firedAt, sessionId, appId };
      return `[ggui:pending-action] ${jsonText(action)}`;
    });
    if (this.#context) texts.push(`[ggui:context] ${jsonText(this.#context)}`);
    const telling = jsonText(texts);
    if (telling === this.#told) return;
    this.#told = telling;
    const content = texts.map((text) => ({ type: "text", text }));
    await this.host.ask("ui/update-model-context", { content });
  }

  async #ring(actionId: string): Promise<void> {
    const [fired, last] = [this.#waiting.get(actionId), this.#rung];
    const ringing = last && this.#waiting.has(last.actionId) &&
      Date.now() - last.at < RING_AGAIN_MS;
    if (!fired || ringing) return;
    this.#rung = { actionId, at: Date.now() };
    const content = [doorbell(this.card.sessionId, fired)];
    const rang = await this.host.ask("ui/message", { role: "user", content });
    if (!rang && this.#waiting.has(actionId)) this.unheard();
  }
}

/** It is spoken as the person, so it holds none of the action's data. */
function doorbell(sessionId: string, { actionId, name: intent, firedAt: submittedAt }: Fired) {
  const nextStep = { tool: "ggui_consume", args: { sessionId } };
  const description = "I have answered the card. Call ggui_consume to read my answer, " +
    "act on it, then call ggui_amend to show me the outcome.";
  const text = [
    description,
    '<ggui_directive kind="user-action">',
    `<session_id>${sessionId}</session_id>`,
    `<next_tool>${nextStep.tool}</next_tool>`,
    `<next_args>${jsonText(nextStep.args)}</next_args>`,
    "</ggui_directive>",
  ].join("\n");
  const about = { description, sessionId, actionId, submittedAt, intent, nextStep };
  return { type: "text", text, _meta: { "ai.ggui/userAction": { kind: "user-action", ...about } } };
}

// Tells a chat's language model about the card. It updates the model's context with the card's
// state, and posts a chat message to wake the model when no agent picks an action up.

import { jsonText } from "../wire/json.ts";
import type { Delivery, Values } from "../wire/types.ts";
import type { Host } from "./bridge.ts";

/** The action name that a gate's answer is queued under. Its action id is the gate's id. */
export const GATE_INTENT = "_ggui:gate";

/** A waiting agent takes an action in milliseconds. The rest allows for a slow host. */
const WAKE_AFTER_MS = 1500;
/**
 * One message covers a run of clicks. If nothing happens, a click after this long posts another.
 */
const WAKE_AGAIN_MS = 20_000;
const CONTEXT_AFTER_MS = 300;
/** Larger data, such as a file, reaches the model through ggui_consume alone. */
const MAX_DATA_CHARACTERS = 4000;

interface Fired extends Delivery {
  firedAt: string;
}

export class ModelNotifier {
  /**
   * Only actions sent from this frame wake the model, so opening an old chat never starts a turn.
   */
  #firedAt = new Map<string, string>();
  /** Saved, and not yet picked up. */
  #waiting = new Map<string, Fired>();
  #lastWake?: { actionId: string; at: number };
  #context?: Values;
  #told = "[]";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private host: Host,
    private card: { sessionId: string; appId: string },
    private unheard: () => void,
  ) {}

  /** Records an action that was sent from here. Returns false if it was already recorded. */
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
      setTimeout(() => this.#wakeModel(actionId), WAKE_AFTER_MS);
    } else {
      this.#waiting.delete(actionId);
    }
    this.tellContext();
  }

  /** Each update replaces the last, so it holds both the context and the newest waiting action. */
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

  async #wakeModel(actionId: string): Promise<void> {
    const [fired, last] = [this.#waiting.get(actionId), this.#lastWake];
    const isWaking = last && this.#waiting.has(last.actionId) &&
      Date.now() - last.at < WAKE_AGAIN_MS;
    if (!fired || isWaking) return;
    this.#lastWake = { actionId, at: Date.now() };
    const content = [wakeMessage(this.card.sessionId, fired)];
    const woke = await this.host.ask("ui/message", { role: "user", content });
    if (!woke && this.#waiting.has(actionId)) this.unheard();
  }
}

/** The chat shows this as the person's own message, so it holds none of the action's data. */
function wakeMessage(sessionId: string, { actionId, name: intent, firedAt: submittedAt }: Fired) {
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

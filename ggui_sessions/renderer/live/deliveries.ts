// Tracks the status of each action that a person sent (sending, saved, picked up, answered or
// refused), from the server's replies and the events of the session's journal.

import type { Answer, Delivery, Refusal, Values } from "../wire/types.ts";
import { MAX_DELIVERIES } from "../wire/reducer.ts";
import type { Answered, JournalEvent } from "./frames.ts";
import type { SentFromHere } from "./unsent.ts";

type Status = Delivery["status"];
type News = Pick<Delivery, "error" | "answer">;

/** An agent that is listening picks an action up well within this. */
const UNHEARD_AFTER_MS = 3000;
const UNSENT: Status[] = ["sending", "offline"];
const QUEUED: Status[] = ["saved", "unheard"];
const TAKEN: Status[] = ["picked-up", "answered"];

export interface FiredAction {
  actionId: string;
  name: string;
  data: unknown;
  epoch: number;
}

export class Deliveries {
  #all = new Map<string, { epoch: number; delivery: Delivery }>();
  #unsentStatus: Status = "sending";
  /** The `error` prop and the live epoch, as of the last event that was followed. */
  #error = "";
  #epoch = 0;
  /**
   * The actions that the agent has picked up, from any viewer, and how it has answered each. A new
   * `error` prop may be about any of them.
   */
  #pickedUp = new Map<string, "not yet" | "by repaint" | "by name">();
  /** The ids of gates' answers. They are queued like actions, but no `error` prop refuses them. */
  #gateAnswers = new Set<string>();
  /** The actions that the last event answered. */
  #justAnswered: string[] = [];

  constructor(
    private sentFromHere: SentFromHere,
    private report: (epoch: number, delivery: Delivery) => void,
  ) {}

  /** Whether the journal may still have news of any action. */
  get outstanding(): boolean {
    const finished: Status[] = ["answered", "refused"];
    return [...this.#all.values()].some(({ delivery }) => !finished.includes(delivery.status));
  }

  has(actionId: string): boolean {
    return this.#all.has(actionId);
  }

  ofEpoch(epoch: number): Delivery[] {
    return [...this.#all.values()].filter((one) => one.epoch === epoch).map((one) => one.delivery);
  }

  /** Takes the card at the point from which the journal will be followed. */
  startFrom({ epoch, props: { error } = {} }: { epoch: number; props?: Values }): void {
    this.#error = typeof error === "string" ? error : "";
    this.#epoch = epoch;
  }

  /** Takes an action that is being sent from here. */
  add(action: FiredAction): void {
    this.sentFromHere.add(action.actionId);
    this.#insert(action, this.#unsentStatus);
  }

  /** Takes an action that was already waiting for an agent, whoever sent it. */
  recall(action: FiredAction): void {
    this.#insert(action, "unheard");
  }

  #insert({ actionId, name, data, epoch }: FiredAction, status: Status): void {
    const delivery = { actionId, name, data, status };
    this.#all.set(actionId, { epoch, delivery });
    const [oldest] = this.#all.keys();
    if (this.#all.size > MAX_DELIVERIES) this.#all.delete(oldest);
    this.report(epoch, delivery);
  }

  setOffline(offline: boolean): void {
    this.#unsentStatus = offline ? "offline" : "sending";
    for (const actionId of this.#all.keys()) this.#move(actionId, UNSENT, this.#unsentStatus);
  }

  save(actionId: string, from = UNSENT): void {
    this.#move(actionId, from, "saved");
    setTimeout(() => this.#move(actionId, ["saved"], "unheard"), UNHEARD_AFTER_MS);
  }

  refuse(actionId: string, error: Refusal): void {
    this.#move(actionId, UNSENT, "refused", { error });
  }

  // Events can arrive before the server's reply, so each step lists the statuses that it may
  // follow.
  follow(event: JournalEvent): void {
    const justAnswered = this.#justAnswered.splice(0);
    if (event.type === "user.submitted") {
      if (this.has(event.data.actionId)) this.save(event.data.actionId);
    } else if (event.type === "gate.resolved") {
      this.#gateAnswers.add(event.data.gateId);
    } else if (event.type === "action.consumed") {
      for (const { actionId } of event.data.actions) {
        if (!this.#gateAnswers.has(actionId)) this.#notePickedUp(actionId);
        this.#move(actionId, [...UNSENT, ...QUEUED], "picked-up");
      }
    } else if (event.type === "action.requeued") {
      for (const { actionId } of event.data.actions) {
        this.#pickedUp.delete(actionId);
        this.save(actionId, TAKEN);
      }
    } else if (event.type === "action.answered") {
      for (const answered of event.data.actions) {
        // With no outcome, the agent sent the same props again, so any `error` in them is repeated.
        if (answered.outcome) this.#answerByName(answered);
        else this.#answerByRepaint(answered.actionId, true);
        this.#justAnswered.push(answered.actionId);
      }
    } else if (event.type === "ui.updated") {
      const before = this.#error;
      const { epoch, props, change } = event.data;
      const patch = change?.kind === "merge" ? change.patch : {};
      this.startFrom({ epoch, props: props ?? { error: before, ...patch } });
      const isNewError = !!this.#error && this.#error !== before;
      for (const [actionId, how] of this.#pickedUp) {
        if (how === "not yet" || how === "by repaint" && isNewError) {
          this.#answerByRepaint(actionId, isNewError);
        }
      }
      for (const actionId of this.#gateAnswers) this.#move(actionId, ["picked-up"], "answered");
      for (const actionId of justAnswered) this.#carryIfRefused(actionId);
    }
  }

  /** When the agent picks up a new action, a later error is no longer about those it answered. */
  #notePickedUp(actionId: string): void {
    for (const [other, how] of this.#pickedUp) if (how !== "not yet") this.#pickedUp.delete(other);
    this.#pickedUp.set(actionId, "not yet");
  }

  #answerByName({ actionId, outcome, message, fields = {} }: Answered): void {
    if (outcome === "done") this.#pickedUp.delete(actionId);
    else if (this.#pickedUp.has(actionId)) this.#pickedUp.set(actionId, "by name");
    const violations = Object.entries(fields)
      .map(([path, message]) => ({ field: path.replace(/(^|\.)(\d+)(?=\.|$)/g, "[$2]"), message }));
    this.#answer(actionId, { outcome: outcome!, message, violations });
  }

  /** An error is a refusal only if it was set just now, and can be about no other action. */
  #answerByRepaint(actionId: string, errorWasSet: boolean): void {
    this.#pickedUp.set(actionId, "by repaint");
    const outcome = errorWasSet && this.#pickedUp.size === 1 ? "refused" : "unknown";
    const message = this.#error;
    this.#answer(actionId, message ? { outcome, message, inErrorProp: true } : undefined);
  }

  #answer(actionId: string, answer?: Answer): void {
    const news = this.sentFromHere.has(actionId) ? { answer } : {};
    this.#move(actionId, [...UNSENT, ...QUEUED, ...TAKEN], "answered", news);
    this.#carryIfRefused(actionId);
  }

  /** A refusal is shown on the live card, where it can be corrected. */
  #carryIfRefused(actionId: string): void {
    const known = this.#all.get(actionId);
    if (known?.delivery.answer?.outcome !== "refused" || known.epoch >= this.#epoch) return;
    known.epoch = this.#epoch;
    this.report(known.epoch, known.delivery);
  }

  #move(actionId: string, from: Status[], status: Status, news: News = {}): void {
    const known = this.#all.get(actionId);
    if (!known || !from.includes(known.delivery.status)) return;
    if (known.delivery.status === status && !news.answer) return;
    const { name, data } = known.delivery;
    known.delivery = { actionId, name, data, status, ...news };
    this.report(known.epoch, known.delivery);
  }
}

// How far each action has come, from the server's replies and its journal.

import type { Answer, Delivery, Refusal, Values } from "../wire/types.ts";
import { MAX_DELIVERIES } from "../wire/view.ts";
import type { Answered, JournalEvent } from "./frames.ts";
import type { SentFromHere } from "./unsent.ts";

type Status = Delivery["status"];
type News = Pick<Delivery, "error" | "answer">;

/** An agent that is listening picks an action up well within this. */
const UNHEARD_AFTER_MS = 3000;
const UNSENT: Status[] = ["sending", "offline"];
const ON_THE_PIPE: Status[] = ["saved", "unheard"];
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
  /** Whether the `error` prop is set, as of the last event that was followed. */
  #errorShown = false;
  /** The actions that the last event answered. */
  #justAnswered: string[] = [];

  constructor(
    private sentFromHere: SentFromHere,
    private report: (epoch: number, delivery: Delivery) => void,
  ) {}

  /** Whether the journal may still have news of any action. */
  get outstanding(): boolean {
    const settled: Status[] = ["answered", "refused"];
    return [...this.#all.values()].some(({ delivery }) => !settled.includes(delivery.status));
  }

  has(actionId: string): boolean {
    return this.#all.has(actionId);
  }

  ofEpoch(epoch: number): Delivery[] {
    return [...this.#all.values()].filter((one) => one.epoch === epoch).map((one) => one.delivery);
  }

  /** Takes the props at the point from which the journal will be followed. */
  startFrom({ error }: Values): void {
    this.#errorShown = typeof error === "string" && error !== "";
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

  // The journal can overtake an action's ack, so each step names the states that it may follow.
  follow(event: JournalEvent): void {
    const justAnswered = this.#justAnswered.splice(0);
    if (event.type === "user.submitted") {
      if (this.has(event.data.actionId)) this.save(event.data.actionId);
    } else if (event.type === "action.consumed") {
      for (const { actionId } of event.data.actions) {
        this.#move(actionId, [...UNSENT, ...ON_THE_PIPE], "picked-up");
      }
    } else if (event.type === "action.requeued") {
      for (const { actionId } of event.data.actions) this.save(actionId, TAKEN);
    } else if (event.type === "action.answered") {
      for (const answered of event.data.actions) this.#answer(answered);
      this.#justAnswered = event.data.actions.map(({ actionId }) => actionId);
    } else if (event.type === "ui.updated") {
      this.startFrom(event.data.props);
      for (const [actionId, { delivery }] of this.#all) {
        if (delivery.status === "picked-up") this.#answer({ actionId });
        else if (!justAnswered.includes(actionId)) continue;
        this.#carryIfRefused(actionId, event.data.epoch);
      }
    }
  }

  /** An answer that is only implied is decided once, so a later error cannot change it. */
  #answer({ actionId, outcome, message, fields = {} }: Answered): void {
    const violations = Object.entries(fields)
      .map(([path, message]) => ({ field: path.replace(/(^|\.)(\d+)(?=\.|$)/g, "[$2]"), message }));
    const implied: Answer | undefined = this.#errorShown
      ? { outcome: "refused", inErrorProp: true }
      : undefined;
    const answer = outcome ? { outcome, message, violations } : implied;
    const from: Status[] = outcome ? [...UNSENT, ...ON_THE_PIPE, ...TAKEN] : ["picked-up"];
    this.#move(actionId, from, "answered", this.sentFromHere.has(actionId) ? { answer } : {});
  }

  /** A refusal that comes with an update is shown on the new card, where it can be corrected. */
  #carryIfRefused(actionId: string, epoch: number): void {
    const known = this.#all.get(actionId)!;
    if (known.epoch >= epoch || known.delivery.answer?.outcome !== "refused") return;
    known.epoch = epoch;
    this.report(epoch, known.delivery);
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

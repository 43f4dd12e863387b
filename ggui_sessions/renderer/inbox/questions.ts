// The gates on an inbox's page, each with a store of its own. A gate keeps its place once it is
// shown, even when it is resolved, so that nothing vanishes or moves while a person reads or types.

import type { Look } from "../kit/look.ts";
import type { Gate } from "../live/frames.ts";
import { type GateStore, isResolved } from "../live/gates.ts";

export interface InboxPage {
  /** The ids of the page's gates, in the server's order. */
  order: string[];
  changed: { app: string; look?: Look; version: string; gate: Gate }[];
  /** The ids of gates that the reader may no longer see. */
  gone: string[];
  hasMore: boolean;
  waiting: number;
  hasUncounted: boolean;
  now: number;
  csrfToken?: string;
}

export interface Question {
  app: string;
  look?: Look;
  version: string;
  gate: Gate;
  store: GateStore;
}

export class Questions {
  all: Question[] = [];

  constructor(private newStore: (gate: Gate) => GateStore) {}

  /** What the server need not send again. A resolved gate matters only while it is on the page. */
  known(order: string[], most: number): string {
    return this.all
      .filter(({ gate }) => !isResolved(gate) || order.includes(gate.gateId))
      .slice(0, most)
      .map(({ gate, version }) => `${gate.gateId}.${version}`)
      .join();
  }

  /** While a person `isAnswering`, new gates go to the end, whatever their urgency. */
  take({ order, changed, gone, now }: InboxPage, isAnswering: boolean): void {
    this.all = this.all.filter(({ gate }) => !gone.includes(gate.gateId));
    const rank = ({ gate }: { gate: Gate }) => order.indexOf(gate.gateId);
    for (const entry of changed.toSorted((a, b) => rank(a) - rank(b))) {
      let question = this.all.find(({ gate }) => gate.gateId === entry.gate.gateId);
      if (!question) {
        question = { ...entry, store: this.newStore(entry.gate) };
        const next = isAnswering ? -1 : this.all.findIndex((other) => rank(other) > rank(entry));
        this.all.splice(next < 0 ? this.all.length : next, 0, question);
      }
      Object.assign(question, entry);
      question.store.clockOffset = now - Date.now();
      question.store.addGates([entry.gate]);
    }
  }
}

// Turns what happens to a card on its page into the events of `<ggui-card>`.

import { type GateStore, isResolved } from "../live/gates.ts";
import { onFirstUse } from "../runtime/use.ts";
import { jsonText } from "../wire/json.ts";
import type { FromCard, ToCard } from "../wire/port.ts";
import { isStored } from "../wire/reducer.ts";
import type { CardView, Delivery, Ending, Values } from "../wire/types.ts";
import { tellEmbedder } from "./embedder.ts";

export class CardEvents {
  #card?: Pick<CardView, "epoch" | "props" | "state">;
  #isReady = false;
  #wasUsed = false;
  #ending?: Ending;
  /** The actions that were sent from here and are not yet answered, and whether each is stored. */
  #sent = new Map<string, boolean>();
  #openGates = new Set<string>();

  constructor(gates: GateStore) {
    onFirstUse(() => this.used());
    gates.subscribe(() => {
      for (const gate of gates.all) {
        if (!isResolved(gate)) this.#openGates.add(gate.gateId);
        else if (this.#openGates.delete(gate.gateId)) {
          const { gateId, action, values, actor } = gate;
          tellEmbedder("ggui-answered", { gateId, action, values, actor });
        }
      }
    });
  }

  openEpoch({ epoch, props, state }: CardView): void {
    this.#card = { epoch, props, state };
    if (this.#isReady) tellEmbedder("ggui-repainted", { epoch, props });
  }

  drawn(): void {
    if (this.#isReady || !this.#card || this.#card.state === "frozen") return;
    const { epoch, props, state } = this.#card;
    this.#isReady = true;
    tellEmbedder("ggui-ready", { epoch, state, props });
    if (state === "expired") tellEmbedder("ggui-expired", { epoch });
  }

  /** Gates are drawn in this page and cards in their frames, so either may be used first. */
  used(): void {
    if (!this.#wasUsed) tellEmbedder("ggui-used", {});
    this.#wasUsed = true;
  }

  toCard(epoch: number, message: ToCard): void {
    if (message.type === "delivery") this.#follow(message.delivery);
    if (message.type !== "change" || epoch !== this.#card?.epoch) return;
    const before = this.#card;
    const { props = before.props, state = before.state } = message.change;
    this.#card = { epoch, props, state };
    if (!this.#isReady) return;
    if (differ(props, before.props)) tellEmbedder("ggui-repainted", { epoch, props });
    if (state === "expired" && before.state !== state) tellEmbedder("ggui-expired", { epoch });
  }

  fromCard(message: FromCard): void {
    if (message.type !== "error") return;
    tellEmbedder("ggui-failed", { reason: "component", message: message.error.message });
  }

  connectionEnded(reason?: Ending): void {
    if (reason && reason !== this.#ending) tellEmbedder("ggui-failed", { reason });
    this.#ending = reason;
  }

  #follow(delivery: Delivery): void {
    const { actionId, name, data, status, answer, error } = delivery;
    if (status === "sending" || status === "offline") this.#sent.set(actionId, false);
    if (!this.#sent.has(actionId)) return;
    if (isStored(delivery) && !this.#sent.get(actionId)) {
      this.#sent.set(actionId, true);
      tellEmbedder("ggui-action", { actionId, name, data });
    }
    if (status === "refused") {
      tellEmbedder("ggui-failed", { reason: "action-refused", message: error?.message });
    } else if (status === "answered") {
      const { outcome = "done", message } = answer ?? {};
      tellEmbedder("ggui-handled", { actionId, name, outcome, message });
    }
    if (status === "refused" || status === "answered") this.#sent.delete(actionId);
  }
}

/** Each reconnection brings the props again. Only an embedded card pays for comparing them. */
function differ(props: Values, before: Values): boolean {
  return parent !== self && props !== before && jsonText(props) !== jsonText(before);
}

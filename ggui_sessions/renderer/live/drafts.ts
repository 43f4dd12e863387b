// Keeps what was typed in a session's forms and not yet sent, so that it is still there when the
// agent replaces the card with a new one (the next epoch).

import type { Delivery, KeptDraft } from "../wire/types.ts";
import { isStored } from "../wire/reducer.ts";

export class Drafts {
  /** `epoch` is the card on which the draft was last changed. */
  #all = new Map<string, { epoch: number; kept?: KeptDraft }>();

  /** `changed` hears of every change, and of the epoch that it came from. */
  constructor(private changed: (epoch: number, key: string, kept?: KeptDraft) => void) {}

  get all(): Record<string, KeptDraft | undefined> {
    return Object.fromEntries([...this.#all].map(([key, { kept }]) => [key, kept]));
  }

  /** A card's last keystrokes can arrive after it has frozen. They count until the next card's do. */
  keep(epoch: number, key: string, kept?: KeptDraft): void {
    if (epoch < (this.#all.get(key)?.epoch ?? 0)) return;
    this.#all.set(key, { epoch, kept });
    this.changed(epoch, key, kept);
  }

  /** Forgets a draft once the server has it, so that no later card offers to send it again. */
  follow(delivery: Delivery): void {
    if (!isStored(delivery)) return;
    for (const [key, { epoch, kept }] of this.#all) {
      if (kept?.sentAs === delivery.actionId) this.keep(epoch, key);
    }
  }
}

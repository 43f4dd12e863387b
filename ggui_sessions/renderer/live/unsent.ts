// Keeps unacknowledged actions and answers in the browser's storage, so that a reload loses none.

import { jsonText, parseJson } from "../wire/json.ts";
import type { Values } from "../wire/types.ts";
import { MAX_DELIVERIES } from "../wire/reducer.ts";

export interface UnsentAction {
  actionId: string;
  name: string;
  data: unknown;
  uiContext: Values;
  epoch: number;
  /** The journal's cursor at the click: replaying from here shows whether it arrived after all. */
  sinceSequence: number;
  firedAt: number;
}

export class UnsentStorage<Unsent> {
  constructor(private prefix: string) {}

  load(): Unsent[] {
    return ifAvailable(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .map((key): Unsent => parseJson(localStorage[key]))
    ) ?? [];
  }

  // One key for each, so that two tabs never overwrite each other.
  keep(id: string, unsent: Unsent): void {
    ifAvailable(() => localStorage.setItem(this.prefix + id, jsonText(unsent)));
  }

  forget(id: string): void {
    ifAvailable(() => localStorage.removeItem(this.prefix + id));
  }
}

/** The ids of the actions that this tab has sent. A reload keeps them, and no other tab has them. */
export class SentFromHere {
  #ids: string[];

  constructor(private key: string) {
    this.#ids = ifAvailable(() => sessionStorage.getItem(key)?.split(" ")) ?? [];
  }

  has(actionId: string): boolean {
    return this.#ids.includes(actionId);
  }

  add(actionId: string): void {
    this.#ids = [...this.#ids, actionId].slice(-MAX_DELIVERIES);
    ifAvailable(() => sessionStorage.setItem(this.key, this.#ids.join(" ")));
  }
}

// Storage may be blocked or full; they then wait in memory alone.
export function ifAvailable<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

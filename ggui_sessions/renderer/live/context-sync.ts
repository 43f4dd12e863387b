// Holds a card's context (the values that the agent can read without being woken), and copies each
// edit to the server after a short delay.

import { jsonText } from "../wire/json.ts";
import type { Values } from "../wire/types.ts";
import type { Failure, ServerFrame } from "./frames.ts";

const DEBOUNCE_MS = 300;
const RETRY_MS = 2000;

export class ContextSync {
  values: Values = {};
  #accepted: Values = {};
  #edited = new Set<string>();
  #timers = new Map<string, ReturnType<typeof setTimeout>>();
  #unsynced = false;
  #syncing = false;

  constructor(private publish: (snapshot: Values) => Promise<ServerFrame | undefined>) {}

  /** Takes the server's values for the slots that nobody has edited here, and returns those. */
  adopt(snapshot: Values): Values {
    const untouched = Object.entries(snapshot).filter(([slot]) => !this.#edited.has(slot));
    const adopted = Object.fromEntries(untouched);
    this.#accepted = snapshot;
    this.values = { ...this.values, ...adopted };
    return adopted;
  }

  set(slot: string, value: unknown, debounceMs = DEBOUNCE_MS): void {
    this.values = { ...this.values, [slot]: value };
    this.#edited.add(slot);
    this.#unsynced = true;
    this.#syncAfter(slot, debounceMs);
  }

  /** Publishes any edit that the server lacks, without waiting for its debounce. */
  async sync(): Promise<void> {
    if (!this.#unsynced || this.#syncing) return;
    const snapshot = this.values;
    this.#syncing = true;
    const reply = await this.publish(snapshot);
    this.#syncing = false;

    const editedMeanwhile = this.values !== snapshot;
    if (reply?.type === "ack") {
      this.#accepted = snapshot;
      this.#unsynced = editedMeanwhile;
      if (this.#timers.size === 0) this.sync();
    } else if (reply?.type === "error" && this.#dropRefused(snapshot, reply.payload)) {
      this.sync();
    } else {
      this.#syncAfter("", RETRY_MS);
    }
  }

  /**
   * The server is stricter than the frame. If `failure` blames slots of `snapshot`, this gives it
   * back with their last accepted values, so that one bad slot cannot hold up everything else.
   */
  withoutRefused(snapshot: Values, failure: Failure): Values | undefined {
    const text = (values: Values, slot: string) => slot in values ? jsonText(values[slot]) : "";
    const changed = Object.keys(snapshot)
      .filter((slot) => text(snapshot, slot) !== text(this.#accepted, slot))
      .sort((a, b) => text(snapshot, b).length - text(snapshot, a).length);
    const fields = failure.details?.violations?.map((violation) => violation.field) ?? [];
    const blamed = failure.code === "CONTEXT_TOO_LARGE"
      ? changed.slice(0, 1)
      : changed.filter((slot) => fields.some((field) => field.startsWith(`${slot}.value`)));
    if (blamed.length === 0) return;
    const kept = Object.entries(snapshot).filter(([slot]) => !blamed.includes(slot));
    const restored = Object.entries(this.#accepted).filter(([slot]) => blamed.includes(slot));
    return Object.fromEntries([...kept, ...restored]);
  }

  /** Says whether there is something new to try. */
  #dropRefused(snapshot: Values, failure: Failure): boolean {
    if (this.values !== snapshot) return true;
    this.values = this.withoutRefused(snapshot, failure) ?? snapshot;
    return this.values !== snapshot;
  }

  #syncAfter(slot: string, ms: number): void {
    clearTimeout(this.#timers.get(slot));
    const timer = setTimeout(() => {
      this.#timers.delete(slot);
      this.sync();
    }, ms);
    this.#timers.set(slot, timer);
  }
}

// Sends actions one at a time, in order, each until the server has accepted or refused it.

import { mark } from "../language/mod.ts";
import { jsonText } from "../wire/json.ts";
import type { Refusal } from "../wire/types.ts";
import type { Connection } from "./connection.ts";
import type { Deliveries } from "./deliveries.ts";
import { type ClientFrame, TOO_LARGE } from "./frames.ts";
import type { ContextSync } from "./context-sync.ts";
import { refusalOf } from "./refusals.ts";
import type { UnsentAction, UnsentStorage } from "./unsent.ts";
import { pause } from "./waiting.ts";

const RETRY_MS = 1000;
const MAX_UNSENT = 500;
/** A larger frame would close the socket each time that it was tried. */
const MAX_FRAME_BYTES = 1_000_000;

const TOO_MANY: Refusal = {
  code: "LIMIT_EXCEEDED",
  message: mark("Too much is waiting to be sent."),
};

export class Outbox {
  readonly waiting: UnsentAction[];
  #sending = false;

  constructor(
    private connection: Connection,
    private deliveries: Deliveries,
    private contextSync: ContextSync,
    private storage: UnsentStorage<UnsentAction>,
  ) {
    this.waiting = storage.load().sort((a, b) => a.firedAt - b.firedAt);
  }

  add(action: UnsentAction): void {
    if (this.deliveries.has(action.actionId)) return;
    this.deliveries.add(action);
    if (this.waiting.length >= MAX_UNSENT) return this.deliveries.refuse(action.actionId, TOO_MANY);
    if (new TextEncoder().encode(jsonText(frameOf(action))).length > MAX_FRAME_BYTES) {
      return this.deliveries.refuse(action.actionId, TOO_LARGE);
    }
    this.waiting.push(action);
    this.connection.retryNow();
    this.flush();
    this.storage.keep(action.actionId, action);
  }

  async flush(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    while (this.waiting.length > 0 && this.connection.state === "online") {
      const [action] = this.waiting;
      const reply = await this.connection.send(frameOf(action));
      if (reply?.type === "ack") {
        this.#finish(action);
      } else if (reply?.type !== "error" || reply.payload.code === "UNAVAILABLE") {
        await pause(RETRY_MS);
      } else {
        const uiContext = this.contextSync.withoutRefused(action.uiContext, reply.payload);
        if (uiContext) action.uiContext = uiContext;
        else this.#finish(action, refusalOf(`${action.name}.data`, reply.payload));
      }
    }
    this.#sending = false;
  }

  refuseAll(refusal: Refusal): void {
    for (const action of [...this.waiting]) this.#finish(action, refusal);
  }

  #finish(action: UnsentAction, refusal?: Refusal): void {
    if (this.waiting[0] === action) this.waiting.shift();
    this.storage.forget(action.actionId);
    if (refusal) this.deliveries.refuse(action.actionId, refusal);
    else this.deliveries.save(action.actionId);
  }
}

function frameOf({ actionId, name, data, uiContext, epoch }: UnsentAction): ClientFrame {
  const payload = { action: name, data };
  return { type: "action", payload: { type: "data:submit", payload, actionId, uiContext, epoch } };
}

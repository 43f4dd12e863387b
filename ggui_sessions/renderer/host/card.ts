// Runs one card inside a chat host: connects it to its session, and keeps the chat's model
// informed. The frame shows a single epoch (version) of the card, and freezes when the agent opens
// a later one.

import { LinkEnded } from "../live/api.ts";
import type { ResolvedGate } from "../live/frames.ts";
import { GateStore } from "../live/gates.ts";
import { LiveSession, type SessionDisplay } from "../live/session.ts";
import { pause } from "../live/waiting.ts";
import { plainJson } from "../wire/json.ts";
import type { FromCard, ToCard } from "../wire/port.ts";
import type { CardView, Values } from "../wire/types.ts";
import { HostApi } from "./api.ts";
import type { Host } from "./bridge.ts";
import { filesInHost } from "./files.ts";
import { GATE_INTENT, ModelNotifier } from "./model.ts";
import { NOTICES } from "./notices.ts";
import type { Screen } from "./screen.tsx";
import { locatorOf, readLocator, type Slice, viewOf } from "./slice.ts";
import { describe } from "./appearance.ts";
import { transportsOf } from "./transport.ts";

const NO_EPOCH = -1;
const EARLY_CHECK_MS = 100;

export class HostedCard implements SessionDisplay {
  readonly epoch: number;
  #session?: LiveSession;
  #model: ModelNotifier;
  #gates = new GateStore(() => Promise.resolve(undefined));
  /** What the person did before the first snapshot arrived. It is sent once that has come. */
  #early?: FromCard[] = [];
  #closed = false;

  constructor(private host: Host, private screen: Screen, readonly slice: Slice) {
    const { sessionId, epoch = 0, state } = slice;
    this.epoch = epoch;
    this.#model = new ModelNotifier(host, slice, () => screen.say(NOTICES.unheard));
    screen.onCardMessage = (message) => this.#onCardMessage(message);
    // A static card has no address of the server's.
    const api = slice.pollingUrl ?? slice.wsUrl ? new HostApi(host, slice) : undefined;
    const files = screen.files = this.#gates.files = filesInHost(host, sessionId, api);
    screen.show(viewOf(slice));
    screen.say(state === "static" ? NOTICES.static : undefined);
    if (!api || state === "static" || state === "frozen") {
      this.#showGates(slice.gates);
      return;
    }
    this.#session = new LiveSession(api, `${sessionId}:${epoch}`, this, transportsOf(host), files);
    this.#gates = this.#session.gates;
    this.#gates.subscribe(() => this.#followAnswers());
    this.#showGates();
    this.#session.start();
  }

  /** Resolves once the server and the model have all that the person did. */
  async close(): Promise<void> {
    const told = this.#model.tellContext();
    this.#closed = true;
    while (this.#early?.length && !this.#session?.connection.ending) await pause(EARLY_CHECK_MS);
    await Promise.all([told, this.#session?.finish()]);
  }

  openEpoch(view: CardView): void {
    const early = this.#early ?? [];
    // An expired card that is opened again comes back; one that expires while open does not.
    const revives = this.#early && view.state === "expired" && !this.slice.state;
    this.#early = undefined;
    if (view.epoch === this.epoch) this.#show({ ...view, look: this.slice.look });
    for (const message of early) {
      if (message.type === "context") this.#change({ context: { [message.slot]: message.value } });
      this.#session!.onCardMessage(this.epoch, message);
    }
    if (view.epoch !== this.epoch) this.#freeze();
    else if (revives) readLocator(this.host, locatorOf(this.slice)).catch(() => {});
  }

  tell(epoch: number, message: ToCard): void {
    if (this.#closed) return;
    if (epoch === this.epoch) this.screen.tell(message);
    if (message.type !== "delivery") return;
    if (message.delivery.status === "picked-up") this.screen.say();
    this.#model.progressed(message.delivery);
  }

  connectionChanged(): void {
    const { state, ending } = this.#session!.connection;
    if (this.#closed || this.screen.view.state === "frozen") return;
    this.#change({ connection: state, ...ending && { state: "readonly", ending } });
    if (state === "connecting") return;
    this.screen.say(ending ? NOTICES.gone : state === "offline" ? NOTICES.offline : undefined);
  }

  hostContext(): Values {
    return describe(this.host.context);
  }

  #onCardMessage(sent: FromCard): void {
    // The next card is another frame of the host's, so there is nowhere to carry a draft.
    if (sent.type === "draft") return;
    const message = plainJson(sent) as FromCard;
    if (message.type === "action") this.#model.fired(message.actionId);
    if (message.type === "context") this.#model.edited(this.screen.view.context);
    if (this.#early) this.#early.push(message);
    else this.#session?.onCardMessage(this.epoch, message);
  }

  /** This frame may have missed the epoch's last repaints, so it asks for what the server froze. */
  async #freeze(): Promise<void> {
    this.#change({ state: "frozen" });
    this.#showGates();
    if (!this.#closed) this.screen.say();
    const finished = this.#session!.finish();
    try {
      const frozen = await readLocator(this.host, locatorOf(this.slice));
      this.#show(viewOf(frozen));
      this.#showGates(frozen.gates);
    } catch (error) {
      if (error instanceof LinkEnded && !this.#closed) this.screen.say(NOTICES.gone);
    }
    await finished;
  }

  /**
   * Tracks each gate's answer like an action, so that the model is told if no agent picks it up.
   */
  #followAnswers(): void {
    const { deliveries } = this.#session!;
    for (const gate of this.#gates.all) {
      const { status } = this.#gates.attemptAt(gate) ?? {};
      const row = { actionId: gate.gateId, name: GATE_INTENT, data: null, epoch: NO_EPOCH };
      if (status && this.#model.fired(row.actionId)) deliveries.add(row);
      if (status === "stored") deliveries.save(row.actionId);
    }
    this.screen.draw();
  }

  #showGates(resolved: ResolvedGate[] = []): void {
    if (this.#closed) return;
    this.#gates.addGates(resolved);
    const live = this.screen.view.state !== "frozen";
    this.screen.showGates({ store: this.#gates, epoch: this.epoch, live });
  }

  #show(view: CardView): void {
    const { deliveries } = this.screen.view;
    this.tell(this.epoch, { type: "show", view: { ...view, deliveries } });
  }

  #change(change: Partial<CardView>): void {
    this.tell(this.epoch, { type: "change", change });
  }
}

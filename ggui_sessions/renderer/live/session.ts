// Follows one session in the browser. It turns the server's frames into messages for the cards on
// screen, and the cards' actions and edits into frames. Each epoch of the session is one card: the
// newest (`#head`) is live, and the earlier ones are frozen.

import type { FileChannel } from "../files/channel.ts";
import { filesOverHttp } from "../files/http.ts";
import { mark } from "../language/mod.ts";
import { applyChange } from "../wire/changes.ts";
import type { FromCard, ToCard } from "../wire/port.ts";
import type {
  CardState,
  CardView,
  ComponentError,
  Refusal,
  StreamItem,
  Values,
} from "../wire/types.ts";
import { nextView } from "../wire/reducer.ts";
import type { SessionApi } from "./api.ts";
import { findBacklog } from "./backlog.ts";
import { Connection, type Subscriber } from "./connection.ts";
import { Deliveries } from "./deliveries.ts";
import { Drafts } from "./drafts.ts";
import type { Ack, Cursors, Gate, JournalEvent, Repaint, ServerFrame, Snapshot } from "./frames.ts";
import { GateStore } from "./gates.ts";
import { ContextSync } from "./context-sync.ts";
import { Outbox } from "./outbox.ts";
import { paced } from "./paced.ts";
import type { Transport } from "./transport.ts";
import { SentFromHere, type UnsentAction, UnsentStorage } from "./unsent.ts";
import { pause } from "./waiting.ts";

const FINISH_CHECK_MS = 100;
const STREAM_REDRAW_MS = 33;
const LINK_ENDED: Refusal = {
  code: "BOOTSTRAP_INVALID",
  message: mark("This link no longer works."),
};

/** What a subscription would begin with. A page's first reply has it, unless it is large. */
export interface Opening {
  ack: Ack;
  streamItems: StreamItem[];
}

/** Whatever shows the session's cards. */
export interface SessionDisplay {
  openEpoch(view: CardView): void;
  tell(epoch: number, message: ToCard): void;
  connectionChanged(): void;
  hostContext(): Values;
}

export class LiveSession implements Subscriber {
  readonly connection: Connection;
  readonly deliveries: Deliveries;
  readonly gates: GateStore;
  readonly contextSync: ContextSync;
  #outbox: Outbox;
  #drafts = new Drafts((epoch, key, kept) => {
    if (epoch !== this.#head?.epoch) this.#tell({ type: "draft", key, kept });
  });
  #head?: CardView;
  /**
   * The oldest epoch whose context edits are accepted. Its card may not yet know that it is frozen.
   */
  #firstEpoch = Infinity;
  /** The epoch of the card on which each slot was last edited. */
  #slotEpochs = new Map<string, number>();
  #unsentError?: ComponentError;
  #expired = false;
  #viewOnly = false;
  /** The last journal event that was followed; the props may be newer, from a snapshot. */
  #sequence?: number;
  #propsSequence = 0;
  #streamSeq = 0;
  #showItem = paced<StreamItem>(STREAM_REDRAW_MS, (items) => this.#tell({ type: "stream", items }));
  /** What the journal has said while the backlog is being looked up. */
  #sinceSnapshot?: JournalEvent[];

  constructor(
    private api: SessionApi,
    /** Pages with the same key send what each other left unsent. */
    storageKey: string,
    private stage: SessionDisplay,
    transports?: () => Transport[],
    readonly files: FileChannel = filesOverHttp(api.fetchFile),
  ) {
    this.connection = new Connection(api, this, transports);
    this.deliveries = new Deliveries(
      new SentFromHere(`ggui:sent:${storageKey}`),
      (epoch, delivery) => {
        this.#drafts.follow(delivery);
        this.#tell({ type: "delivery", delivery }, epoch);
      },
    );
    this.contextSync = new ContextSync(async (snapshot) => {
      if (this.#head?.state !== "live") return;
      const payload = { snapshot, epoch: this.#head.epoch };
      return await this.connection.send({ type: "context_sync", payload });
    });
    this.gates = new GateStore(
      (payload) => this.connection.send({ type: "gate_response", payload }),
      new UnsentStorage(`ggui:answers:${storageKey}:`),
    );
    this.gates.files = files;
    const storage = new UnsentStorage<UnsentAction>(`ggui:unsent:${storageKey}:`);
    this.#outbox = new Outbox(this.connection, this.deliveries, this.contextSync, storage);
  }

  start(opening?: Opening): void {
    this.#sequence = this.#outbox.waiting[0]?.sinceSequence;
    for (const action of this.#outbox.waiting) this.deliveries.add(action);
    if (opening) {
      this.receive({ type: "ack", payload: opening.ack });
      this.#streamSeq = opening.streamItems.at(-1)?.seq ?? 0;
      this.#tell({ type: "stream", items: opening.streamItems });
    }
    // Last, so that the server is asked for the card's frame first.
    this.connection.run();
  }

  /** Sends what the server still lacks, then disconnects for good. */
  async finish(): Promise<void> {
    await this.contextSync.sync();
    while (this.#outbox.waiting.length > 0) await pause(FINISH_CHECK_MS);
    this.connection.close();
  }

  /** Takes a message from the card of `epoch`. The server refuses a frozen card's action. */
  onCardMessage(epoch: number, message: FromCard): void {
    if (message.type === "action") {
      const { actionId, name, data } = message;
      const moment = { uiContext: this.contextSync.values, sinceSequence: this.#sequence ?? 0 };
      const firedAt = performance.timeOrigin + performance.now();
      this.#outbox.add({ actionId, name, data, epoch, firedAt, ...moment });
      if (this.connection.ending) this.#outbox.refuseAll(LINK_ENDED);
    } else if (message.type === "draft") {
      this.#drafts.keep(epoch, message.key, message.kept);
    } else if (message.type === "error") {
      this.#unsentError = message.error;
      this.#sendError();
    } else if (message.type === "frozen") {
      this.#firstEpoch = Math.max(this.#firstEpoch, epoch + 1);
    } else {
      this.#setSlot(epoch, message.slot, message.value);
    }
  }

  /**
   * An edit may arrive just after its card froze. It counts unless the new card has set that slot.
   */
  #setSlot(epoch: number, slot: string, value: unknown): void {
    const slots = this.#head?.contract.contextSpec ?? {};
    if (this.#head?.state !== "live" || !Object.hasOwn(slots, slot)) return;
    if (epoch < Math.max(this.#slotEpochs.get(slot) ?? 0, this.#firstEpoch)) return;
    this.#slotEpochs.set(slot, epoch);
    const overtaken = epoch < this.#head.epoch;
    this.contextSync.set(slot, value, overtaken ? 0 : slots[slot].debounceMs);
    if (overtaken) this.#tell({ type: "change", change: { context: { [slot]: value } } });
  }

  cursors(): Cursors {
    // If no action is awaiting news, skip replaying the journal: the snapshot is enough.
    if (!this.deliveries.outstanding && !this.#sinceSnapshot) this.#sequence = undefined;
    return { sinceSequence: this.#sequence, fromSeq: this.#streamSeq };
  }

  receive(frame: ServerFrame): void {
    if (frame.type === "ack" && frame.payload.session) {
      if (this.#sequence === undefined || !this.#head) {
        this.deliveries.startFrom(frame.payload.session);
      }
      this.#sequence ??= frame.payload.sequence;
      this.gates.clockOffset = frame.payload.timestamp - Date.now();
      this.#takeSnapshot(frame.payload.session);
    } else if (frame.type === "render") {
      this.#takeSnapshot(frame.payload.session);
    } else if (frame.type === "render_event") {
      this.#follow(frame.payload);
    } else if (frame.type === "data") {
      this.#takeItem(frame.payload);
    } else if (frame.type === "error" && frame.payload.code === "REPLAY_HORIZON_PASSED") {
      this.#sequence = frame.payload.details?.currentSequence;
    }
  }

  connectionChanged(): void {
    const { state, ending } = this.connection;
    this.#tell({ type: "change", change: { connection: state, state: this.#state(), ending } });
    if (ending) this.#outbox.refuseAll(LINK_ENDED);
    this.deliveries.setOffline(state === "offline");
    this.#introduceViewer();
    if (ending || state === "online") this.gates.resume();
    this.stage.connectionChanged();
    if (state !== "online") return;
    this.#sendError();
    this.#outbox.flush();
    this.contextSync.sync();
    if (this.#state() === "live") {
      const payload = { hostContext: this.stage.hostContext() };
      this.connection.send({ type: "host_context_observed", payload });
    }
  }

  async #sendError(): Promise<void> {
    const componentError = this.#unsentError;
    if (!componentError || this.#state() !== "live") return;
    const reply = await this.connection.send({
      type: "component_error",
      payload: { componentError },
    });
    if (reply && this.#unsentError === componentError) this.#unsentError = undefined;
  }

  #state(): CardState {
    if (this.#expired) return "expired";
    return this.connection.ending || this.#viewOnly ? "readonly" : "live";
  }

  #introduceViewer(): void {
    this.gates.setViewer({
      actor: this.#head && this.api.token.actor,
      canAct: this.#state() === "live",
      ending: this.connection.ending,
      offline: this.connection.state === "offline",
    });
  }

  #takeSnapshot(snapshot: Snapshot): void {
    const { id: sessionId, appId, epoch, props = {}, view } = snapshot;
    const context = this.contextSync.adopt(snapshot.contextSnapshot ?? {});
    this.#expired = snapshot.status === "expired";
    this.#viewOnly = this.api.token.scope === "view";
    const isNews = snapshot.eventSequence !== this.#propsSequence;
    this.#propsSequence = snapshot.eventSequence;
    this.#introduceViewer();
    this.gates.adopt(snapshot);
    if (this.#head) {
      if (isNews) this.#repaint({ epoch, props, view });
      return this.#tell({ type: "change", change: { context, state: this.#state() } });
    }
    const { propsSpec, actionSpec, contextSpec, streamSpec, componentCode } = snapshot;
    const contract = { propsSpec, actionSpec, contextSpec, streamSpec };
    this.#open({ sessionId, appId, contract, componentCode, epoch, props, view, streamItems: [] });
    if (snapshot.pendingActions > 0) this.#recallBacklog(snapshot);
  }

  #follow(event: JournalEvent): void {
    if (event.seq <= (this.#sequence ?? 0)) return;
    this.#sequence = event.seq;
    this.deliveries.follow(event);
    this.#sinceSnapshot?.push(event);
    if (event.seq <= this.#propsSequence) return;
    if (event.type === "ui.updated") {
      // A repaint was missed, so this change has nothing to apply to.
      if ((event.data.baseSeq ?? 0) > this.#propsSequence) return this.connection.restart();
      this.#propsSequence = event.seq;
      this.#repaint(event.data);
    }
    if (event.type.startsWith("gate.")) {
      this.gates.addGates([event.data as Gate]);
    }
  }

  #repaint({ epoch, props: whole, change: patch, view }: Repaint): void {
    const previous = this.#head!;
    const props = whole ?? applyChange(previous.props, patch!);
    const change = view ? { props, view } : { props };
    if (epoch <= previous.epoch) return this.#tell({ type: "change", change, patch });
    this.#tell({ type: "change", change: { state: "frozen" } });
    this.#open({ ...previous, ...change, epoch });
    this.contextSync.sync();
  }

  #open(view: Omit<CardView, "state" | "connection" | "context" | "deliveries">): void {
    this.#firstEpoch = Math.min(this.#firstEpoch, view.epoch);
    this.#head = {
      ...view,
      state: this.#state(),
      connection: this.connection.state,
      context: this.contextSync.values,
      deliveries: this.deliveries.ofEpoch(view.epoch),
      drafts: this.#drafts.all,
    };
    this.stage.openEpoch(this.#head);
  }

  #takeItem(item: StreamItem): void {
    if (item.channel.startsWith("_ggui:") || item.seq <= this.#streamSeq) return;
    this.#streamSeq = item.seq;
    this.#showItem(item);
  }

  async #recallBacklog(snapshot: Snapshot): Promise<void> {
    const meanwhile: JournalEvent[] = this.#sinceSnapshot = [];
    const backlog = await findBacklog(this.api, snapshot).catch(() => []);
    this.#sinceSnapshot = undefined;
    for (const action of backlog) {
      if (!this.deliveries.has(action.actionId)) this.deliveries.recall(action);
    }
    for (const event of meanwhile) this.deliveries.follow(event);
  }

  #tell(message: ToCard, epoch = this.#head?.epoch): void {
    if (!this.#head || epoch === undefined) return;
    if (epoch === this.#head.epoch) this.#head = nextView(this.#head, message);
    this.stage.tell(epoch, message);
  }
}

// Holds a session's gates (the agent's questions), open and resolved. It sends the person's
// answers, and retries each until the server replies, even across a reload.

import { noFiles } from "../files/channel.ts";
import { jsonText } from "../wire/json.ts";
import type { CardView, Ending, Refusal, Values } from "../wire/types.ts";
import type { Actor, AnswerOption, Gate, ResolvedGate, ServerFrame, Snapshot } from "./frames.ts";
import { refusalOf } from "./refusals.ts";
import type { UnsentStorage } from "./unsent.ts";
import { pause } from "./waiting.ts";

const RETRY_MS = 500;

export interface Viewer {
  actor?: Actor;
  canAct: boolean;
  ending?: Ending;
  offline: boolean;
}

/** An answer that was sent from this page, and how far it has come. */
export interface Attempt {
  action: string;
  values: Values;
  status: "sending" | "stored" | "refused" | "too-late";
  error?: Refusal;
}

type Answer = Pick<Gate, "gateId"> & Pick<AnswerOption, "action" | "takes"> & { values: Values };

export function isResolved(gate: Gate): gate is ResolvedGate {
  return "resolvedAt" in gate;
}

/** Whether the card is empty, as is the one that a gate gets when it is opened on no card. */
export function isBlank({ contract, componentCode }: CardView): boolean {
  return !componentCode && Object.values(contract).every((spec) => !spec);
}

/** The server fills in the arguments of a review's decisions, so only their verdicts compare. */
function gist(values: Values, takes: AnswerOption["takes"]): unknown {
  if (takes !== "decisions") return values;
  const decisions = values.decisions as { type: string; message?: string }[];
  return decisions.map(({ type, message }) => [type === "edit" ? "approve" : type, message]);
}

export class GateStore {
  viewer: Viewer = { canAct: false, offline: false };
  /** How far the server's clock is ahead of this one. Deadlines are the server's. */
  clockOffset = 0;
  /** It moves the files that its gates ask for, or show. */
  files = noFiles;
  #gates = new Map<string, Gate>();
  #attempts = new Map<string, Attempt>();
  #listeners = new Set<() => void>();

  /** `send` takes a `gate_response`'s payload, and gives nothing when no reply came. */
  constructor(
    private send: (payload: Values) => Promise<ServerFrame | undefined>,
    private storage?: UnsentStorage<Answer>,
  ) {}

  /** Oldest first. */
  get all(): Gate[] {
    return [...this.#gates.values()].sort((a, b) => a.openedAt.localeCompare(b.openedAt));
  }

  attemptAt({ gateId }: Gate): Attempt | undefined {
    return this.#attempts.get(gateId);
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  setViewer(viewer: Viewer): void {
    this.viewer = viewer;
    this.#changed();
  }

  /** A gate that the snapshot lacks was resolved in an epoch that has frozen since. */
  adopt({ openGates, resolvedGates }: Pick<Snapshot, "openGates" | "resolvedGates">): void {
    for (const gate of this.#gates.values()) {
      const listed = openGates.some(({ gateId }) => gateId === gate.gateId);
      if (!listed && !isResolved(gate)) this.#gates.delete(gate.gateId);
    }
    this.addGates([...openGates, ...resolvedGates]);
  }

  /** Adds gates. A resolved gate never changes, so a later copy of it is ignored. */
  addGates(gates: Gate[]): void {
    for (const gate of gates) {
      const known = this.#gates.get(gate.gateId);
      if (known && (isResolved(known) || jsonText(known) === jsonText(gate))) continue;
      this.#gates.set(gate.gateId, gate);
      if (this.attemptAt(gate)?.status === "stored" && this.#isOvertaken(gate)) {
        this.#attempts.delete(gate.gateId);
      }
    }
    this.#changed();
  }

  /** Under a quorum, someone else may close the gate, or void this viewer's approval by an edit. */
  #isOvertaken(gate: Gate): boolean {
    const isViewer = ({ subject }: Actor) => subject === this.viewer.actor?.subject;
    if (!gate.approvals?.length) return false;
    return isResolved(gate) ? !isViewer(gate.actor) : !gate.approvals.some(isViewer);
  }

  answer({ gateId }: Gate, { action, takes }: AnswerOption, values: Values = {}): void {
    this.#deliver({ gateId, action, takes, values }, false);
  }

  /** Takes up the answers that an earlier page left unacknowledged. */
  resume(): void {
    for (const answer of this.storage?.load() ?? []) this.#deliver(answer, true);
  }

  /** Sends until the server replies, or the gate is known to be resolved. */
  async #deliver(answer: Answer, isRepeat: boolean): Promise<void> {
    const { gateId, action, takes, values } = answer;
    if (/sending|stored/.test(this.#attempts.get(gateId)?.status ?? "")) return;
    const report = (status: Attempt["status"], error?: Refusal) => {
      if (status === "sending") this.storage?.keep(gateId, answer);
      else this.storage?.forget(gateId);
      this.#attempts.set(gateId, { action, values, status, error });
      this.#changed();
    };
    report("sending");
    while (true) {
      const gate = this.#gates.get(gateId);
      if (gate && isResolved(gate)) {
        // The winner may be this very answer, whose acknowledgement was lost.
        const ours = jsonText([action, gist(values, takes), this.viewer.actor]);
        const won = isRepeat &&
          ours === jsonText([gate.action, gist(gate.values, takes), gate.actor]);
        return report(won ? "stored" : "too-late");
      }
      if (!this.viewer.canAct) {
        return report("refused", refusalOf("", { code: "FORBIDDEN", message: "" }));
      }

      const reply = await this.send({ gateId, action, values });
      if (reply?.type === "ack") return report("stored");
      if (reply?.type !== "error" || reply.payload.code === "UNAVAILABLE") {
        isRepeat = true;
        await pause(RETRY_MS);
      } else if (reply.payload.details?.gate) {
        this.addGates([reply.payload.details.gate]);
      } else {
        const form = `${action}.data${takes === "answer" ? ".answer" : ""}`;
        const prefix = takes === "decisions" ? "" : form;
        return report("refused", refusalOf(prefix, reply.payload));
      }
    }
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

// The types of the messages (frames) that the browser and the server exchange about a live card.

import type { CallView } from "../gates/review-wire.ts";
import type { Look } from "../kit/look.ts";
import { mark } from "../language/mod.ts";
import type { PropsChange } from "../wire/changes.ts";
import type { Contract, Schema, StreamItem, Values, Violation } from "../wire/types.ts";
import type { ValueView, View } from "../wire/views.ts";

export interface Actor {
  via: "link" | "login" | "key" | "policy";
  subject?: string;
}

/** One way to answer a gate. A newer server may send a `tone` or `takes` that is not listed. */
export interface AnswerOption {
  action: string;
  label: string;
  tone: "positive" | "negative";
  /** What its `values` hold: an optional `reason`, one `answer`, a form's, or `decisions`. */
  takes: "reason" | "answer" | "values" | "decisions";
}

/** A question that holds up the agent until a person answers. The server supplies its wording. */
export interface Gate {
  gateId: string;
  title: string;
  body?: string;
  schema?: Schema;
  view: {
    heading: string;
    /** The word that starts the countdown, such as "Denied". */
    onTimeout: string;
    /** The main one is first. */
    answers: AnswerOption[];
    /** The form to draw in place of `schema`. */
    form?: Schema;
    /** Once it is resolved: how it ended, and how to show the value that was sent. */
    outcome?: { label: string; tone: string; by: string };
    answer?: ValueView;
    /** A review's calls, and its texts with their hidden characters spelled out. */
    calls?: CallView[];
    title?: string;
    body?: string;
    /** The agent gave the review no title, so the server worded one. */
    isOurTitle?: boolean;
    /** Under a team's rules: who has agreed and each escalation, and what is still needed. */
    trail?: { text: string; at: string; reason?: string }[];
    progress?: string;
  };
  /** Under a quorum: who has agreed so far, and to which values. */
  approvals?: Actor[];
  proposal?: Values;
  /** While it is open: whether this viewer may answer, and a sentence that says who may. */
  mayAnswer?: boolean;
  audience?: string;
  openedAt: string;
  expiresAt?: string;
  /** The live one when it last changed. */
  epoch: number;
}

export interface ResolvedGate extends Gate {
  action: string;
  values: Values;
  actor: Actor;
  resolvedAt: string;
}

export interface Snapshot extends Contract {
  id: string;
  appId: string;
  epoch: number;
  status: "active" | "expired";
  eventSequence: number;
  componentCode: string;
  props?: Values;
  view: View;
  contextSnapshot?: Values;
  pendingActions: number;
  openGates: Gate[];
  /** Those of the live epoch. */
  resolvedGates: ResolvedGate[];
}

export interface Ack {
  sequence: number;
  /** The server's clock, in Unix milliseconds. */
  timestamp: number;
  /** Only in answer to `subscribe`. */
  session?: Snapshot;
}

export interface Failure {
  code: string;
  message: string;
  details?: { violations?: Violation[]; currentSequence?: number; gate?: ResolvedGate };
}

/** It has all the `props`, or else a `change` to those that the journal had at `baseSeq`. */
export interface Repaint {
  epoch: number;
  props?: Values;
  change?: PropsChange;
  baseSeq?: number;
  /** Only if it has changed. */
  view?: View;
}

export interface Submitted {
  actionId: string;
  epoch: number;
  payload: { action: string; data?: unknown };
}

/** With no `outcome`, the agent amended the card and changed nothing. */
export interface Answered {
  actionId: string;
  outcome?: "done" | "refused";
  message?: string;
  /** Messages by a path such as `guests.0.email`. */
  fields?: Record<string, string>;
}

export type JournalEvent =
  & { seq: number }
  & (
    | { type: "ui.updated"; data: Repaint }
    | { type: "user.submitted"; data: Submitted }
    | { type: "gate.opened" | "gate.answered" | "gate.escalated" | "gate.resolved"; data: Gate }
    | { type: "action.consumed" | "action.requeued"; data: { actions: { actionId: string }[] } }
    | { type: "action.answered"; data: { actions: Answered[] } }
  );

/** `props_update` and `drain_ack` are left out: the journal says the same, in order. */
export type ServerFrame =
  & { requestId?: string }
  & (
    | { type: "ack"; payload: Ack }
    | { type: "error"; payload: Failure }
    | { type: "render"; payload: { session: Snapshot } }
    | { type: "render_event"; payload: JournalEvent }
    | { type: "data"; payload: StreamItem }
    | { type: "pong" }
  );

export interface ClientFrame {
  type:
    | "action"
    | "component_error"
    | "context_sync"
    | "gate_response"
    | "host_context_observed"
    | "ping"
    | "subscribe";
  payload: Values;
}

export interface Cursors {
  /** Left out, the journal is followed from its head. */
  sinceSequence?: number;
  fromSeq: number;
}

export interface EventsPage {
  events: JournalEvent[];
  hasMore: boolean;
  status: Snapshot["status"];
  streamSeq: number;
  streamItems?: StreamItem[];
}

export interface FrozenEpoch {
  epoch: number;
  props: Values;
  view: View;
  context: Values;
  streams: Record<string, StreamItem[]>;
  gates: ResolvedGate[];
  look?: Look;
  frozenAt: string;
}

export const TOO_LARGE: Failure = {
  code: "LIMIT_EXCEEDED",
  message: mark("This is too large to send."),
};

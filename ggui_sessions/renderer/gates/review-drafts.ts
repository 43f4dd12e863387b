// Keeps a review's half-made decisions in the tab's storage, and turns them into its answer.

import { useState } from "react";
import { own } from "../card/schema/json.ts";
import { unclearPoint } from "../card/schema/numbers.ts";
import { ifAvailable } from "../live/unsent.ts";
import type { CallView, Control, Typed } from "./review-wire.ts";

export interface CallDraft {
  type?: string;
  /** By the type of decision, so that a reason is never sent as a tool's result. */
  messages?: Record<string, string>;
  typed?: Record<string, Typed>;
  /** All the arguments, while they are edited as JSON. */
  json?: string;
}

const storageKey = (gateId: string) => `ggui:review:${gateId}`;

/** A draft belongs to the arguments that it was made on, so another person's edit drops it. */
export function useDrafts(gateId: string) {
  const [drafts, setDrafts] = useState<Record<string, CallDraft>>(() =>
    ifAvailable(() => JSON.parse(sessionStorage[storageKey(gateId)])) ?? {}
  );
  const keyOf = (call: CallView) => `${call.shown} ${call.id}`;
  const draftOf = (call: CallView): CallDraft => drafts[keyOf(call)] ?? {};
  const change = (calls: CallView[], part: CallDraft) => {
    const next = { ...drafts };
    for (const call of calls) next[keyOf(call)] = { ...draftOf(call), ...part };
    ifAvailable(() => sessionStorage.setItem(storageKey(gateId), JSON.stringify(next)));
    setDrafts(next);
  };
  return { draftOf, change };
}

export function forgetDrafts(gateId: string): void {
  ifAvailable(() => sessionStorage.removeItem(storageKey(gateId)));
}

export function hasChanges(form: CallView["form"], { typed = {}, json }: CallDraft): boolean {
  return json === undefined ? Object.keys(typed).length > 0 : json !== form?.json;
}

/** Why a number must be typed again. The server cannot tell, not knowing the person's language. */
export function doubtAbout(control: Control, { type, typed = {} }: CallDraft): string | undefined {
  const entry = own(typed, control.name);
  return type === "edit" && control.isNumber && entry ? unclearPoint(entry) : undefined;
}

/** A call with no decision yet is approved, unless an earlier reviewer has stopped it. */
export function decisionOn(call: CallView, draft: CallDraft) {
  const { id, shown } = call;
  const type = call.choices!.length ? draft.type ?? "approve" : call.decision!.type;
  const message = draft.messages?.[type]?.trim();
  const edit = type === "edit" && { typed: draft.json ?? draft.typed ?? {} };
  return { id, type, shown, ...edit, ...message && { message } };
}

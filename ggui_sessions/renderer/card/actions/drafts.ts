// Keeps a form's draft in the card's store, where it outlives the form and reaches the next card.

import { type Delivery, jsonText, useWireContext } from "@ggui-ai/wire";
import { useLayoutEffect, useRef } from "react";
import { useStore } from "../../wire/hooks.ts";
import type { CardStore } from "../../wire/store.ts";
import type { KeptDraft } from "../../wire/types.ts";
import { isStored } from "../../wire/view.ts";
import type { Draft } from "../form/mod.tsx";
import type { Action } from "../model.ts";
import type { Fields } from "../schema/json.ts";

/** Names an action together with what it is about. */
export function offerKey(name: string, fixed: Fields): string {
  return jsonText([name, fixed]);
}

/**
 * A form's draft, and the way to send it. With `staysFilled`, the draft remains after the server
 * has stored it. `controls` lists the form's controls.
 */
export function useDraft(
  action: Action,
  fixed: Fields,
  staysFilled: boolean,
  controls: () => Element[],
) {
  const store = useWireContext();
  const key = offerKey(action.name, fixed);
  const kept = useKept(key);
  const sentAs = store.view.deliveries.find(({ actionId }) => actionId === kept?.sentAs);
  const isSpent = !staysFilled && sentAs && isStored(sentAs);
  const contextAtSend = useRef<unknown>(undefined);

  // Typing that an update interrupted goes on in the same field of the new card.
  useLayoutEffect(() => {
    if (isSpent || !document.hasFocus() || document.activeElement !== document.body) return;
    (controls()[kept?.typingIn ?? -1] as HTMLElement | undefined)?.focus({ preventScroll: true });
  }, []);

  const onDraft = (draft?: Draft) => {
    const typingIn = controls().indexOf(document.activeElement!);
    const rest = draft?.sent ? { sentAs: kept?.sentAs } : { typingIn };
    store.keepDraft(key, draft && { draft, ...rest });
  };

  const send = (data: unknown) => {
    const { deliveries, context } = store.view;
    const last = deliveries.at(-1);
    // The form has not been emptied yet, so pressing again asks for the same answer, not a second.
    const isRepeat = !staysFilled && last && last === sentAs &&
      (last.status === "sending" || last.status === "offline") &&
      context === contextAtSend.current && jsonText(last.data) === jsonText(data);
    if (isRepeat) return;
    contextAtSend.current = context;
    action.send(data);
    const [sent, draft] = [store.view.deliveries.at(-1), store.view.drafts?.[key]?.draft];
    if (draft && sent !== last) store.keepDraft(key, { draft, sentAs: sent?.actionId });
  };
  return { draft: isSpent ? undefined : kept?.draft as Draft | undefined, onDraft, send };
}

/** If `key` changes while the form is open, as when one more row is checked, the draft follows. */
function useKept(key: string): KeptDraft | undefined {
  const store = useWireContext();
  const lastKey = useRef(key);
  const kept = useStore(({ view }) => view.drafts?.[key] ?? view.drafts?.[lastKey.current]);
  useLayoutEffect(() => {
    const before = lastKey.current;
    lastKey.current = key;
    if (!kept || store.view.drafts?.[key]) return;
    store.keepDraft(key, kept);
    store.keepDraft(before, undefined);
  }, [key]);
  return kept;
}

/** For each card, the drafts that it inherited and the refusals that it has already reopened. */
const reopenings = new WeakMap<CardStore, { inherited: Set<string>; refusals: Set<string> }>();

/** Calls `reopen` once when a form needs the person again: after an update, or a refusal. */
export function useReopening(key: string, delivery: Delivery | undefined, reopen: () => void) {
  const store = useWireContext();
  const refused = delivery?.answer?.outcome === "refused" && delivery.actionId;
  useLayoutEffect(() => {
    const known = reopenings.get(store) ??
      { inherited: new Set(Object.keys(store.view.drafts ?? {})), refusals: new Set() };
    reopenings.set(store, known);
    const interrupted = known.inherited.delete(key) && store.view.drafts?.[key];
    const isNews = refused && !known.refusals.has(refused);
    if (refused) known.refusals.add(refused);
    if ((interrupted || isNews) && store.view.state === "live") reopen();
  }, [refused]);
}

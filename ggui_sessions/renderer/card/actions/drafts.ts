// Keeps what a person has typed in an action's form (its draft) in the card's store, so that it
// survives the form closing, a refusal, and the agent replacing the card with a new one.

import { type Delivery, jsonText, useWireContext } from "@ggui-ai/wire";
import { useLayoutEffect, useRef } from "react";
import { useStore } from "../../wire/hooks.ts";
import type { CardStore } from "../../wire/store.ts";
import type { KeptDraft } from "../../wire/types.ts";
import { isStored } from "../../wire/reducer.ts";
import { type Draft, openDraft } from "../schema/draft.ts";
import { type Fields, own, same } from "../schema/json.ts";
import { readDraft } from "../schema/reading.ts";
import { SchemaNode } from "../schema/schema-node.ts";
import { type BoundAction, initialOf, schemaOf } from "./bound.ts";
import { dismiss, useOnScreen } from "./on-screen.ts";
import { wasRefused } from "./status.tsx";

/** Identifies an action together with its filled-in fields, such as "delete" for one row. */
export function formKey(name: string, fixed: Fields): string {
  return jsonText([name, fixed]);
}

/**
 * A form's draft, the refused action that it shows, and the way to send it. With `staysFilled`, the
 * draft remains after the server has stored it. `controls` lists the form's controls.
 */
export function useDraft(
  { action, fixed, delivery }: BoundAction,
  staysFilled: boolean,
  controls: () => Element[],
) {
  const store = useWireContext();
  const key = formKey(action.name, fixed);
  const kept = useKept(key);
  const sentDelivery = store.view.deliveries.find(({ actionId }) => actionId === kept?.sentAs);
  // The form empties once the server has stored the action that was sent from it.
  const isCleared = !staysFilled && sentDelivery && isStored(sentDelivery);
  const contextAtSend = useRef<unknown>(undefined);
  const draft = isCleared ? undefined : kept?.draft as Draft | undefined;
  // Do not put a refused entry back into a form in which the person is typing the next one.
  const refused = store.view.deliveries.find(({ actionId }) => actionId === kept?.corrects) ??
    (wasRefused(delivery) && !isUnsent(kept) ? delivery : undefined);
  useOnScreen(key);
  useOnScreen(refused?.actionId);

  // If the agent replaced the card during typing, focus the same field on the new card.
  useLayoutEffect(() => {
    if (isCleared || !document.hasFocus() || document.activeElement !== document.body) return;
    (controls()[kept?.typingIn ?? -1] as HTMLElement | undefined)?.focus({ preventScroll: true });
  }, []);
  // After "Restore what I sent", focus the first field.
  useLayoutEffect(() => {
    if (kept?.corrects && !draft) (controls()[0] as HTMLElement | undefined)?.focus();
  }, [kept?.corrects]);

  const onDraft = (draft?: Draft) => {
    const typingIn = controls().indexOf(document.activeElement!);
    const rest = draft?.sent ? { sentAs: kept?.sentAs } : { typingIn };
    store.keepDraft(key, draft && { draft, corrects: refused?.actionId, ...rest });
  };

  const send = (data: unknown) => {
    const { deliveries, context } = store.view;
    const last = deliveries.at(-1);
    // The form is still filled while its action is being sent, so a second press is a repeat.
    const isRepeat = !staysFilled && last && last === sentDelivery &&
      (last.status === "sending" || last.status === "offline") &&
      context === contextAtSend.current && jsonText(last.data) === jsonText(data);
    if (isRepeat) return;
    contextAtSend.current = context;
    action.send(data);
    const [sent, draft] = [store.view.deliveries.at(-1), store.view.drafts?.[key]?.draft];
    if (sent === last) return;
    store.keepDraft(key, draft ? { draft, sentAs: sent?.actionId } : undefined);
    dismiss(store, refused ?? (delivery?.answer?.outcome === "unknown" ? delivery : undefined));
  };
  return { draft, refused, onDraft, send };
}

/** The unsent texts of the form `beside`, for the fields of the same name that this one asks for. */
export function useCarriedTexts({ action, beside }: BoundAction): Fields | undefined {
  const kept = useStore(({ view }) => beside ? view.drafts?.[beside] : undefined);
  const typed = isUnsent(kept) ? (kept!.draft as Draft).fields : undefined;
  const texts = action.asks.flatMap((field) => {
    const { text, touched } = own(typed, field.key) ?? {};
    const isText = /^(text|prose)$/.test(field.kind) && !field.isMasked && !field.isReadOnly;
    return isText && touched && text && action.node.declares(field.key) ? [[field.key, text]] : [];
  });
  return texts.length ? Object.fromEntries(texts) : undefined;
}

/** The fields with unsent changes, in a form of the card's own values or before its last step. */
export function useChangedFields(bound?: BoundAction): string[] {
  const key = bound && (bound.action.view.keep || "x-apart" in bound.action.schema) &&
    formKey(bound.action.name, bound.fixed);
  const kept = useStore(({ view }) => key ? view.drafts?.[key] : undefined);
  if (!isUnsent(kept)) return [];
  const node = new SchemaNode(schemaOf(bound!));
  const [before, after] = [openDraft(node, initialOf(bound!)), kept!.draft as Draft]
    .map((draft) => Object(readDraft({}, node, draft).value));
  return Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
}

/** Whether it holds something that was typed and not sent. */
export function isUnsent(kept?: KeptDraft): boolean {
  return !!kept?.draft && !(kept.draft as Draft).sent;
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

function reopeningsOf(store: CardStore) {
  const { drafts = {} } = store.view;
  const known = reopenings.get(store) ?? {
    inherited: new Set(Object.keys(drafts).filter((key) => drafts[key]?.draft)),
    refusals: new Set<string>(),
  };
  reopenings.set(store, known);
  return known;
}

/** The keys of drafts from the previous card. A form that reopens one removes its key. */
export function inheritedDrafts(store: CardStore): Set<string> {
  return reopeningsOf(store).inherited;
}

/**
 * Calls `reopen` once when a form should open again: the agent replaced the card during typing or
 * refused the action, or the person pressed "Restore what I sent" (then `wasAsked` is true).
 */
export function useReopening(
  key: string,
  delivery: Delivery | undefined,
  reopen: (wasAsked: boolean) => void,
) {
  const store = useWireContext();
  const refused = delivery?.answer?.outcome === "refused" && delivery.actionId;
  useLayoutEffect(() => {
    const known = reopeningsOf(store);
    const interrupted = known.inherited.delete(key) && store.view.drafts?.[key];
    const isNewRefusal = refused && !known.refusals.has(refused);
    if (refused) known.refusals.add(refused);
    if ((interrupted || isNewRefusal) && store.view.state === "live") reopen(false);
  }, [refused]);

  // "Restore what I sent" stores an entry that names the refused action and has no draft.
  const restored = useStore(({ view }) => !view.drafts?.[key]?.draft && view.drafts?.[key]);
  const earlier = useRef(restored);
  useLayoutEffect(() => void (restored && restored !== earlier.current && reopen(true)), [
    restored,
  ]);
  useOnScreen(key);
}

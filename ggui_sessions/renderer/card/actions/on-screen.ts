// Tracks which forms and refused actions a card is showing, and which refusals were dismissed.
// `refusals.tsx` lists the refusals that are neither shown nor dismissed.

import { type Delivery, useWireContext } from "@ggui-ai/wire";
import { useLayoutEffect } from "react";
import type { CardStore } from "../../wire/store.ts";

interface OnScreen {
  /** Action ids and form keys, once for each control that shows one. */
  shown: string[];
  dismissed: Set<string>;
  changed?(): void;
}

const byStore = new WeakMap<CardStore, OnScreen>();

export function onScreenOf(store: CardStore): OnScreen {
  if (!byStore.has(store)) byStore.set(store, { shown: [], dismissed: new Set() });
  return byStore.get(store)!;
}

/** Records that the calling component shows this action, or offers the form with this key. */
export function useOnScreen(id: string | undefined): void {
  const onScreen = onScreenOf(useWireContext());
  useLayoutEffect(() => {
    if (!id) return;
    onScreen.shown.push(id);
    onScreen.changed?.();
    return () => {
      onScreen.shown.splice(onScreen.shown.indexOf(id), 1);
      onScreen.changed?.();
    };
  }, [id]);
}

export function dismiss(store: CardStore, delivery?: Delivery): void {
  const onScreen = onScreenOf(store);
  if (delivery) onScreen.dismissed.add(delivery.actionId);
  onScreen.changed?.();
}

// Which refusals and forms a card has on screen, and which refusals the person is done with.

import { type Delivery, useWireContext } from "@ggui-ai/wire";
import { useLayoutEffect } from "react";
import type { CardStore } from "../../wire/store.ts";

interface Sight {
  /** Action ids and offer keys, once for each control that shows one. */
  shown: string[];
  dismissed: Set<string>;
  changed?(): void;
}

const sights = new WeakMap<CardStore, Sight>();

export function sightOf(store: CardStore): Sight {
  if (!sights.has(store)) sights.set(store, { shown: [], dismissed: new Set() });
  return sights.get(store)!;
}

/** Records that the calling component shows this action, or offers the form with this key. */
export function useInSight(id: string | undefined): void {
  const sight = sightOf(useWireContext());
  useLayoutEffect(() => {
    if (!id) return;
    sight.shown.push(id);
    sight.changed?.();
    return () => {
      sight.shown.splice(sight.shown.indexOf(id), 1);
      sight.changed?.();
    };
  }, [id]);
}

export function dismiss(store: CardStore, delivery?: Delivery): void {
  const sight = sightOf(store);
  if (delivery) sight.dismissed.add(delivery.actionId);
  sight.changed?.();
}

// The React hooks through which a card's component reads its state and sends actions to the agent.

import { type ComponentChildren, createContext, h } from "preact";
import { useCallback, useContext, useMemo, useSyncExternalStore } from "react";
import { Files } from "../files/context.ts";
import type { CardStore, Stream } from "./store.ts";
import type { CardView, Delivery } from "./types.ts";

const WireContext = createContext<CardStore | null>(null);

export function GguiWireProvider(props: { store: CardStore; children?: ComponentChildren }) {
  return h(WireContext.Provider, { value: props.store }, h(FilesOfCard, null, props.children));
}

function FilesOfCard({ children }: { children?: ComponentChildren }) {
  const channel = useWireContext().files;
  const isLive = useViewField("state") === "live";
  const value = useMemo(() => ({ channel, isLive }), [channel, isLive]);
  return h(Files.Provider, { value }, children);
}

export function useWireContext(): CardStore {
  const store = useContext(WireContext);
  if (!store) throw new Error("This hook works only inside a card.");
  return store;
}

export function useStore<Value>(read: (store: CardStore) => Value): Value {
  const store = useWireContext();
  return useSyncExternalStore(store.subscribe, () => read(store));
}

export function useViewField<Field extends keyof CardView>(field: Field): CardView[Field] {
  return useStore((store) => store.view[field]);
}

export function useCard(): Pick<CardView, "contract" | "epoch" | "state" | "connection"> {
  const contract = useViewField("contract");
  const epoch = useViewField("epoch");
  const state = useViewField("state");
  const connection = useViewField("connection");
  return useMemo(
    () => ({ contract, epoch, state, connection }),
    [contract, epoch, state, connection],
  );
}

export function useAction<Data = unknown>(name: string): (data?: Data) => void {
  const store = useWireContext();
  return useCallback((data) => store.act(name, data), [store, name]);
}

/** This card's actions, oldest first. */
export function useDeliveries(): readonly Delivery[] {
  return useViewField("deliveries");
}

export function useGguiContext<Value = unknown>(
  slot: string,
): [Value, (next: Value | ((current: Value) => Value)) => void] {
  const store = useWireContext();
  const value = useStore(() => store.slotValue(slot)) as Value;
  const setValue = useCallback((next: unknown) => {
    store.setSlot(slot, typeof next === "function" ? next(store.slotValue(slot)) : next);
  }, [store, slot]);
  return [value, setValue];
}

export function useStream<Item = unknown>(channel: string): Stream<Item> {
  return useStore((store) => store.stream(channel)) as Stream<Item>;
}

export function useContract(_contract?: unknown) {
  return { useAction, useStream };
}

/** A frame is never told who is looking at it. */
export function useAuth(): { userId?: string; isAuthenticated: boolean } {
  return { isAuthenticated: false };
}

export function useApp(): { appId: string; appName: string } {
  const appId = useViewField("appId");
  return { appId, appName: appId };
}

export function useRender(): { sessionId: string; isConnected: boolean } {
  const sessionId = useViewField("sessionId");
  return { sessionId, isConnected: useViewField("connection") === "online" };
}

// The `@ggui-ai/wire` hooks as an agent's component gets them. They convert very large integers
// between `bigint` and the number-like objects of `integers.ts`.

import { useCallback } from "react";
import * as wire from "../wire/mod.ts";
import { fromComponent, toComponent } from "./integers.ts";

export * from "../wire/mod.ts";

export function useAction(name: string): (data?: unknown) => void {
  const send = wire.useAction(name);
  return useCallback((data) => send(fromComponent(data)), [send]);
}

export function useGguiContext(slot: string): [unknown, (next: unknown) => void] {
  const [value, set] = wire.useGguiContext(slot);
  const setValue = useCallback((next: unknown) => {
    set((now: unknown) =>
      fromComponent(typeof next === "function" ? next(toComponent(now)) : next)
    );
  }, [set]);
  return [toComponent(value), setValue];
}

export const useStream = (channel: string) => toComponent(wire.useStream(channel));
export const useDeliveries = () => toComponent(wire.useDeliveries());
export const useCard = () => toComponent(wire.useCard());
export const useContract = () => ({ useAction, useStream });
export const parseJson = (text: string) => toComponent(wire.parseJson(text));
export const jsonText: typeof wire.jsonText = (value, indent) =>
  wire.jsonText(fromComponent(value), indent);
export const validate: typeof wire.validate = (schema, value) =>
  wire.validate(fromComponent(schema), fromComponent(value));

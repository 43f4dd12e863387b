// Catches what an agent's component throws, and reports it with its line in the source.

import { options } from "preact";
import { useLayoutEffect, useMemo, useState } from "react";
import { useWireContext } from "../wire/hooks.ts";
import type { ComponentError, Values } from "../wire/types.ts";
import { HEAD_LINES } from "./modules.ts";

/** The name that the component's script has in stack traces. */
export const SCRIPT_NAME = "ggui-component.js";
const MAX_CHARACTERS = 500;
/** A timer can throw for as long as the card is open. */
const MAX_REPORTS = 10;

/** Of an error that nothing catches in a sandboxed frame, Safari tells only "Script error.". */
export function catchInHandlers(): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = typeof vnode.type === "string" ? vnode.props as Values : {};
    for (const [name, handler] of Object.entries(props)) {
      if (!name.startsWith("on") || typeof handler !== "function") continue;
      props[name] = (event: Event) => {
        try {
          return handler(event);
        } catch (error) {
          console.error(error);
          dispatchEvent(new ErrorEvent("error", { error }));
        }
      };
    }
    next?.(vnode);
  };
}

/** The last error that no code caught, and the functions to report another and to dismiss it. */
export function useComponentErrors() {
  const store = useWireContext();
  const [error, setError] = useState<ComponentError>();
  const report = useMemo(() => {
    const reported = new Set<string>();
    return (thrown: unknown) => {
      const found = describe(thrown);
      const key = `${found.line} ${found.message}`;
      if (reported.size < MAX_REPORTS && !reported.has(key)) {
        reported.add(key);
        store.reportError(found);
      }
      return found;
    };
  }, [store]);

  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("error", ({ error, message }) => {
      // The browser raises this one by itself, and nothing has failed.
      if (!message.startsWith("ResizeObserver loop")) setError(report(error ?? message));
    }, listening);
    addEventListener("unhandledrejection", ({ reason }) => setError(report(reason)), listening);
    return () => listening.abort();
  }, [report]);
  return { error, report, dismiss: () => setError(undefined) };
}

function describe(thrown: unknown): ComponentError {
  const stack = thrown instanceof Error && thrown.stack || "";
  const line = parseInt(stack.split(`${SCRIPT_NAME}:`)[1]) - HEAD_LINES;
  // The server refuses half of a surrogate pair.
  const message = String(thrown).slice(0, MAX_CHARACTERS).replace(/\p{Surrogate}/gu, "\ufffd");
  return { message, ...line > 0 && { line } };
}

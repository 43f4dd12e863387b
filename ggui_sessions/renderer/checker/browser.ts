// Fakes the browser's globals in QuickJS, where the server tries out an agent's component, so that
// a component which uses `document` or `window` does not fail the trial.

import globals from "globals";
import { ENGLISH } from "../language/mod.ts";

export const BROWSER_NAMES = new Set(Object.keys({ ...globals.builtin, ...globals.browser }));

/** A walk such as `while (node.parentNode)` would never end. */
const MAX_USES = 200_000;
let uses = 0;

export class TooMuchBrowser extends Error {}

/** A proxy that returns itself for every property, call and `new`. */
const anything: unknown = new Proxy(function () {}, {
  get(_, key) {
    if (++uses > MAX_USES) throw new TooMuchBrowser();
    if (key === Symbol.toPrimitive) return () => "";
    return key === Symbol.iterator ? () => [].values() : anything;
  },
  set: () => true,
  apply: () => anything,
  construct: () => anything as object,
});

export function standIn(names: Iterable<string>): void {
  for (const name of names) (globalThis as Record<string, unknown>)[name] ??= anything;
}

// The schema validator and the table use these as they load. Others would take a stand-in for real.
standIn(["URL", "Intl"]);
Reflect.set(globalThis, "gguiLanguage", ENGLISH);

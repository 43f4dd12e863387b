// Stands in for the browser, which QuickJS is not, so that using it fails no trial render.

import globals from "globals";

export const BROWSER_NAMES = new Set(Object.keys({ ...globals.builtin, ...globals.browser }));

/** A walk such as `while (node.parentNode)` would never end. */
const MAX_USES = 200_000;
let uses = 0;

export class TooMuchBrowser extends Error {}

/** Whatever is read from it, or returned by it, is itself. */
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

// Loads the script of a view when a card first needs it, and tries again until it has arrived.

import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { createElement, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "../../kit/button.tsx";
import { Progress } from "../../kit/feedback.tsx";
import { Input } from "../../kit/inputs.tsx";
import { Pagination } from "../../kit/navigation.tsx";

/** All that a view's script can import from these modules. It shares the card's copy of them. */
const FROM_THE_CARD: Record<string, object> = {
  "react": { createElement, useEffect, useId, useLayoutEffect, useMemo, useRef, useState },
  "react/jsx-runtime": { Fragment, jsx, jsxs },
  "@ggui-ai/design": { Button, Input, Pagination, Progress },
};
const FIRST_RETRY_MS = 2000;
const SLOWEST_RETRY_MS = 60_000;
/** A request that hangs may still succeed, so it is left running while the next way is tried. */
const TIMEOUT_MS = 8000;

export interface Settings {
  scripts?: Record<string, string>;
  tiles?: { url: string; attribution?: string | null } | null;
}

/** What the server put in the document. */
export function settings(): Settings {
  return JSON.parse(document.getElementById("ggui-views")?.textContent ?? "{}");
}

/** The ways to run a view's script, in the order that they are tried. */
export const loaders: ((name: string) => Promise<unknown>)[] = [
  (name) =>
    new Promise((resolve, reject) => {
      const src = settings().scripts?.[name];
      if (!src) return reject();
      const element = Object.assign(document.createElement("script"), { src });
      element.onload = element.onerror = () => resolve(element.remove());
      setTimeout(reject, TIMEOUT_MS);
      document.head.append(element);
    }),
];

class Script {
  exports?: unknown;
  failed = false;
  watchers = new Set<() => void>();
  #loading = false;
  #retryMs = FIRST_RETRY_MS;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private name: string) {}

  load = async () => {
    if (this.#loading || this.exports || !this.watchers.size) return;
    clearTimeout(this.#timer);
    this.#loading = true;
    for (const loader of loaders) if (!this.exports) await loader(this.name).catch(() => {});
    this.#loading = false;
    if (this.exports) return;
    this.#timer = setTimeout(this.load, this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    this.finishLoading(undefined);
  };

  finishLoading(exports: unknown): void {
    this.exports = exports;
    this.failed = !exports;
    for (const watcher of this.watchers) watcher();
  }
}

const scripts: Record<string, Script> = {};
const scriptOf = (name: string) => scripts[name] ??= new Script(name);

/** For a script that is part of the bundle that calls this. */
export function includeScript(name: string, exports: unknown): void {
  scriptOf(name).finishLoading(exports);
}

/** For a script that no component waits for. It is tried once, in each way. */
export async function loadScript(name: string): Promise<unknown> {
  const script = scriptOf(name);
  for (const loader of loaders) if (!script.exports) await loader(name).catch(() => {});
  return script.exports;
}

/** Whether the card waits for a script that will move its parts. Highlighting moves nothing. */
export function isLayoutPending(): boolean {
  return Object.entries(scripts).some(([name, { watchers, exports, failed }]) =>
    name !== "code" && watchers.size && !exports && !failed
  );
}

type Module = (module: { exports?: unknown }, require: (name: string) => object) => void;

// Each view's script is one call of this function: see build.py.
Reflect.set(globalThis, "gguiDefineView", (name: string, styles: string, run: Module) => {
  if (scriptOf(name).exports) return;
  const module: { exports?: unknown } = {};
  run(module, (from) => FROM_THE_CARD[from]);
  // Unlike a `style` element, this is allowed by a strict content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets.push(sheet);
  scriptOf(name).finishLoading(module.exports);
});

/** The exports of `views/NAME/main`, once they are there. Nothing loads unless it is `wanted`. */
export function useScript<Exports>(name: string, wanted = true) {
  const script = scriptOf(name);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    if (!wanted) return;
    const watcher = () => redraw({});
    script.watchers.add(watcher);
    script.load();
    return () => void script.watchers.delete(watcher);
  }, [script, wanted]);
  const exports = script.exports as Exports | undefined;
  return { exports, failed: script.failed, retry: script.load };
}

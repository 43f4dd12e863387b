// Renders an agent's compiled component once on the server, to catch a crash before a person sees
// it, and finds the line at fault.

import { type ComponentType, type FunctionComponent, h } from "preact";
import { renderToString } from "preact-render-to-string";
import { asFunction, HEAD_LINES, MODULES, type Modules } from "../component/modules.ts";
import { PlainRows } from "../views/lazy/plain.tsx";
import { GguiWireProvider } from "../wire/hooks.ts";
import { CardStore } from "../wire/store.ts";
import type { CardView, Contract, Values } from "../wire/types.ts";
import { BROWSER_NAMES, standIn, TooMuchBrowser } from "./browser.ts";
import type { Place } from "./findings.ts";
import { bindingsOf } from "./imports.ts";
import { undeclared } from "./names.ts";
import type { Program } from "./program.ts";

/** QuickJS gives all code one file name, so the component's is told apart by its line numbers. */
const FIRST_LINE = 10_000;
/** Their scripts cannot load here. As plain rows, they still call the component's `renderRow`. */
const LAZY_VIEWS = [
  "Board",
  "Calendar",
  "Chart",
  "Diff",
  "Gantt",
  "Grid",
  "MapView",
  "Picture",
  "Seats",
];

export class Trial {
  #effects: (() => unknown)[] = [];
  #drawing = false;
  /** The kit's component that threw. The stack then has no line of the one on trial. */
  #culprit?: string;

  constructor(private program: Program, private code: string, private contract: Contract) {}

  /** Throws what the component throws. */
  run(props: Values, context: Values): void {
    standIn(BROWSER_NAMES);
    this.#culprit = undefined;
    this.#drawing = true;
    try {
      const link = (0, eval)("\n".repeat(FIRST_LINE) + asFunction(this.code));
      const component: ComponentType<Values> = link(this.#modules());
      if (typeof component !== "function") throw new Error("The default export is no component.");
      const card = Object.assign(h(component, null), { props });
      if (component.constructor.name === "AsyncFunction") throw new Error("It must not be async.");
      renderToString(h(GguiWireProvider, { store: this.#store(props, context) }, card));
    } catch (fault) {
      if (!(fault instanceof TooMuchBrowser)) throw fault;
    }
    this.#drawing = false;
    for (const effect of this.#effects.splice(0)) {
      try {
        effect();
      } catch (fault) {
        // With no elements to work on, an effect may well throw. It may not exhaust the engine.
        if (fault === null || (fault as Error).name === "InternalError") throw fault;
      }
    }
  }

  /** Where in the source a fault with this stack arose, and the kit's component that met it. */
  locate(stack: string): { place?: Place; culprit?: string } {
    const frames = [...stack.matchAll(/:(\d+):(\d+)\)?$/gm)];
    const own = frames.find(([, line]) => Number(line) > FIRST_LINE + HEAD_LINES);
    if (own) {
      const line = Number(own[1]) - FIRST_LINE - HEAD_LINES;
      return { place: this.program.placeAt(line, Math.max(Number(own[2]) - 1, 0)) };
    }
    const binding = bindingsOf(this.program).find(({ name }) => name === this.#culprit);
    const use = binding && this.program.usesOf(binding.local)[0];
    return { place: use && this.program.placeOf(use), culprit: this.#culprit };
  }

  #store(props: Values, context: Values): CardStore {
    const view = { sessionId: "", appId: "", epoch: 0, state: "live", connection: "online" };
    const content = { contract: this.contract, props, context, streamItems: [], deliveries: [] };
    const store = new CardStore({ ...view, ...content } as CardView, { send() {}, listen() {} });
    store.setSlot = () => {};
    store.act = (name) => {
      if (!this.#drawing) return;
      const advice = "Pass a function: onClick={() => send(data)}.";
      throw new Error(`It sends the action "${name}" while it is drawn. ${advice}`);
    };
    return store;
  }

  #modules(): Modules {
    const note = (effect: () => unknown) => void this.#effects.push(effect);
    const react = { ...MODULES.react, useEffect: note, useLayoutEffect: note };
    const wire = MODULES["@ggui-ai/wire"];
    const declared = (hook: string, noun: string, spec = {}) => (name: string) => {
      if (!Object.hasOwn(spec, name)) throw new Error(undeclared(noun, name, Object.keys(spec)));
      return (wire[hook] as (name: string) => unknown)(name);
    };
    const design = MODULES["@ggui-ai/design"];
    const kit = Object.fromEntries(Object.keys(design).map((name) => [name, this.#watched(name)]));
    const paths = Object.keys(MODULES).filter((path) => MODULES[path] === design);
    return {
      ...MODULES,
      ...Object.fromEntries(paths.map((path) => [path, kit])),
      "react": { ...react, default: react },
      "@ggui-ai/views": {
        ...MODULES["@ggui-ai/views"],
        ...Object.fromEntries(LAZY_VIEWS.map((name) => [name, PlainRows])),
      },
      "@ggui-ai/wire": {
        ...wire,
        useAction: declared("useAction", "action", this.contract.actionSpec),
        useStream: declared("useStream", "channel", this.contract.streamSpec),
        validate: () => [],
      },
    };
  }

  #watched(name: string): FunctionComponent {
    return (props) => {
      try {
        return (MODULES["@ggui-ai/design"][name] as FunctionComponent)(props);
      } catch (fault) {
        this.#culprit ??= name;
        throw fault;
      }
    };
  }
}

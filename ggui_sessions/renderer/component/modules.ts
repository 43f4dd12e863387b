// Lists the modules that an agent's component may import, and turns its compiled module into a
// plain function that is given them.

import * as kit from "@ggui-ai/design";
import * as views from "@ggui-ai/views";
import * as jsx from "preact/jsx-runtime";
import * as react from "react";
import * as tokens from "../kit/tokens.ts";
import "../views/markdown/included.ts";
import { withOwnValue } from "./fields.ts";
import { fromComponent } from "./integers.ts";
import * as wire from "./wire.ts";

export type Modules = Record<string, Record<string, unknown>>;

/** The lines of a compiled module that come before the first line of its source. */
export const HEAD_LINES = 2;

const design: Modules[string] = { ...kit };
for (const name of ["RadioGroup", "Select", "Slider"]) {
  design[name] = withOwnValue(design[name] as react.FC);
}
const { createPortal, flushSync, unstable_batchedUpdates } = react;
const reactDom = { createPortal, flushSync, unstable_batchedUpdates };
const KIT_PATHS = ["", "/primitives", "/components", "/compositions", "/interact"];

export const MODULES: Modules = {
  "react": react,
  "react/jsx-runtime": jsx,
  "react/jsx-dev-runtime": jsx,
  "react-dom": { ...reactDom, default: reactDom },
  "@ggui-ai/wire": wire,
  ...Object.fromEntries(KIT_PATHS.map((path) => [`@ggui-ai/design${path}`, design])),
  "@ggui-ai/design/tokens": tokens,
  "@ggui-ai/views": Object.fromEntries(Object.entries(views).map(withExactProps)),
};

/** The views are written for the values that the built-in card has. */
function withExactProps([name, view]: [string, unknown]): [string, unknown] {
  if (typeof view !== "function" || !/^[A-Z]/.test(name)) return [name, view];
  return [name, (props: object) => react.createElement(view as react.FC, fromComponent(props))];
}

/**
 * The text of a function from `Modules` to the component, line for line. It relies on the form
 * that the checker gives a module: namespace imports on its first line, the export on its last.
 */
export function asFunction(code: string): string {
  const lines = code.split("\n");
  const imports = lines[0].replace(/import \* as (\S+) from (".+?");/g, "const $1 = $$all[$2];");
  const result = lines.at(-1)!.replace("export default", "return");
  return [`($all => { "use strict"; ${imports}`, ...lines.slice(1, -1), `${result} })`].join("\n");
}

// Lists the imports of an agent's component, and reports those that are forbidden or do not exist.

import type { Identifier, ImportDeclaration, Literal, Node } from "acorn";
import { MODULES } from "../component/modules.ts";
import { error, type Finding, listing } from "./findings.ts";
import type { Program } from "./program.ts";

export interface Binding {
  from: string;
  /** `*` for the whole module. */
  name: string;
  local: string;
  node: Node;
}

const MAIN_MODULES = ["react", "@ggui-ai/wire", "@ggui-ai/design", "@ggui-ai/views"];

export function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}

/** As TypeScript does, the compiler has already dropped the imports that no code uses. */
export function bindingsOf({ tree }: Program): Binding[] {
  return tree.body.filter((node) => node.type === "ImportDeclaration").flatMap(bindings);
}

function bindings({ source, specifiers }: ImportDeclaration): Binding[] {
  return specifiers.map((node) => {
    const whole = node.type === "ImportNamespaceSpecifier" ? "*" : "default";
    const name = node.type === "ImportSpecifier" ? nameOf(node.imported) : whole;
    return { from: nameOf(source), name, local: node.local.name, node };
  });
}

export function moduleWith(name: string): string | undefined {
  return MAIN_MODULES.find((from) => Object.hasOwn(MODULES[from], name));
}

export function* checkImports(program: Program): Generator<Finding> {
  for (const node of program.parents.keys()) {
    if (node.type === "ImportDeclaration") {
      if (Object.hasOwn(MODULES, nameOf(node.source))) continue;
      const message = `${node.source.raw} cannot be imported. A component is one file, and may ` +
        `import: ${listing(Object.keys(MODULES))}.`;
      yield error("IMPORT_FORBIDDEN", program.placeOf(node.source), message);
    } else if ("source" in node && node.source) {
      const message = "Modules load only through `import … from` at the top of the file.";
      yield error("IMPORT_FORBIDDEN", program.placeOf(node), message);
    }
  }
  const listed = new Set<unknown>();
  for (const { from, name, node } of bindingsOf(program)) {
    if (!Object.hasOwn(MODULES, from) || name === "*") continue;
    if (Object.hasOwn(MODULES[from], name)) continue;
    const names = Object.keys(MODULES[from]).filter((name) => !/^(_|default$)/.test(name));
    const home = name !== "default" && moduleWith(name);
    const others = listed.has(MODULES[from]) ? "" : ` It has: ${listing(names)}.`;
    if (!home) listed.add(MODULES[from]);
    const advice = home ? ` Import it from "${home}".` : others;
    yield error("IMPORT_UNKNOWN", program.placeOf(node), `"${from}" has no ${name}.${advice}`);
  }
}

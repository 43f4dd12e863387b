// Checks the names in an agent's component: forbidden or undefined globals, unknown icons, and the
// actions, context slots, channels and props that its contract declares.

import type { AnyNode, CallExpression } from "acorn";
import * as icons from "../kit/icon-set.ts";
import { iconNamed } from "../kit/icon.tsx";
import type { Contract } from "../wire/types.ts";
import { BROWSER_NAMES } from "./browser.ts";
import { error, type Finding, listing, START, warning } from "./findings.ts";
import { bindingsOf, moduleWith } from "./imports.ts";
import type { Program } from "./program.ts";

const BLOCKED = new Map(
  Object.entries({
    "fetch XMLHttpRequest WebSocket EventSource": "Send an action, and let the agent fetch.",
    "localStorage sessionStorage indexedDB": "Keep state in useState or a context slot.",
    "eval Function Worker": "Write the code out in the component.",
    "alert confirm prompt": "Use Modal or Toast.",
  }).flatMap(([names, advice]) => names.split(" ").map((name) => [name, advice])),
);
const WINDOW = ["window", "globalThis", "self"];
const HOOKS = {
  useAction: ["actionSpec", "action"],
  useGguiContext: ["contextSpec", "context slot"],
  useStream: ["streamSpec", "channel"],
} as const;

export function* checkGlobals(program: Program): Generator<Finding> {
  const seen = new Set<string>();
  for (const node of program.globals) {
    const parent = program.parents.get(node);
    if (parent?.type === "UnaryExpression" && parent.operator === "typeof") continue;
    const name = WINDOW.includes(node.name) && memberName(parent) || node.name;
    // `Text` and `Image` are also the browser's, which only `new` and `instanceof` can mean.
    const native = parent?.type === "NewExpression" || parent?.type === "BinaryExpression";
    const home = !native && node.name === name && moduleWith(name);
    if (seen.has(name)) continue;
    if (BLOCKED.has(name)) {
      const message = `${name} does not work in a card's frame. ${BLOCKED.get(name)}`;
      yield error("GLOBAL_FORBIDDEN", program.placeOf(node), message);
    } else if (home || !BROWSER_NAMES.has(node.name)) {
      const from = name === "React" ? "react" : home;
      const advice = from ? ` Import it from "${from}".` : "";
      yield error("UNDEFINED", program.placeOf(node), `${name} is not defined.${advice}`);
    } else continue;
    seen.add(name);
  }
}

/** A name that is computed is left to the trial render, and to the server's own check. */
export function* checkHooks(program: Program, contract: Contract): Generator<Finding> {
  const aliases = new Map(bindingsOf(program).map(({ local, name }) => [local, name]));
  const calls = [...program.parents.keys()].filter((node) => node.type === "CallExpression");

  for (const [hook, [spec, noun]] of Object.entries(HOOKS)) {
    const declared = Object.keys(contract[spec] ?? {});
    const uses = calls.filter((call) => calledName(call, aliases) === hook);
    const names = uses.map((call) => call.arguments.length ? textOf(call.arguments[0]) : "");
    for (const [index, name] of names.entries()) {
      if (name === undefined || declared.includes(name)) continue;
      const place = program.placeOf(uses[index].arguments[0] ?? uses[index]);
      yield error("HOOK_UNDECLARED", place, undeclared(noun, name, declared));
    }
    if (hook === "useGguiContext" || names.includes(undefined)) continue;
    for (const name of declared) {
      const own = uses.filter((_, index) => names[index] === name);
      if (own.some((call) => !program.isIgnored(call))) continue;
      const message = `The ${noun} "${name}" is not used. Use what ${hook}("${name}") returns.`;
      yield warning("UNUSED", own.length ? program.placeOf(own[0]) : START, message);
    }
  }
}

export function* checkProps({ words }: Program, { propsSpec }: Contract): Generator<Finding> {
  const unread = Object.keys(propsSpec?.properties ?? {}).filter((name) => !words.has(name));
  if (unread.length) yield warning("UNUSED", START, `No code reads the props: ${listing(unread)}.`);
}

export function* checkIcons(program: Program): Generator<Finding> {
  const icon = bindingsOf(program).find(({ name }) => name === "Icon");
  for (const use of icon ? program.usesOf(icon.local) : []) {
    const prop = program.propOf(use, "name");
    const name = prop && textOf(prop);
    if (!name || iconNamed(name)) continue;
    const message = `There is no icon "${name}". There are: ${listing(Object.keys(icons))}.`;
    return yield warning("ICON_UNKNOWN", program.placeOf(use), message);
  }
}

export function undeclared(noun: string, name: string, declared: string[]): string {
  return `The contract declares no ${noun} "${name}". Declared: ${listing(declared)}.`;
}

export function calledName({ callee }: CallExpression, aliases?: Map<string, string>) {
  return callee.type === "Identifier"
    ? aliases?.get(callee.name) ?? callee.name
    : memberName(callee);
}

export function memberName(node?: AnyNode): string | undefined {
  if (node?.type !== "MemberExpression") return;
  return node.computed ? textOf(node.property) : (node.property as { name: string }).name;
}

function textOf(node: AnyNode): string | undefined {
  if (node.type === "Literal") return String(node.value);
  if (node.type === "TemplateLiteral" && !node.expressions.length) {
    return node.quasis[0].value.cooked ?? undefined;
  }
}

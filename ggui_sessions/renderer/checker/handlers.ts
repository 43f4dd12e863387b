// Finds an `onChange` that expects an event, on a kit component that passes the new value instead.

import type { AnyNode, Function as FunctionNode } from "acorn";
import { MODULES } from "../component/modules.ts";
import { error, type Finding } from "./findings.ts";
import { bindingsOf } from "./imports.ts";
import { calledName, memberName } from "./names.ts";
import type { Program } from "./program.ts";

const GIVE_VALUES = ["Accordion", "Checkbox", "Dropdown", "Input", "RadioGroup", "SearchField"]
  .concat("Select", "Slider", "Tabs", "TextArea", "Toggle");
const EVENT_MEMBERS = ["target", "currentTarget", "preventDefault", "stopPropagation"];
/** Names can refer to each other in a circle. */
const MAX_STEPS = 5;

export function* checkHandlers(program: Program): Generator<Finding> {
  const reported = new Set<AnyNode>();
  for (const { from, name, local } of bindingsOf(program)) {
    if (MODULES[from] !== MODULES["@ggui-ai/design"] || !GIVE_VALUES.includes(name)) continue;
    for (const use of program.usesOf(local)) {
      const handler = functionOf(program, program.propOf(use, "onChange"));
      const misuse = handler && useAsEvent(program, handler);
      if (!misuse || reported.has(misuse)) continue;
      reported.add(misuse);
      const message = `The onChange of <${name}> receives the new value, not an event. ` +
        "Write onChange={(value) => …}, and use value in place of event.target.value or .checked.";
      yield error("VALUE_NOT_EVENT", program.placeOf(misuse), message);
    }
  }
}

/** Follows a name, `useCallback(…)`, or a call of a function such as `(key) => (event) => …`. */
function functionOf(program: Program, node?: AnyNode | null, steps = 0): FunctionNode | undefined {
  if (!node || steps === MAX_STEPS) return;
  if ("params" in node) return node;
  const follow = (next?: AnyNode | null) => functionOf(program, next, steps + 1);
  if (node.type === "Identifier") return follow(program.definitionOf(node));
  if (node.type !== "CallExpression") return;
  return follow(calledName(node) === "useCallback" ? node.arguments[0] : follow(node.callee)?.body);
}

/** A handler that also uses its argument in another way may be written to take both. */
function useAsEvent(program: Program, handler: FunctionNode): AnyNode | undefined {
  const [parameter] = handler.params;
  const isEventMember = (name?: string) => EVENT_MEMBERS.includes(name ?? "");
  if (parameter?.type === "ObjectPattern") {
    return parameter.properties
      .find((part) => part.type === "Property" && isEventMember(Reflect.get(part.key, "name")));
  }
  if (parameter?.type !== "Identifier") return;
  const uses = program.usesOfParameter(handler, parameter.name);
  if (uses.every((use) => isEventMember(memberName(program.parents.get(use))))) return uses[0];
}

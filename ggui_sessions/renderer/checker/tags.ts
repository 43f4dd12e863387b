// Finds a JSX closing tag that does not match its opening tag, which Sucrase never compares.

import type { CallExpression } from "acorn";
import { error, type Finding } from "./findings.ts";
import { bindingsOf } from "./imports.ts";
import { calledName } from "./names.ts";
import type { Program } from "./program.ts";

const MAKE_ELEMENTS = ["jsx", "jsxs", "createElement"];
const CLOSING_TAG = /<\s*\/\s*([^\s<>/*]*)\s*>/y;

export function* checkTags(program: Program): Generator<Finding> {
  const aliases = new Map(bindingsOf(program).map(({ local, name }) => [local, name]));
  const { source } = program;
  const nameOf = ({ arguments: [tag] }: CallExpression) => {
    const text = program.text.slice(tag.start, tag.end).replace(/["'\s]/g, "");
    return aliases.get(text) === "Fragment" && text.startsWith("_") ? "" : text;
  };

  for (const node of program.parents.keys()) {
    if (node.type !== "CallExpression") continue;
    if (!MAKE_ELEMENTS.includes(calledName(node, aliases) ?? "")) continue;
    // The call's closing bracket has taken the place of the closing tag, if there was one.
    const end = program.sourceOffsetOfEnd(node);
    const start = CLOSING_TAG.lastIndex = source.lastIndexOf("<", end);
    const closed = CLOSING_TAG.exec(source)?.[1];
    if (closed === undefined || CLOSING_TAG.lastIndex <= end || closed === nameOf(node)) continue;
    const opened = `<${nameOf(node)}> of line ${program.placeOf(node).line}`;
    const message = `</${closed}> does not close the ${opened}. Write </${nameOf(node)}>.`;
    const { line, column } = program.sourceLines.positionOf(start);
    yield error("SYNTAX", { line, column: column + 1 }, message);
  }
}

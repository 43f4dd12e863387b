// Rewrites an agent's component into the module that a card loads: all imports on the first line,
// and the export on the last (see `asFunction`). Positions are kept, so errors point at the source.

import type { AnyNode, ExportNamedDeclaration } from "acorn";
import { bindingsOf, nameOf } from "./imports.ts";
import type { Program } from "./program.ts";

const UNNAMED = "$card";
const FUNCTION_MAKERS = ["ArrowFunctionExpression", "FunctionExpression", "CallExpression"];

/** Nothing, if the program exports no component. */
export function emit(program: Program): string | undefined {
  let { text } = program;
  let component: string | undefined;
  let firstFunction: string | undefined;
  const overwrite = (start: number, end: number, replacement = "") => {
    const blank = text.slice(start, end).replace(/[^\n]/g, " ");
    text = text.slice(0, start) + replacement + blank.replace(" ".repeat(replacement.length), "") +
      text.slice(end);
  };

  // Backwards, so that an edit moves nothing that is still to be edited.
  for (const node of program.tree.body.toReversed()) {
    if (node.type === "ImportDeclaration") {
      overwrite(node.start, node.end, ";");
    } else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      const named = declaration.type.endsWith("Declaration") && "id" in declaration &&
        declaration.id?.name;
      component = named || UNNAMED;
      if (!named) text = `${text.slice(0, node.end)};${text.slice(node.end)}`;
      const keywords = text.indexOf("default", node.start) + "default".length;
      overwrite(node.start, keywords, named ? ";" : `;let ${UNNAMED} =`);
    } else if (node.type === "ExportNamedDeclaration") {
      const asDefault = node.specifiers.find(({ exported }) => nameOf(exported) === "default");
      if (asDefault) component = nameOf(asDefault.local);
      firstFunction = functionIn(node) ?? firstFunction;
      overwrite(node.start, node.declaration?.start ?? node.end, ";");
    }
  }
  component ??= firstFunction;
  return component && [...head(program), text, `export default ${component};`].join("\n");
}

function head(program: Program): string[] {
  const bindings = bindingsOf(program);
  const modules = [...new Set(bindings.map(({ from }) => from))];
  const constants = bindings.map(({ from, name, local }) => {
    const member = name === "*" ? "" : `[${JSON.stringify(name)}]`;
    return `const ${local} = $module${modules.indexOf(from)}${member};`;
  });
  const imports = modules.map((from, at) => `import * as $module${at} from "${from}";`);
  return [imports.join(" "), constants.join(" ")];
}

function functionIn({ declaration, specifiers }: ExportNamedDeclaration): string | undefined {
  if (!declaration) return specifiers.length ? nameOf(specifiers[0].local) : undefined;
  if (declaration.type !== "VariableDeclaration") return declaration.id.name;
  const makesFunction = (init?: AnyNode | null) => init && FUNCTION_MAKERS.includes(init.type);
  const id = declaration.declarations.find(({ init }) => makesFunction(init))?.id;
  return id?.type === "Identifier" ? id.name : undefined;
}

// Compiles an agent's TSX to JavaScript and parses it. `Program` gives the checks its syntax tree
// and scopes, and maps positions back to the TSX.

import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import {
  type AnyNode,
  type Identifier,
  type Node,
  parse,
  type Program as Tree,
  type Token,
} from "acorn";
import { fullAncestor } from "acorn-walk";
import { analyze } from "eslint-scope";
import { transform } from "sucrase";
import { error, type Finding, type Place, START } from "./findings.ts";

export class Unreadable extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

export class Program {
  readonly text: string;
  readonly tree: Tree;
  /** Every node, with the one that holds it. */
  readonly parents = new Map<AnyNode, AnyNode | undefined>();
  /** The values of its names and strings. */
  readonly words = new Set<unknown>();
  #map: TraceMap;
  #scopes: ReturnType<typeof analyze>;

  constructor(readonly source: string) {
    const { code, sourceMap } = readable(
      () =>
        transform(source, {
          transforms: ["typescript", "jsx"],
          jsxRuntime: "automatic",
          production: true,
          disableESTransforms: true,
          filePath: "component.tsx",
          sourceMapOptions: { compiledFilename: "component.js" },
        }),
      (line, column) => ({ line, column }),
    );
    this.text = code;
    this.#map = new TraceMap(JSON.stringify(sourceMap));
    const onToken = (token: Token) => this.words.add(Reflect.get(token, "value"));
    // Sucrase lets some faults through, such as a name that is declared twice.
    this.tree = readable(
      () => parse(code, { ecmaVersion: 2024, sourceType: "module", ranges: true, onToken }),
      (line, column) => this.placeAt(line, column),
    );
    this.#scopes = analyze(this.tree as never, { ecmaVersion: 2024, sourceType: "module" });
    fullAncestor(this.tree, (node, _, above) => this.parents.set(node, above.at(-2)));
  }

  /** Uses of names that the module does not declare. */
  get globals(): Identifier[] {
    return this.#scopes.globalScope!.through.map(({ identifier }) => identifier as Identifier);
  }

  /** Uses of a name that the module declares at its top. */
  usesOf(name: string): Identifier[] {
    const references = this.#scopes.globalScope!.childScopes[0].set.get(name)?.references ?? [];
    return references.map(({ identifier }) => identifier as Identifier);
  }

  usesOfParameter(owner: Node, name: string): Identifier[] {
    const references = this.#scopes.acquire(owner as never, true)?.set.get(name)?.references ?? [];
    return references.map(({ identifier }) => identifier as Identifier);
  }

  /** The function or the first value that a name was declared with. */
  definitionOf(name: Identifier): AnyNode | undefined {
    let scope = null;
    for (let at: AnyNode | undefined = name; at && !scope; at = this.parents.get(at)) {
      scope = this.#scopes.acquire(at as never, true);
    }
    while (scope && !scope.set.has(name.name)) scope = scope.upper;
    const [definition] = scope?.set.get(name.name)?.defs ?? [];
    if (definition?.type === "FunctionName") return definition.node as AnyNode;
    const declarator = definition?.type === "Variable" ? definition.node : undefined;
    return declarator?.id.type === "Identifier" ? declarator.init as AnyNode : undefined;
  }

  /** The value of a prop, if `tag` is the name in a JSX element that has it. */
  propOf(tag: Identifier, name: string): AnyNode | undefined {
    const element = this.parents.get(tag);
    const props = element?.type === "CallExpression" ? element.arguments[1] : undefined;
    for (const prop of props?.type === "ObjectExpression" ? props.properties : []) {
      if (prop.type === "Property" && Reflect.get(prop.key, "name") === name) return prop.value;
    }
  }

  /** Whether a call's result is dropped, or kept in a variable that nothing reads. */
  isIgnored(call: AnyNode): boolean {
    const parent = this.parents.get(call);
    if (parent?.type !== "VariableDeclarator") return parent?.type === "ExpressionStatement";
    const variables = this.#scopes.getDeclaredVariables(parent as never);
    return !variables.some(({ references }) => references.some((use) => use.isRead()));
  }

  placeOf({ start }: Node): Place {
    const lines = this.text.slice(0, start).split("\n");
    return this.placeAt(lines.length, lines.at(-1)!.length);
  }

  /** For a line of `text`, counted from 1, and a column, counted from 0. */
  placeAt(line: number, column: number): Place {
    const found = originalPositionFor(this.#map, { line, column });
    return { line, column: (found.column ?? 0) + 1 };
  }
}

function readable<Result>(
  read: () => Result,
  place: (line: number, column: number) => Place,
): Result {
  try {
    return read();
  } catch (fault) {
    const { message, loc } = fault as Error & { loc?: Place };
    const plain = message.replace(/^Error transforming \S+ | \(\d+:\d+\)$/g, "");
    throw new Unreadable(error("SYNTAX", loc ? place(loc.line, loc.column) : START, plain));
  }
}

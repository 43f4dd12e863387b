// Compiles and checks the TSX component that an agent sends. It runs on the server, in QuickJS,
// where `components/sandbox.py` calls these global functions with JSON text.

import "./browser.ts";
import type { Contract } from "../wire/types.ts";
import { emit } from "./emit.ts";
import { error, type Finding, START } from "./findings.ts";
import { checkHandlers } from "./handlers.ts";
import { checkImports } from "./imports.ts";
import { checkGlobals, checkHooks, checkIcons, checkProps } from "./names.ts";
import { Program, Unreadable } from "./program.ts";
import { checkTags } from "./tags.ts";
import { Trial } from "./trial.ts";

const CHECKS = [
  checkTags,
  checkImports,
  checkGlobals,
  checkHooks,
  checkHandlers,
  checkProps,
  checkIcons,
];
const MAX_FINDINGS = 20;
const NO_EXPORT = "Export the component: `export default function Name(props) { … }`.";

// Taken now, as the component on trial may replace them.
const { parse, stringify } = JSON;
let trial: Trial;

function compile(source: string, contract: Contract): { code?: string; findings: Finding[] } {
  let program;
  try {
    program = new Program(source);
  } catch (fault) {
    if (fault instanceof Unreadable) return { findings: [fault.finding] };
    throw fault;
  }
  const code = emit(program);
  const findings = code ? [] : [error("NO_DEFAULT_EXPORT", START, NO_EXPORT)];
  for (const check of CHECKS) {
    for (const finding of check(program, contract)) {
      if (findings.length === MAX_FINDINGS) break;
      findings.push(finding);
    }
  }
  if (!code || findings.some(({ severity }) => severity === "error")) return { findings };
  trial = new Trial(program, code, contract);
  return { code, findings };
}

Object.assign(Error, { stackTraceLimit: 50 });
Object.assign(globalThis, {
  compile(request: string) {
    const { source, contract } = parse(request);
    return stringify(compile(source, contract));
  },
  draw(request: string) {
    const { props, context } = parse(request);
    trial.run(props, context);
  },
  locate: (stack: string) => stringify(trial.locate(stack)),
});

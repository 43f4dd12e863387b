// Validates a value against a JSON Schema in the browser, for quick feedback. The server validates
// again, so this errs on the side of accepting.

import { type Schema as Checked, Validator } from "@cfworker/json-schema";
import { explain } from "./explain.ts";
import { jsonText, parseJson } from "./json.ts";
import type { Schema, Violation } from "./types.ts";

// Validators disagree about the edges of formats, so only plain mistakes are caught here.
const FORMATS: Record<string, RegExp> = {
  "date": /^\d{4}-\d\d-\d\d$/,
  "date-time": /^\d{4}-\d\d-\d\d.\d\d:\d\d/,
  "email": /^.+@.+$/,
  "time": /^\d\d:\d\d/,
  "uri": /^[a-zA-Z][a-zA-Z\d+.-]*:\S*$/,
  "uuid": /^(\w{3}:\w{4}:)?[\da-fA-F-]{32,36}$/,
};

const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const SUBSCHEMAS = [
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
  ...["allOf", "anyOf", "oneOf", "then", "else"],
];

const prepared = new WeakMap<Schema, { loose: Schema; validator: Validator }>();

/**
 * Never stricter than the server, and never throws: a schema that it cannot apply passes.
 * For a part of a larger schema, `root` is the one that its references point into.
 */
export function validate(schema: Schema, value: unknown, root = schema): Violation[] {
  try {
    if (typeof schema === "boolean") return schema ? [] : validate({ not: {} }, value);
    if (!prepared.has(schema)) {
      const loose = loosen(standAlone(schema, root));
      prepared.set(schema, { loose, validator: validatorOf(withoutBigints(loose)) });
    }
    const { loose, validator } = prepared.get(schema)!;
    const json = parseJson(jsonText(value));
    if (!bigintsIn(json).length) return explain(validator.validate(json).errors, loose, json);
    // Schema and value need the same stand-ins for bigints. `multipleOf` cannot be checked on them.
    const [checked, instance] = withoutBigints([loosen(structuredClone(loose), true), json]);
    return explain(validatorOf(checked).validate(instance).errors, loose, json);
  } catch {
    return [];
  }
}

function validatorOf(schema: Schema): Validator {
  const draft = String(schema.$schema).includes("draft-07") ? "7" : "2020-12";
  return new Validator(schema as Checked, draft, false);
}

/** A copy of the schema, which holds its root if it refers to that. */
function standAlone(schema: Schema, root: Schema): Schema {
  const text = jsonText(schema);
  if (schema === root || !text.includes('"$ref"')) return parseJson(text);
  const both = jsonText({ ...schema, $defs: { root: { ...root, $id: undefined } } });
  return parseJson(both.replaceAll('"$ref":"#', '"$ref":"#/$$defs/root'));
}

function bigintsIn(value: unknown): bigint[] {
  if (typeof value === "bigint") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(bigintsIn) : [];
}

/**
 * The validator knows no `bigint`, so each gets a double to stand in for it. Rounding would make
 * neighbours equal; these stay distinct and in order, which is all that most keywords ask.
 */
function withoutBigints<Value>(whole: Value): Value {
  const standIns = new Map<unknown, number>();
  let last = -Infinity;
  for (const exact of [...new Set(bigintsIn(whole))].sort((a, b) => a < b ? -1 : 1)) {
    last = Number(exact) > last ? Number(exact) : last + Math.abs(last) * Number.EPSILON;
    standIns.set(exact, last);
  }
  return JSON.parse(JSON.stringify(whole, (_, value) => standIns.get(value) ?? value));
}

/** Rewrites, in place, the keywords on which this validator could refuse more than the server. */
function loosen(node: Schema, anyMultiple = false): Schema {
  if (!node || typeof node !== "object") return node;
  // As conditions, dependencies name each missing field.
  for (const keyword of ["dependencies", "dependentRequired"]) {
    for (const [key, needs] of Object.entries(node[keyword] ?? {})) {
      const then = Array.isArray(needs) ? { required: needs } : needs;
      node.allOf = [...node.allOf ?? [], { if: { type: "object", required: [key] }, then }];
    }
    delete node[keyword];
  }
  const inner = SCHEMA_MAPS.flatMap((key) => Object.values(node[key] ?? {}));
  for (const part of [...inner, ...SUBSCHEMAS.flatMap((key) => node[key])]) {
    loosen(part as Schema, anyMultiple);
  }
  if (anyMultiple) delete node.multipleOf;
  if (node.nullable === true && node.type) node.type = [node.type, "null"].flat();
  // The server closes objects, so a value that fits two branches here may fit just one there.
  if (node.oneOf) node.anyOf ??= node.oneOf;
  if (node.pattern && !compiles(node.pattern)) delete node.pattern;
  // The validator's own formats are stricter than the server's, so a pattern replaces each.
  const pattern = FORMATS[node.format ?? ""]?.source;
  if (pattern && node.pattern) node.allOf = [...node.allOf ?? [], { pattern: node.pattern }];
  if (pattern) Object.assign(node, { pattern, formatName: node.format });
  delete node.format;
  // Under a negation or a condition, a lenient check would turn into a strict one.
  for (const key of ["not", "if"]) {
    if (/"(format|nullable|\$ref)"/.test(jsonText(node[key]))) delete node[key];
  }
  delete node.oneOf;
  return node;
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

// Validates a value against a JSON Schema in the browser, for quick feedback. The server validates
// again, so this errs on the side of accepting.

import { format, type Schema as Checked, Validator } from "@cfworker/json-schema";
import { explain } from "./explain.ts";
import { BREAKS, formatSource, milliseconds } from "./formats.ts";
import { jsonText, parseJson } from "./json.ts";
import { patternSource } from "./patterns.ts";
import type { Schema, Violation } from "./types.ts";

// The formats that this validator reads as the server does.
const READ_ALIKE = /^(uuid|ipv6|(relative-)?json-pointer)$/;

const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const SUBSCHEMAS = [
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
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
    const [checked, instance] = withoutBigints([loosen(standAlone(schema, root), true), json]);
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

/** Rewrites, in place, the keywords that this validator reads unlike the server. */
function loosen(node: Schema, anyMultiple = false): Schema {
  if (!node || typeof node !== "object") return node;
  if (node.format === "file") readFileField(node);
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
  if (node.nullable === true && node.type) node.type = [node.type, "null"].flat();
  const lenient = node.oneOf || anyMultiple && node.multipleOf ||
    /^(regex|uri-template)$/.test(node.format ?? "");
  if (lenient) node.lenient = true;
  if (anyMultiple) delete node.multipleOf;
  // The server closes objects, so a value that fits two branches here may fit just one there.
  if (node.oneOf) node.anyOf ??= node.oneOf;
  delete node.oneOf;
  readText(node);
  // Under a negation or a condition, a lenient check would turn into a strict one.
  for (const key of ["not", "if"]) {
    if (!/"(lenient|\$ref)"/.test(jsonText(node[key]))) continue;
    delete node[key];
    node.lenient = true;
  }
  return node;
}

/** Whatever type a file field names, it takes references, which only the server can check. */
function readFileField(node: Schema): void {
  const isList = [node.type].flat().includes("array");
  for (const keyword of isList ? ["items"] : ["type", "nullable", "properties", "required"]) {
    delete node[keyword];
  }
  delete node.additionalProperties;
  node.lenient = true;
}

/** Rewrites, in place, a node's patterns and formats to be those of the server. */
function readText(node: Schema): void {
  const also = (part: Schema) => node.allOf = [...node.allOf ?? [], part];
  if (node.pattern) {
    node.pattern = patternSource(node.pattern);
    if (!node.pattern) node.lenient = true;
  }
  if (node.patternProperties) {
    const entries = Object.entries(node.patternProperties);
    node.patternProperties = Object.fromEntries(
      entries.map(([pattern, schema]) => [patternSource(pattern) ?? pattern, schema]),
    );
  }
  for (const keyword of Object.keys(BREAKS).filter((keyword) => keyword in node)) {
    const bound = String(node[keyword]);
    const name = `${keyword} ${bound}`;
    format[name] = (text) => !BREAKS[keyword](milliseconds(text) - milliseconds(bound));
    also({ format: name, standsFor: [keyword, bound] });
  }
  if (/^int(32|64)$/.test(node.format ?? "")) {
    const half = 2n ** BigInt(Number(node.format!.slice(3)) - 1);
    also(parseJson(`{"minimum":${-half},"maximum":${half - 1n}}`));
  }
  const name = node.format ?? "";
  const pattern = formatSource(name);
  if (pattern && node.pattern) also({ pattern: node.pattern });
  if (pattern) node.pattern = pattern;
  if (pattern || READ_ALIKE.test(name)) node.standsFor = ["format", name];
  if (!READ_ALIKE.test(name)) delete node.format;
}

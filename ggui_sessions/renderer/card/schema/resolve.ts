// Flattens a JSON Schema's `$ref`, `allOf` and "or null" into one schema that a form can read.

import type { Schema } from "@ggui-ai/wire";
import { type Fields, isObject, own, same } from "./json.ts";

const DEPENDENCIES = ["dependencies", "dependentRequired", "dependentSchemas"];
const CONDITIONAL = ["if", "then", "else", ...DEPENDENCIES];

/** Marks a union that was written as a list of types. */
export const TYPE_LIST = Symbol();

export interface Resolved {
  /** Its `allOf` holds nothing but its conditions, each as `if`, `then` and `else`. */
  schema: Schema;
  nullable: boolean;
  /** The references that were followed to reach it. */
  refs: string[];
  /** The title of the definition that it refers to, which names a class and not this field. */
  typeName?: string;
}

export function resolve(given: unknown, root: Schema, seen: string[] = []): Resolved {
  const whole: Schema = isObject(given) ? given : {};
  const { $ref, allOf = [], ...schema } = whole;
  for (const keyword of CONDITIONAL) delete schema[keyword];
  const conditions = conditionsOf(whole, root, seen);
  if (conditions.length) schema.allOf = conditions;
  const result: Resolved = { schema, nullable: schema.nullable === true, refs: [] };
  const parts = [...allOf];

  if (Array.isArray(schema.type)) {
    const types = schema.type.filter((type) => type !== "null");
    result.nullable ||= types.length < schema.type.length;
    schema.type = types.length > 1 ? undefined : types[0] ?? "null";
    if (types.length > 1 && !schema.enum && !schema.anyOf) {
      Object.assign(schema, { anyOf: types.map((type) => ({ type })), [TYPE_LIST]: true });
    }
  }
  if (Array.isArray(schema.items)) [schema.prefixItems, schema.items] = [schema.items, undefined];
  const branches = schema.oneOf ?? schema.anyOf;
  delete schema.oneOf;
  delete schema.anyOf;
  if (branches) {
    result.nullable ||= branches.some((branch) => branch.type === "null");
    // Zod 3 writes `undefined` as "not anything".
    const others = branches.filter((branch) => branch.type !== "null" && !same(branch.not, {}));
    const filled = others.filter((branch) => branch.const !== "");
    if (others.length === 1) parts.push(others[0]);
    else if (filled.length === 1 && isFreeText(filled[0], root, [...seen, $ref ?? ""])) {
      parts.push(filled[0]);
      schema.minLength = 0;
    } else if (others.length && others.every(isAnyNumber)) schema.type = "number";
    else if (others.length) schema.anyOf = others;
  }

  const absorb = (part: Resolved) => {
    result.schema = merge(part.schema, result.schema);
    result.nullable ||= part.nullable;
    result.refs.push(...part.refs);
    result.typeName ??= part.typeName;
  };
  if ($ref && !seen.includes($ref)) {
    const target = resolve(pointed(root, $ref), root, [...seen, $ref]);
    const { title = target.typeName, ...untitled } = target.schema;
    absorb({ ...target, schema: untitled, refs: [$ref, ...target.refs], typeName: title });
  }
  for (const part of parts.reverse()) absorb(resolve(part, root, seen));
  return result;
}

function conditionsOf(schema: Schema, root: Schema, seen: string[]): Schema[] {
  const dependencies = DEPENDENCIES.flatMap((keyword) => Object.entries(schema[keyword] ?? {}));
  const dependent = dependencies.flatMap(([key, needs]) => {
    const given = { required: [key] };
    if (Array.isArray(needs)) return [{ if: given, then: { required: needs } }];
    // Form libraries write "for each value of this field, these others" as a union.
    const { anyOf = [], ...shared } = resolve(needs, root, seen).schema;
    const cases = anyOf.map((then) => {
      const tested = own(resolve(then, root, seen).schema.properties, key);
      return tested && { if: { ...given, properties: { [key]: tested } }, then };
    });
    return cases.length && cases.every(Boolean)
      ? [{ if: given, then: shared }, ...cases as Schema[]]
      : [{ if: given, then: needs }];
  });
  const { if: test, then, else: otherwise } = schema;
  return [...test === undefined ? [] : [{ if: test, then, else: otherwise }], ...dependent];
}

function isAnyNumber(branch: Schema): boolean {
  return ["number", "integer"].some((type) => same(branch, { type }));
}

function isFreeText(branch: Schema, root: Schema, seen: string[]): boolean {
  const { schema } = resolve(branch, root, seen);
  return schema.type === "string" && !schema.enum && !("const" in schema);
}

/** Both schemas' fields; where they disagree on anything else, `over` wins. */
export function merge(under: Schema, over: Schema): Schema {
  const merged = { ...under, ...over, type: over.type ?? under.type };
  if (under.properties && over.properties) {
    const refined = Object.entries(over.properties).map(([key, field]) => {
      const earlier = own(under.properties, key);
      // A schema of `false` forbids the field.
      return [key, earlier === undefined ? field : earlier && field && { allOf: [earlier, field] }];
    });
    merged.properties = { ...under.properties, ...Object.fromEntries(refined) };
  }
  if (under.required && over.required) merged.required = [...under.required, ...over.required];
  if (under.allOf && over.allOf) merged.allOf = [...under.allOf, ...over.allOf];
  return merged;
}

function pointed(root: Schema, ref: string): unknown {
  const decode = (part: string) =>
    part.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).replace(/~1/g, "/").replace(/~0/g, "~");
  const keys = ref.split("/").slice(1).map(decode);
  return keys.reduce<unknown>((node, key) => own(node as Fields, key), root);
}

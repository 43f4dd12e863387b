// Applies a schema's `if`, `then` and `else` to a form's current values, to find the fields to
// show.

import { type Schema, validate } from "@ggui-ai/wire";
import { type Fields, own } from "./json.ts";
import { merge, resolve } from "./resolve.ts";

type Properties = Record<string, Schema>;

/**
 * The schema with those of its conditional parts that apply to the value. `outcomes` is the same
 * for all values that give the same schema.
 */
export function applyConditions({ allOf = [], ...schema }: Schema, root: Schema, value: Fields) {
  const waiting = [...allOf];
  let outcomes = "";
  for (const condition of waiting) {
    const test = condition.if as Schema;
    const holds = validate(test, value, root).length === 0;
    const part = resolve(holds ? condition.then : condition.else, root).schema;
    outcomes += Number(holds);
    waiting.push(...part.allOf ?? []);
    // A field that decides a condition keeps all its options, so that it can be changed back.
    const deciding = fieldsTested(test, root).filter((key) => own(schema.properties, key));
    const added = Object.entries(propertiesOf(part, root))
      .filter(([key]) => !deciding.includes(key));
    const before = Object.keys(schema.properties ?? {});
    schema = merge(schema, {
      properties: Object.fromEntries(added),
      required: part.required ?? [],
    });
    schema.properties = placeNewFields(schema.properties!, before, deciding);
  }
  return { schema: schema as Schema, outcomes };
}

/** Every field that some answer is asked for. */
export function possibleProperties(schema: Schema, root: Schema): Properties {
  const parts = (schema.allOf ?? []).flatMap((condition) => [condition.then, condition.else]);
  return parts.reduce((known: Properties, given) => {
    const part = resolve(given, root).schema;
    const more = possibleProperties({ ...part, properties: propertiesOf(part, root) }, root);
    const unknown = Object.entries(more).filter(([key, field]) => field && !own(known, key));
    return { ...known, ...Object.fromEntries(unknown) };
  }, schema.properties ?? {});
}

/** Where a part has alternatives, the fields of all of them are offered. */
function propertiesOf(part: Schema, root: Schema): Properties {
  const offered = (part.anyOf ?? []).map((branch) => resolve(branch, root).schema.properties);
  return [...offered, part.properties].reduce((all: Properties, more) => ({ ...all, ...more }), {});
}

function fieldsTested(test: Schema, root: Schema): string[] {
  const { properties = {}, required = [], anyOf = [], not } = resolve(test, root).schema;
  const inner = [...anyOf, ...not ? [not as Schema] : []];
  const nested = inner.flatMap((part) => fieldsTested(part, root));
  return [...Object.keys(properties), ...required, ...nested];
}

/** New fields come straight after the fields that brought them on. */
function placeNewFields(properties: Properties, before: string[], deciding: string[]): Properties {
  const added = Object.keys(properties).filter((key) => !before.includes(key));
  const at = before.findLastIndex((key) => deciding.includes(key)) + 1 || before.length;
  return Object.fromEntries(before.toSpliced(at, 0, ...added).map((key) => [key, properties[key]]));
}

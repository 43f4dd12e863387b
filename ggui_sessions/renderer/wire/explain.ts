// Turns the JSON Schema validator's errors into one plain sentence for each invalid form field.

import type { OutputUnit } from "@cfworker/json-schema";
import { jsonText } from "./json.ts";
import type { Schema, Violation } from "./types.ts";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "yes or no",
  array: "a list",
  object: "a group of fields",
  null: "nothing",
};

const FORMATS: Record<string, string> = {
  "date": "a date",
  "date-time": "a date and time",
  "duration": "a length of time",
  "email": "an email address, like name@example.com",
  "hostname": "a host name, like example.com",
  "ipv4": "an IPv4 address",
  "ipv6": "an IPv6 address",
  "time": "a time",
  "uri": "a full address, like https://example.com",
  "url": "a full address, like https://example.com",
  "uuid": "a UUID",
};

const count = (amount: unknown, noun: string) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

const MESSAGES: Record<string, (limit: unknown) => string> = {
  type: (type) => `Enter ${KINDS[String([type].flat()[0])]}.`,
  format: (name) => `Enter ${FORMATS[String(name).replace("iso-", "")] ?? `a valid ${name}`}.`,
  formatMinimum: (bound) => `Must be ${bound} or later.`,
  formatMaximum: (bound) => `Must be ${bound} or earlier.`,
  formatExclusiveMinimum: (bound) => `Must be later than ${bound}.`,
  formatExclusiveMaximum: (bound) => `Must be earlier than ${bound}.`,
  enum: () => "Choose one of the options.",
  const: (value) => `Must be ${jsonText(value)}.`,
  minimum: (limit) => `Must be ${limit} or more.`,
  maximum: (limit) => `Must be ${limit} or less.`,
  exclusiveMinimum: (limit) => `Must be more than ${limit}.`,
  exclusiveMaximum: (limit) => `Must be less than ${limit}.`,
  multipleOf: (step) => `Must be a multiple of ${step}.`,
  minLength: (limit) => limit === 1 ? "This is required." : `Use at least ${limit} characters.`,
  maxLength: (limit) => `Use at most ${count(limit, "character")}.`,
  pattern: () => "This is not in the expected format.",
  minItems: (limit) => `Needs at least ${count(limit, "item")}.`,
  maxItems: (limit) => `Takes at most ${count(limit, "item")}.`,
  uniqueItems: () => "Each item may appear only once.",
  minProperties: (limit) => `Fill in at least ${count(limit, "field")}.`,
  maxProperties: (limit) => `Fill in at most ${count(limit, "field")}.`,
  contains: () => "A required item is missing.",
  not: () => "This value is not allowed.",
  anyOf: () => "This fits none of the options.",
};

export function explain(errors: OutputUnit[], root: Schema, value: unknown): Violation[] {
  const byField = new Map<string, Violation>();
  for (const error of likeliestBranches(errors)) {
    for (const violation of violationsOf(error, root, value)) {
      if (!byField.has(violation.field)) byField.set(violation.field, violation);
    }
  }
  return [...byField.values()];
}

/** Of a failed `anyOf`, keeps the errors of the one branch that the value was meant for. */
function likeliestBranches(errors: OutputUnit[]): OutputUnit[] {
  const at = errors.findIndex((error) => error.keyword === "anyOf");
  if (at < 0) return errors;
  const choice = errors[at];
  const prefix = `${choice.keywordLocation}/`;
  const branches: OutputUnit[][] = [];
  let end = at + 1;
  for (; errors[end]?.keywordLocation.startsWith(prefix); end++) {
    (branches[parseInt(errors[end].keywordLocation.slice(prefix.length))] ??= []).push(errors[end]);
  }
  const rulesOut = ({ keyword, instanceLocation }: OutputUnit) =>
    keyword === "const" || keyword === "type" && instanceLocation === choice.instanceLocation;
  const meant = branches.filter((branch) => !branch.some(rulesOut));
  const chosen = meant.length === 1 ? likeliestBranches(meant[0]) : [choice];
  return [...errors.slice(0, at), ...chosen, ...likeliestBranches(errors.slice(end))];
}

function violationsOf(error: OutputUnit, root: Schema, value: unknown): Violation[] {
  const path = segments(error.instanceLocation);
  const node = schemaAt(root, segments(error.keywordLocation).slice(0, -1));
  // `validate` checks a format by a pattern, and its bounds by a format. It notes what each is for.
  const replaced = /^(pattern|format)$/.test(error.keyword) && node?.standsFor as [string, string];
  const [keyword, rule] = replaced || [error.keyword, node?.[error.keyword]];
  const keys = () => Object.keys(path.reduce(child, value) ?? {});
  const each = (names: string[], message: string) =>
    names.map((name) => ({ field: fieldOf([...path, name]), message, keyword }));

  if (keyword === "required") {
    const missing = node?.required?.filter((name) => !keys().includes(name));
    return each(missing ?? [], "This is required.");
  }
  if (keyword === "additionalProperties" && node?.[keyword] === false && !node.patternProperties) {
    const extra = keys().filter((name) => !Object.hasOwn(node.properties ?? {}, name));
    return each(extra, "This field is not expected.");
  }
  // Any other keyword only says that something inside it failed.
  const message = node && MESSAGES[keyword]?.(rule);
  return message ? [{ field: fieldOf(path), message, keyword }] : [];
}

function schemaAt(root: Schema, path: string[]): Schema | undefined {
  const step = (node: unknown, key: string) => {
    const next = child(node, key);
    return key === "$ref" && typeof next === "string" ? segments(next).reduce(child, root) : next;
  };
  return path.reduce(step, root) as Schema | undefined;
}

function child(parent: unknown, key: string): unknown {
  return (parent as Record<string, unknown> | undefined)?.[key];
}

function segments(pointer: string): string[] {
  const decode = (part: string) => decodeURI(part).replaceAll("~1", "/").replaceAll("~0", "~");
  return pointer.split("/").slice(1).map(decode);
}

function fieldOf(path: string[]): string {
  return path.map((key) => /^\d+$/.test(key) ? `[${key}]` : `.${key}`).join("").replace(/^\./, "");
}

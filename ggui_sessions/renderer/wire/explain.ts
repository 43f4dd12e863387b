// Turns the JSON Schema validator's errors into one plain sentence for each invalid form field.

import type { OutputUnit } from "@cfworker/json-schema";
import { locale, mark, t, tn } from "../language/mod.ts";
import { jsonText } from "./json.ts";
import type { Schema, Violation } from "./types.ts";

const KINDS: Record<string, string> = {
  string: mark("Enter text."),
  number: mark("Enter a number."),
  integer: mark("Enter a whole number."),
  boolean: mark("Enter yes or no."),
  array: mark("Enter a list."),
  object: mark("Enter a group of fields."),
  null: mark("Enter nothing."),
};

const FORMATS: Record<string, string> = {
  "date": mark("Enter a date."),
  "date-time": mark("Enter a date and time."),
  "duration": mark("Enter a length of time."),
  "email": mark("Enter an email address, like name@example.com."),
  "hostname": mark("Enter a host name, like example.com."),
  "ipv4": mark("Enter an IPv4 address."),
  "ipv6": mark("Enter an IPv6 address."),
  "time": mark("Enter a time."),
  "uri": mark("Enter a full address, like https://example.com."),
  "url": mark("Enter a full address, like https://example.com."),
  "uuid": mark("Enter a UUID."),
};

/** As a person would type it: with every digit, and no marks between thousands. */
const written = (limit: unknown) =>
  typeof limit === "number" && (1.5).toLocaleString(locale()).includes(",")
    ? String(limit).replace(".", ",")
    : String(limit);

const MESSAGES: Record<string, (limit: unknown) => string> = {
  type: (type) => t(KINDS[String([type].flat()[0])]),
  format: (name) =>
    t(FORMATS[String(name).replace("iso-", "")] ?? mark("Enter a valid {name}."), { name }),
  formatMinimum: (bound) => t("Must be {value} or later.", { value: written(bound) }),
  formatMaximum: (bound) => t("Must be {value} or earlier.", { value: written(bound) }),
  formatExclusiveMinimum: (bound) => t("Must be later than {value}.", { value: written(bound) }),
  formatExclusiveMaximum: (bound) => t("Must be earlier than {value}.", { value: written(bound) }),
  enum: () => t("Choose one of the options."),
  const: (value) => t("Must be {value}.", { value: jsonText(value) }),
  minimum: (limit) => t("Must be {value} or more.", { value: written(limit) }),
  maximum: (limit) => t("Must be {value} or less.", { value: written(limit) }),
  exclusiveMinimum: (limit) => t("Must be more than {value}.", { value: written(limit) }),
  exclusiveMaximum: (limit) => t("Must be less than {value}.", { value: written(limit) }),
  multipleOf: (step) => t("Must be a multiple of {value}.", { value: written(step) }),
  minLength: (limit) =>
    limit === 1
      ? t("This is required.")
      : tn("Use at least {count} character.", "Use at least {count} characters.", Number(limit)),
  maxLength: (limit) =>
    tn("Use at most {count} character.", "Use at most {count} characters.", Number(limit)),
  pattern: () => t("This is not in the expected format."),
  minItems: (limit) =>
    tn("Needs at least {count} item.", "Needs at least {count} items.", Number(limit)),
  maxItems: (limit) =>
    tn("Takes at most {count} item.", "Takes at most {count} items.", Number(limit)),
  uniqueItems: () => t("Each item may appear only once."),
  minProperties: (limit) =>
    tn("Fill in at least {count} field.", "Fill in at least {count} fields.", Number(limit)),
  maxProperties: (limit) =>
    tn("Fill in at most {count} field.", "Fill in at most {count} fields.", Number(limit)),
  contains: () => t("A required item is missing."),
  not: () => t("This value is not allowed."),
  anyOf: () => t("This fits none of the options."),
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
    return each(missing ?? [], t("This is required."));
  }
  if (keyword === "additionalProperties" && node?.[keyword] === false && !node.patternProperties) {
    const extra = keys().filter((name) => !Object.hasOwn(node.properties ?? {}, name));
    return each(extra, t("This field is not expected."));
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

// Turns what a person has entered in a form (its draft) into the JSON to send, and into an error
// message for each field that is invalid.

import { type Schema, validate, type Violation } from "@ggui-ai/wire";
import { mark, t } from "../../language/mod.ts";
import { blankOf, emptyValue, isBlank } from "./blanks.ts";
import { type Draft, fieldDraft, folds } from "./draft.ts";
import { fixedInside, withFixed } from "./fixed.ts";
import { type Fields, isObject, isWithin, pathTo, same } from "./json.ts";
import type { SchemaNode } from "./schema-node.ts";
import { parse } from "./typed.ts";

/** Messages by path. */
export type Problems = Map<string, string>;

export interface Reading {
  value: unknown;
  problems: Problems;
}

const REQUIRED = mark("This is required.");
export const UPLOADING = mark("Wait until the upload has finished.");
/** Two conditions could keep undoing each other, so they are applied only this many times. */
const MAX_ROUNDS = 12;

/**
 * The answer that a draft stands for. `fixed` holds fields that the form does not ask for;
 * `refused` is what the server said about this same answer.
 */
export function readDraft(
  schema: Schema,
  node: SchemaNode,
  draft: Draft,
  fixed: Fields = {},
  refused: Violation[] = [],
): Reading {
  const reader = new DraftReader();
  const value = reader.read(node, draft, "", fixed) ?? null;
  for (const violation of [...validate(schema, value), ...refused]) reader.addViolation(violation);
  return { value, problems: reader.problems };
}

/**
 * The fields of a group as it is now filled in. The form draws these and the answer holds these,
 * so a field that a condition has taken away is not sent.
 */
export function activeFields(group: SchemaNode, draft: Draft, fixed: Fields = {}): SchemaNode[] {
  let active = group.when();
  for (let round = 0; group.isConditional && round < MAX_ROUNDS; round++) {
    const next = group.when(new DraftReader().fields(active.fields, draft, "", fixed));
    if (next === active) break;
    active = next;
  }
  // An open object keeps the further keys that it was given, and asks for those that it needs.
  const { required = [] } = active.schema;
  // A tuple that has become shorter, as an order of rows can, does not keep the places that it lost.
  const held = Object.entries(draft.fields ?? {})
    .flatMap(([key, { isFurther }]) => isFurther || !group.isTuple ? [key] : []);
  const keys = group.isOpen ? new Set([...required, ...held]) : [];
  const further = [...keys].filter((key) => !group.declares(key));
  const field = (key: string) =>
    Object.assign(group.field(key), { required: group.isTuple || required.includes(key) });
  return [...active.fields, ...further.map(field)].slice(0, draft.filled || undefined);
}

/** A `readOnly` field stays open if the form could not be sent with what it holds. */
export function isLocked(node: SchemaNode, draft: Draft): boolean {
  if (!node.isReadOnly || draft.unlocked) return false;
  const reader = new DraftReader();
  const value = reader.read(node, draft, "", {});
  const isNothing = value === undefined || value === null;
  return !reader.problems.size && (isNothing || !node.violations(value).length);
}

class DraftReader {
  problems: Problems = new Map();
  #shown = new Set<string>();

  /** `undefined` means that the field is left out. */
  read(node: SchemaNode, draft: Draft, path: string, fixed: Fields): unknown {
    if (node.kind === "const") return node.options[0].value;
    this.#shown.add(path);
    const value = this.#entered(node, draft, path, fixed);
    if (this.problems.has(path)) return value;
    const isFree = node.kind === "json" || node.isMap;
    if (isFree && Object.keys(fixed).length) return this.#addFixed(value, fixed, path);
    if (value !== undefined) return value;

    const blank = blankOf(node, draft);
    if (blank === "omitted") return undefined;
    if (blank) return blank === "null" ? null : emptyValue(node);
    if (node.kind === "boolean" && !node.options.length) return false;
    this.problems.set(path, t(REQUIRED));
  }

  fields(fields: SchemaNode[], draft: Draft, path: string, fixed: Fields): Fields {
    const entries = fields.map((field) => {
      const { key } = field;
      if (Object.hasOwn(fixed, key)) return [key, fixed[key]];
      const inner = fixedInside(fixed, key);
      return [key, this.read(field, fieldDraft(draft, field), pathTo(path, key), inner)];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /**
   * Attaches a violation to the nearest visible field, unless that already has a clearer message.
   */
  addViolation({ field, message }: Violation): void {
    if ([...this.problems.keys()].some((path) => isWithin(path, field))) return;
    const place = [...this.#shown].findLast((path) => isWithin(field, path)) ?? "";
    const rest = field.slice(place.length).replace(/^\./, "");
    if (!this.problems.has(place)) this.problems.set(place, rest ? `${rest}: ${message}` : message);
  }

  #entered(node: SchemaNode, draft: Draft, path: string, fixed: Fields): unknown {
    const { items = [], branch, value } = draft;
    if (node.kind === "object") return this.#group(node, draft, path, fixed);
    if (isBlank(node, draft)) return undefined;
    switch (node.kind) {
      case "list": {
        const values = items.map((item, at) => this.read(node.item, item, pathTo(path, at), {}));
        return node.isMap ? this.#map(values as (Fields | undefined)[], path) : values;
      }
      case "union":
        return node.branches[branch!] &&
          this.read(node.branches[branch!], items[branch!], path, fixed);
      case "upload":
        return this.#files(node, draft, path);
      case "boolean":
        return node.options.length ? value || undefined : value;
      // A condition may have taken away an option that was picked.
      case "choice":
        return offered(node, [value])[0];
      case "choices": {
        const picked = offered(node.item, value as unknown[]);
        return picked.length ? picked : undefined;
      }
      default:
        return value === undefined ? this.#typed(node, draft, path) : value;
    }
  }

  #files({ schema }: SchemaNode, { files = [] }: Draft, path: string): unknown {
    const stored = files.flatMap(({ reference }) => reference ?? []);
    if (files.some(({ hasFailed }) => hasFailed)) {
      this.problems.set(path, t("A file was not uploaded. Try it again, or remove it."));
    } else if (stored.length < files.length) this.problems.set(path, UPLOADING);
    return schema.type === "array" ? stored : stored.at(-1);
  }

  #typed(node: SchemaNode, { text = "", lineEnd = "\n" }: Draft, path: string): unknown {
    const parsed = parse(node, text.replaceAll("\n", lineEnd));
    if ("problem" in parsed) return void this.problems.set(path, parsed.problem);
    // Checked alone, so that a mistake inside one branch of a union is named exactly.
    const [violation] = node.kind === "json" ? [] : node.violations(parsed.value);
    if (violation) this.problems.set(path, violation.message);
    return parsed.value;
  }

  #group(node: SchemaNode, draft: Draft, path: string, fixed: Fields): unknown {
    const paths = Object.keys(fixed);
    if (!draft.fields && !paths.length) return undefined;
    const active = activeFields(node, draft, fixed);
    let fields = this.fields(active, draft, path, fixed);
    if (node.isOpen) {
      const undeclared = paths.filter((path) => !active.some(({ key }) => isWithin(path, key)));
      fields = withFixed(fields, Object.fromEntries(undeclared.map((path) => [path, fixed[path]])));
    }
    if (node.isTuple) return Object.values(fields);
    const isSent = Object.keys(fields).length || folds(node) || node.required || draft.blank;
    return isSent ? fields : undefined;
  }

  #map(entries: (Fields | undefined)[], path: string): Fields {
    const map = new Map<unknown, unknown>();
    entries.forEach(({ name, value } = {}, at) => {
      if (name === undefined) return;
      if (map.has(name)) {
        this.problems.set(`${pathTo(path, at)}.name`, t("This name is used twice."));
      }
      map.set(name, value);
    });
    return Object.fromEntries(map);
  }

  #addFixed(value: unknown, fixed: Fields, path: string): unknown {
    if (value !== undefined && !isObject(value)) this.problems.set(path, t("Enter a JSON object."));
    const whole = withFixed(value, fixed);
    const taken = Object.keys(isObject(value) ? value : {})
      .find((key) => Object.hasOwn(fixed, key) && !same(whole[key], (value as Fields)[key]));
    if (taken) {
      this.problems.set(
        path,
        t('Leave out "{name}", which is filled in for you.', { name: taken }),
      );
    }
    return whole;
  }
}

function offered({ options }: SchemaNode, values: unknown[]): unknown[] {
  return values.filter((value) => options.some((option) => same(option.value, value)));
}

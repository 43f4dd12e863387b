// Turns a form's draft into exact JSON, or into a message for each field at fault.

import { type Schema, validate, type Violation } from "@ggui-ai/wire";
import { blankOf, emptyValue, isBlank } from "./blanks.ts";
import { type Draft, fieldDraft, folds } from "./draft.ts";
import { fixedInside, withFixed } from "./fixed.ts";
import { type Fields, isObject, pathTo, same } from "./json.ts";
import type { Shape } from "./shape.ts";
import { parse } from "./typed.ts";

/** Messages by path. */
export type Problems = Map<string, string>;

export interface Reading {
  value: unknown;
  problems: Problems;
}

const REQUIRED = "This is required.";
/** Conditions that undo each other would never settle. */
const MAX_ROUNDS = 12;

/**
 * The answer that a draft stands for. `fixed` holds fields that the form does not ask for;
 * `refused` is what the server said about this same answer.
 */
export function readDraft(
  schema: Schema,
  shape: Shape,
  draft: Draft,
  fixed: Fields = {},
  refused: Violation[] = [],
): Reading {
  const reader = new Reader();
  const value = reader.read(shape, draft, "", fixed) ?? null;
  for (const violation of [...validate(schema, value), ...refused]) reader.blame(violation);
  return { value, problems: reader.problems };
}

/**
 * The fields of a group as it is now filled in. The form draws these and the answer holds these,
 * so a field that a condition has taken away is not sent.
 */
export function activeFields(group: Shape, draft: Draft, fixed: Fields = {}): Shape[] {
  let active = group.when();
  for (let round = 0; group.isConditional && round < MAX_ROUNDS; round++) {
    const next = group.when(new Reader().fields(active.fields, draft, "", fixed));
    if (next === active) break;
    active = next;
  }
  // An open object keeps the further keys that it was given, and asks for those that it needs.
  const { required = [] } = active.schema;
  const keys = group.isOpen ? new Set([...required, ...Object.keys(draft.fields ?? {})]) : [];
  const further = [...keys].filter((key) => !group.declares(key));
  const field = (key: string) =>
    Object.assign(group.field(key), { required: group.isTuple || required.includes(key) });
  return [...active.fields, ...further.map(field)];
}

/** A `readOnly` field stays open if the form could not be sent with what it holds. */
export function isLocked(shape: Shape, draft: Draft): boolean {
  if (!shape.isReadOnly || draft.unlocked) return false;
  const reader = new Reader();
  const value = reader.read(shape, draft, "", {});
  const isNothing = value === undefined || value === null;
  return !reader.problems.size && (isNothing || !shape.violations(value).length);
}

export function isWithin(inner: string, outer: string): boolean {
  return !outer || inner === outer || inner.startsWith(`${outer}.`) ||
    inner.startsWith(`${outer}[`);
}

class Reader {
  problems: Problems = new Map();
  #shown = new Set<string>();

  /** `undefined` means that the field is left out. */
  read(shape: Shape, draft: Draft, path: string, fixed: Fields): unknown {
    if (shape.kind === "const") return shape.options[0].value;
    this.#shown.add(path);
    const value = this.#entered(shape, draft, path, fixed);
    if (this.problems.has(path)) return value;
    const isFree = shape.kind === "json" || shape.isMap;
    if (isFree && Object.keys(fixed).length) return this.#addFixed(value, fixed, path);
    if (value !== undefined) return value;

    const blank = blankOf(shape, draft);
    if (blank === "omitted") return undefined;
    if (blank) return blank === "null" ? null : emptyValue(shape);
    if (shape.kind === "boolean" && !shape.options.length) return false;
    this.problems.set(path, REQUIRED);
  }

  fields(fields: Shape[], draft: Draft, path: string, fixed: Fields): Fields {
    const entries = fields.map((field) => {
      const { key } = field;
      if (Object.hasOwn(fixed, key)) return [key, fixed[key]];
      const inner = fixedInside(fixed, key);
      return [key, this.read(field, fieldDraft(draft, field), pathTo(path, key), inner)];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** Files a violation under the nearest field on screen, unless a plainer message covers it. */
  blame({ field, message }: Violation): void {
    if ([...this.problems.keys()].some((path) => isWithin(path, field))) return;
    const place = [...this.#shown].findLast((path) => isWithin(field, path)) ?? "";
    const rest = field.slice(place.length).replace(/^\./, "");
    if (!this.problems.has(place)) this.problems.set(place, rest ? `${rest}: ${message}` : message);
  }

  #entered(shape: Shape, draft: Draft, path: string, fixed: Fields): unknown {
    const { items = [], branch, value } = draft;
    if (shape.kind === "object") return this.#group(shape, draft, path, fixed);
    if (isBlank(shape, draft)) return undefined;
    switch (shape.kind) {
      case "list": {
        const values = items.map((item, at) => this.read(shape.item, item, pathTo(path, at), {}));
        return shape.isMap ? this.#map(values as (Fields | undefined)[], path) : values;
      }
      case "union":
        return shape.branches[branch!] &&
          this.read(shape.branches[branch!], items[branch!], path, fixed);
      case "boolean":
        return shape.options.length ? value || undefined : value;
      // A condition may have taken away an option that was picked.
      case "choice":
        return offered(shape, [value])[0];
      case "choices": {
        const picked = offered(shape.item, value as unknown[]);
        return picked.length ? picked : undefined;
      }
      default:
        return value === undefined ? this.#typed(shape, draft, path) : value;
    }
  }

  #typed(shape: Shape, { text = "", lineEnd = "\n" }: Draft, path: string): unknown {
    const parsed = parse(shape, text.replaceAll("\n", lineEnd));
    if ("problem" in parsed) return void this.problems.set(path, parsed.problem);
    // Checked alone, so that a mistake inside one branch of a union is named exactly.
    const [violation] = shape.kind === "json" ? [] : shape.violations(parsed.value);
    if (violation) this.problems.set(path, violation.message);
    return parsed.value;
  }

  #group(shape: Shape, draft: Draft, path: string, fixed: Fields): unknown {
    const paths = Object.keys(fixed);
    if (!draft.fields && !paths.length) return undefined;
    const active = activeFields(shape, draft, fixed);
    let fields = this.fields(active, draft, path, fixed);
    if (shape.isOpen) {
      const undeclared = paths.filter((path) => !active.some(({ key }) => isWithin(path, key)));
      fields = withFixed(fields, Object.fromEntries(undeclared.map((path) => [path, fixed[path]])));
    }
    if (shape.isTuple) return Object.values(fields);
    const isSent = Object.keys(fields).length || folds(shape) || shape.required || draft.blank;
    return isSent ? fields : undefined;
  }

  #map(entries: (Fields | undefined)[], path: string): Fields {
    const map = new Map<unknown, unknown>();
    entries.forEach(({ name, value } = {}, at) => {
      if (name === undefined) return;
      if (map.has(name)) this.problems.set(`${pathTo(path, at)}.name`, "This name is used twice.");
      map.set(name, value);
    });
    return Object.fromEntries(map);
  }

  #addFixed(value: unknown, fixed: Fields, path: string): unknown {
    if (value !== undefined && !isObject(value)) this.problems.set(path, "Enter a JSON object.");
    const whole = withFixed(value, fixed);
    const taken = Object.keys(isObject(value) ? value : {})
      .find((key) => Object.hasOwn(fixed, key) && !same(whole[key], (value as Fields)[key]));
    if (taken) this.problems.set(path, `Leave out "${taken}", which is filled in for you.`);
    return whole;
  }
}

function offered({ options }: Shape, values: unknown[]): unknown[] {
  return values.filter((value) => options.some((option) => same(option.value, value)));
}

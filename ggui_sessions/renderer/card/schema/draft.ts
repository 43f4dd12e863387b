// A form's unfinished answer: how it starts, and how it becomes exact JSON or a list of problems.

import { type Schema, validate, type Violation } from "@ggui-ai/wire";
import { type Fields, isObject, own, pathTo, same } from "./json.ts";
import type { Shape } from "./shape.ts";
import { parse, textOf } from "./typed.ts";

/**
 * Plain data, which works in any form for the same schema.
 * `{}` is a field that nobody has filled in, or a group that is still folded.
 */
export interface Draft {
  /** What was chosen, or the value that `text` stands for until it is edited. */
  value?: unknown;
  text?: string;
  fields?: Record<string, Draft>;
  /** A list's entries, or what was entered under each branch of a union. */
  items?: Draft[];
  branch?: number;
  /** Tells a list's entries apart while others are added and removed. */
  id?: number;
  /** Marks a whole form that was submitted, and has not been edited since. */
  sent?: boolean;
}

/** Messages by path. */
export type Problems = Map<string, string>;

const REQUIRED = "This is required.";

/** Whether a group waits behind an "Add" button. */
export function folds(shape: Shape): boolean {
  if (shape.kind !== "object") return false;
  const demands = shape.isTuple || !!shape.schema.required?.length;
  return shape.recursive || shape.nullable || !shape.required && demands;
}

export function startDraft(shape: Shape, value?: unknown): Draft {
  // The default of something that contains itself would unfold for ever.
  if (value === undefined && !shape.recursive) value = shape.schema.default;
  if (shape.kind === "choice") {
    const unset = value === null && shape.nullable && !shape.required;
    return !unset && shape.options.some((option) => same(option.value, value)) ? { value } : {};
  }
  const given = value ?? undefined;
  switch (shape.kind) {
    case "object":
      return given === undefined && folds(shape) ? {} : openDraft(shape, given);
    case "list": {
      const least = shape.required && !shape.item.recursive ? shape.schema.minItems ?? 0 : 0;
      const held = shape.isMap && isObject(given)
        ? Object.entries(given).map(([name, value]) => ({ name, value }))
        : given;
      const items = Array.isArray(held) ? held : Array.from({ length: Math.min(least, 20) });
      return { items: items.map((item, id) => ({ ...openDraft(shape.item, item), id })) };
    }
    case "union": {
      if (given === undefined) return {};
      const branch = shape.branches.findIndex((one) => fits(one, given));
      return branch < 0 ? {} : chooseBranch(shape, {}, branch, given);
    }
    default: {
      if (given === undefined) return {};
      // Pydantic writes a default with no offset for a format that demands one.
      const unzoned = /^(date-)?time$/.test(shape.schema.format ?? "") &&
        !/(Z|[+-]\d\d(:?\d\d)?)$/i.test(String(value));
      return { value: unzoned ? undefined : value, text: textOf(shape, value) };
    }
  }
}

/** As `startDraft`, but never folded. */
export function openDraft(shape: Shape, value: unknown = shape.schema.default): Draft {
  if (shape.kind !== "object") return startDraft(shape, value);
  const given = isObject(value) || Array.isArray(value) ? value as Fields : {};
  const fields = shape.fields.map((field) => [field.key, startDraft(field, own(given, field.key))]);
  return { fields: Object.fromEntries(fields) };
}

export function newItem(list: Shape, others: Draft[]): Draft {
  return { ...openDraft(list.item), id: Math.max(-1, ...others.map(({ id }) => id!)) + 1 };
}

export function chooseBranch(union: Shape, draft: Draft, branch?: number, value?: unknown): Draft {
  const items = [...draft.items ?? []];
  if (branch !== undefined) items[branch] ??= openDraft(union.branches[branch], value);
  return { branch, items };
}

function fits(branch: Shape, value: unknown): boolean {
  if (!isObject(value)) return validate(branch.schema, value).length === 0;
  return branch.kind === "json" || branch.isMap ||
    Object.keys(value).every((key) => own(branch.schema.properties, key)) &&
      branch.fields.every((field) =>
        field.kind !== "const" || same(field.options[0].value, value[field.key])
      );
}

export interface Reading {
  value: unknown;
  problems: Problems;
}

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
  const reader = new Reader(fixed);
  const value = reader.read(shape, draft, "") ?? null;
  for (const violation of [...validate(schema, value), ...refused]) reader.blame(violation);
  return { value, problems: reader.problems };
}

class Reader {
  problems: Problems = new Map();
  #shown = new Set<string>();

  constructor(private fixed: Fields) {}

  /** `undefined` means that the field is left out. */
  read(shape: Shape, draft: Draft, path: string): unknown {
    if (shape.kind === "const") return shape.options[0].value;
    this.#shown.add(path);
    const value = this.#entered(shape, draft, path);
    if (value !== undefined || this.problems.has(path)) return value;

    const { kind, required, schema } = shape;
    // Leaving out a field whose default was cleared would bring that default back.
    if (!required && (schema.default ?? null) === null) return undefined;
    if (shape.nullable) return null;
    if (kind === "boolean" && !shape.options.length) return false;
    if (kind === "list" || kind === "choices") return shape.isMap ? {} : [];
    if (kind === "object" && draft.fields || kind === "json" && schema.type === "object") return {};
    const mayBeEmpty = !required || schema.default === "";
    if ((kind === "text" || kind === "prose") && mayBeEmpty || schema.minLength === 0) return "";
    this.problems.set(path, REQUIRED);
  }

  /** Files a violation under the nearest field on screen, unless a plainer message covers it. */
  blame({ field, message }: Violation): void {
    const within = (inner: string, outer: string) =>
      !outer || inner === outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);
    if ([...this.problems.keys()].some((path) => within(path, field))) return;
    const place = [...this.#shown].findLast((path) => within(field, path)) ?? "";
    const rest = field.slice(place.length).replace(/^\./, "");
    if (!this.problems.has(place)) this.problems.set(place, rest ? `${rest}: ${message}` : message);
  }

  #entered(shape: Shape, draft: Draft, path: string): unknown {
    const { items = [], branch, text, value } = draft;
    switch (shape.kind) {
      case "object": {
        const fields = draft.fields && this.#fields(shape, draft.fields, path);
        return fields && shape.isTuple ? Object.values(fields) : fields;
      }
      case "list": {
        const values = items.map((item, at) => this.read(shape.item, item, pathTo(path, at)));
        if (!values.length) return undefined;
        return shape.isMap ? this.#map(values as (Fields | undefined)[], path) : values;
      }
      case "union":
        return branch === undefined
          ? undefined
          : this.read(shape.branches[branch], items[branch], path);
      case "boolean":
        return shape.options.length ? value || undefined : value;
      case "choices":
        return (value as unknown[])?.length ? value : undefined;
    }
    if (value !== undefined) return value === "" && shape.kind !== "choice" ? undefined : value;
    if (!text?.trim()) return undefined;
    const parsed = parse(shape, text);
    if ("problem" in parsed) return void this.problems.set(path, parsed.problem);
    // Checked alone, so that a mistake inside one branch of a union is named exactly.
    const [violation] = shape.kind === "json" ? [] : validate(shape.schema, parsed.value);
    if (violation) this.problems.set(path, violation.message);
    return parsed.value;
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

  #fields(shape: Shape, drafts: Record<string, Draft>, path: string): Fields | undefined {
    const entries = shape.fields.map((field) => {
      const { key } = field;
      if (!path && Object.hasOwn(this.fixed, key)) return [key, this.fixed[key]];
      return [key, this.read(field, own(drafts, key) ?? {}, pathTo(path, key))];
    }).filter(([, value]) => value !== undefined);
    return entries.length || folds(shape) ? Object.fromEntries(entries) : undefined;
  }
}

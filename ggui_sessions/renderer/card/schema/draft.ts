// A draft is what a person has entered in a form so far. This defines it, and builds the first
// draft from given values or from the schema's defaults.

import { isFileReference, type Picked } from "../../files/channel.ts";
import { type Blank, blankAfter } from "./blanks.ts";
import { type Fields, isObject, own, same } from "./json.ts";
import { numeralOf } from "./numbers.ts";
import type { SchemaNode } from "./schema-node.ts";
import { OFFSET, parse, textOf } from "./typed.ts";

/**
 * Plain data, which works in any form for the same schema.
 * `{}` is a field that nobody has filled in, or a group that is still folded.
 */
export interface Draft extends KeptAcrossEdits {
  /** What was chosen, or the value that `text` stands for until it is edited. */
  value?: unknown;
  text?: string;
  /** The fields that were given a value, or edited. The others show their defaults. */
  fields?: Record<string, Draft>;
  /** A list's entries, or what was entered under each branch of a union. */
  items?: Draft[];
  branch?: number;
  files?: Picked[];
  /** In an order with fewer places than options, the others as the person has arranged them. */
  unplaced?: string[];
  /** How many of an order's places are sent, if the person has left some out. */
  filled?: number;
  /** Marks a `blank` that the person picked. */
  chosen?: boolean;
  /** Marks a whole form that was submitted, and has not been edited since. */
  sent?: boolean;
  /** The step that a whole form has reached. */
  step?: number;
}

/** What a draft keeps through its edits. */
interface KeptAcrossEdits {
  /** Tells a list's entries apart while others are added and removed. */
  id?: number;
  touched?: boolean;
  /** What it stands for while there is nothing in it. */
  blank?: Blank;
  /** How the lines of a given text end. Browsers turn every line end into `\n`. */
  lineEnd?: string;
  /** Marks a `readOnly` field that the person had to fill in, because it was given no value. */
  unlocked?: boolean;
  /** Marks a value that its group was given and does not declare. */
  isFurther?: boolean;
}

/** Whether a group waits behind an "Add" button. */
export function folds(node: SchemaNode): boolean {
  if (node.kind !== "object") return false;
  const demands = node.isTuple || !!node.schema.required?.length;
  return node.recursive || node.nullable || !node.required && demands;
}

/** The draft of a field that starts from the value, or else from its default. */
export function startDraft(node: SchemaNode, given?: unknown): Draft {
  const { default: preset } = node.schema;
  // The default of something that contains itself would unfold for ever, and Pydantic writes a
  // default of null for a field that may be left out.
  const usesDefault = !node.recursive && (preset !== null || node.required);
  const value = given === undefined && usesDefault ? preset : given;
  const draft = holding(node, value);
  const isAllowed = value !== undefined && (value !== null || node.nullable);
  return isAllowed ? { ...draft, blank: blankAfter(node, value) } : draft;
}

/** As `startDraft`, but never folded. */
export function openDraft(node: SchemaNode, value?: unknown): Draft {
  if (node.kind !== "object") return startDraft(node, value);
  const given = value ?? node.schema.default;
  const values = (isObject(given) || Array.isArray(given) ? given : {}) as Fields;
  const asked = node.when(values);
  const fields = Object.entries(values).map(([key, value]) => {
    const field = asked.fields.find((field) => field.key === key) ?? node.field(key);
    const isFurther = !node.declares(key) || undefined;
    return [field.draftKey, { ...startDraft(field, value), isFurther }];
  });
  const isShort = node.isOrdered && fields.length < node.fields.length;
  return { fields: Object.fromEntries(fields), ...isShort && { filled: fields.length } };
}

export function fieldDraft(group: Draft, field: SchemaNode): Draft {
  return own(group.fields, field.draftKey) ?? startDraft(field);
}

/** The draft after an edit that gave `next`. */
export function edited(node: SchemaNode, draft: Draft, next: Draft): Draft {
  const { id, blank, lineEnd, isFurther } = draft;
  return { id, blank, lineEnd, isFurther, ...next, touched: true, unlocked: node.isReadOnly };
}

export function newItem(list: SchemaNode, others: Draft[]): Draft {
  return { ...openDraft(list.item), id: Math.max(-1, ...others.map(({ id }) => id!)) + 1 };
}

export function chooseBranch(
  union: SchemaNode,
  draft: Draft,
  branch?: number,
  value?: unknown,
): Draft {
  const items = [...draft.items ?? []];
  if (branch !== undefined) items[branch] ??= openDraft(union.branches[branch], value);
  return { branch, items };
}

function holding(node: SchemaNode, value: unknown): Draft {
  const offers = (options: SchemaNode["options"], one: unknown) =>
    options.some((option) => same(option.value, one));
  if (node.kind === "choice") return offers(node.options, value) ? { value } : {};
  if (node.kind === "json" && value === null && !node.nullable) return { value, text: "null" };
  const given = value ?? undefined;
  switch (node.kind) {
    case "object":
      return given === undefined && folds(node) ? {} : openDraft(node, given);
    case "list":
      return { items: startItems(node, given).map((item, id) => ({ ...item, id })) };
    case "choices":
      return Array.isArray(given)
        ? { value: given.filter((one) => offers(node.item.options, one)) }
        : {};
    case "union": {
      const branch = given === undefined ? -1 : branchOf(node, given);
      return branch < 0 ? {} : chooseBranch(node, {}, branch, given);
    }
    case "upload": {
      const stored = [given].flat().filter(isFileReference);
      return { files: stored.map((reference, at) => ({ key: `${at}`, reference })) };
    }
    case "boolean":
      return typeof given === "boolean" ? { value } : {};
    default:
      return given === undefined ? {} : holdingText(node, given);
  }
}

function startItems(list: SchemaNode, given: unknown): Draft[] {
  const held = list.isMap && isObject(given)
    ? Object.entries(given).map(([name, value]) => ({ name, value }))
    : given;
  if (Array.isArray(held)) return held.map((item) => startDraft(list.item, item));
  // An entry that lies on a row begins when something is entered there.
  const startsBlank = list.required && !list.item.recursive && !list.schema["x-rows"] &&
    !list.checkboxes.length;
  const least = startsBlank ? list.schema.minItems ?? 0 : 0;
  return Array.from({ length: Math.min(least, 20) }, () => openDraft(list.item));
}

function holdingText(node: SchemaNode, value: unknown): Draft {
  if (value === "" && node.kind !== "json" && numeralOf(node) !== "number or text") return {};
  const text = textOf(node, value);
  // Pydantic writes a default with no offset for a format that demands one.
  if (/^(date-)?time$/.test(node.schema.format ?? "") && !OFFSET.test(String(value))) {
    const parsed = parse(node, String(value).replace(" ", "T"));
    return "value" in parsed ? { text, value: parsed.value } : { text };
  }
  if (node.kind === "json" || !/[\r\n]/.test(text)) return { value, text };
  const lineEnd = /(^|[^\r])\n/.test(text) ? "\n" : /\r\n?/.exec(text)![0];
  return { value, text: text.replace(/\r\n?/g, "\n"), lineEnd };
}

/** The branch of a union that a value belongs to, or -1. */
export function branchOf({ branches }: SchemaNode, value: unknown): number {
  const accepts = (branch: SchemaNode) => branch.violations(value).length === 0;
  if (!isObject(value)) return branches.findIndex(accepts);
  // The server closes objects, so a branch must know every key. A value that still needs
  // correcting goes to the branch that its tag names.
  const knowsKeys = (branch: SchemaNode) =>
    branch.kind === "upload"
      ? isFileReference(value)
      : branch.kind === "json" || branch.isMap || branch.kind === "object" &&
          Object.keys(value).every((key) => branch.isOpen || branch.declares(key)) &&
          branch.fields.every(({ kind, key, options }) =>
            kind !== "const" || !Object.hasOwn(value, key) || same(options[0].value, value[key])
          );
  const exact = branches.findIndex((branch) => knowsKeys(branch) && accepts(branch));
  return exact < 0 ? branches.findIndex(knowsKeys) : exact;
}

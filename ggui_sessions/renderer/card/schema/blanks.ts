// Decides what a blank form field sends: an empty value, null, or nothing at all.

import type { Draft } from "./draft.ts";
import type { SchemaNode } from "./schema-node.ts";
import { keepsSpaces } from "./typed.ts";

/** `empty` is `""`, `[]` or `{}`, as the field's kind has it. */
export type Blank = "empty" | "null" | "omitted";

export function isBlank(node: SchemaNode, draft: Draft): boolean {
  switch (node.kind) {
    case "object":
      return !draft.fields;
    case "list":
      return !draft.items?.length;
    case "upload":
      return !draft.files?.length;
    case "choices":
      return !(draft.value as unknown[] | undefined)?.length;
    case "union":
      return draft.branch === undefined;
    case "choice":
    case "boolean":
    case "scale":
      return draft.value === undefined;
    default:
      return draft.value === undefined && !(keepsSpaces(node) ? draft.text : draft.text?.trim());
  }
}

/** The field's empty value, or `undefined` if it has none or its schema refuses it. */
export function emptyValue(node: SchemaNode): unknown {
  const { kind, schema } = node;
  // The validator is lenient about formats, and Zod's "or an empty text" keeps its format.
  if (schema.minLength === 0) return "";
  if (kind === "text" || kind === "prose") {
    // Whoever passes over the suggestions means to type something else.
    const mayBeEmpty = keepsSpaces(node) && (!node.suggestions.length || !node.required);
    return mayBeEmpty && !node.violations("").length ? "" : undefined;
  }
  if (kind === "list" || kind === "choices") return node.isMap ? {} : [];
  if (kind === "upload") return schema.type === "array" ? [] : undefined;
  if (kind === "json") {
    return schema.type === "array" ? [] : schema.type === "object" ? {} : undefined;
  }
}

/** What the field sends while it is blank, or `undefined` if it must be filled in. */
export function blankOf(node: SchemaNode, draft: Draft): Blank | undefined {
  const { required, nullable, schema } = node;
  const canBeEmpty = emptyValue(node) !== undefined;
  if (draft.blank === "empty" && canBeEmpty || draft.blank === "null" && nullable) {
    return draft.blank;
  }
  if (canBeOmitted(node)) return "omitted";
  if (nullable) return "null";
  const isText = node.kind === "text" || node.kind === "prose";
  const skipped = isText && required && !draft.touched && schema.minLength !== 0 &&
    schema.default !== "";
  return canBeEmpty && !skipped ? "empty" : undefined;
}

/** Leaving out a field whose default was cleared would bring that default back. */
export function canBeOmitted({ required, schema }: SchemaNode): boolean {
  return !required && (schema.default ?? "") === "";
}

/** What a field that starts with this value stands for once it is emptied. */
export function blankAfter(node: SchemaNode, value: unknown): Blank {
  const isEmpty = value === "" || typeof value === "object" && value && !Object.keys(value).length;
  return value === null || node.nullable && !isEmpty ? "null" : "empty";
}

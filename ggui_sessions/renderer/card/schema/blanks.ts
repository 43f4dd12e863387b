// What a field with nothing in it stands for, and what else the person may make it stand for.

import type { Draft } from "./draft.ts";
import type { Shape } from "./shape.ts";
import { keepsSpaces } from "./typed.ts";

/** `empty` is `""`, `[]` or `{}`, as the field's kind has it. */
export type Blank = "empty" | "null" | "omitted";

export function isBlank(shape: Shape, draft: Draft): boolean {
  switch (shape.kind) {
    case "object":
      return !draft.fields;
    case "list":
      return !draft.items?.length;
    case "choices":
      return !(draft.value as unknown[] | undefined)?.length;
    case "union":
      return draft.branch === undefined;
    case "choice":
    case "boolean":
    case "scale":
      return draft.value === undefined;
    default:
      return draft.value === undefined && !(keepsSpaces(shape) ? draft.text : draft.text?.trim());
  }
}

/** Nothing, if the kind of field has no empty value or its schema refuses that. */
export function emptyValue(shape: Shape): unknown {
  const { kind, schema } = shape;
  // The validator is lenient about formats, and Zod's "or an empty text" keeps its format.
  if (schema.minLength === 0) return "";
  if (kind === "text" || kind === "prose") {
    return keepsSpaces(shape) && !shape.violations("").length ? "" : undefined;
  }
  if (kind === "list" || kind === "choices") return shape.isMap ? {} : [];
  if (kind === "json") {
    return schema.type === "array" ? [] : schema.type === "object" ? {} : undefined;
  }
}

/** Nothing, if the field must be filled in. */
export function blankOf(shape: Shape, draft: Draft): Blank | undefined {
  const { required, nullable, schema } = shape;
  const canBeEmpty = emptyValue(shape) !== undefined;
  if (draft.blank === "empty" && canBeEmpty || draft.blank === "null" && nullable) {
    return draft.blank;
  }
  if (canBeOmitted(shape)) return "omitted";
  if (nullable) return "null";
  const isText = shape.kind === "text" || shape.kind === "prose";
  const skipped = isText && required && !draft.touched && schema.minLength !== 0 &&
    schema.default !== "";
  return canBeEmpty && !skipped ? "empty" : undefined;
}

/** Leaving out a field whose default was cleared would bring that default back. */
export function canBeOmitted({ required, schema }: Shape): boolean {
  return !required && (schema.default ?? "") === "";
}

/** What a field that starts with this value stands for once it is emptied. */
export function blankAfter(shape: Shape, value: unknown): Blank {
  const isEmpty = value === "" || typeof value === "object" && value && !Object.keys(value).length;
  return value === null || shape.nullable && !isEmpty ? "null" : "empty";
}

// Reads the options of a schema's `enum` or `const`, and gives each a distinct label.

import type { Schema } from "@ggui-ai/wire";
import { jsonText } from "../../wire/json.ts";
import { optionLabel, plainWords } from "./words.ts";

export interface Option {
  value: unknown;
  label: string;
  color?: unknown;
}

export function listedOptions(schema: Schema): Option[] | undefined {
  if (schema.type === "null") return [{ value: null, label: optionLabel(null) }];
  if ("const" in schema) return [{ value: schema.const, label: optionLabel(schema.const) }];
  return schema.enum?.map((value, at) => {
    const nameIn = (keyword: string) => {
      const names = schema[keyword];
      const fits = Array.isArray(names) && names.length === schema.enum!.length;
      return fits && typeof names[at] === "string" ? names[at].trim() : "";
    };
    // The last two hold the names of constants in code, such as `IN_PROGRESS`.
    const constant = nameIn("x-enumNames") || nameIn("x-enum-varnames");
    const words = /^\w{4,}$/.test(constant) ? plainWords(constant) : constant;
    return { value, label: nameIn("enumNames") || words || optionLabel(value) };
  });
}

/** `1` and `"1"` must not look alike. */
export function distinct(options: Option[]): Option[] {
  const uses = new Map<string, number>();
  for (const { label } of options) uses.set(label, (uses.get(label) ?? 0) + 1);
  return options.map((option) => {
    const { value, label } = option;
    if (uses.get(label) === 1) return option;
    return {
      ...option,
      label: label === optionLabel(value) ? jsonText(value) : `${label} (${value})`,
    };
  });
}

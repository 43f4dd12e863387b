// An answer in words, exactly as it will be sent. Nothing in it is rounded, cut or read as Markdown.

import type { ReactNode } from "react";
import { branchOf } from "../schema/draft.ts";
import { fixedInside } from "../schema/fixed.ts";
import { type Fields, isObject, own, same } from "../schema/json.ts";
import type { Shape } from "../schema/shape.ts";
import { textOf } from "../schema/typed.ts";
import { optionLabel } from "../schema/words.ts";

interface AnswersProps {
  fields: Shape[];
  value: Fields;
  fixed?: Fields;
}

export function Answers({ fields, value, fixed = {} }: AnswersProps) {
  return (
    <dl className="card-answers">
      {fields.map((field) => (
        <div key={field.key}>
          <dt dir="auto">{field.label}</dt>
          <dd dir="auto">{answer(field, own(value, field.key), fixedInside(fixed, field.key))}</dd>
        </div>
      ))}
    </dl>
  );
}

function answer(shape: Shape, value: unknown, fixed: Fields = {}): ReactNode {
  if (value === undefined) return <i>Not given</i>;
  const option = [...shape.options, ...shape.suggestions].find((one) => same(one.value, value));
  if (option) return option.label;
  if (value === null) return <i>None</i>;
  if (value === "" || typeof value === "object" && !Object.keys(value).length) return <i>Empty</i>;
  if (shape.isMasked) return "••••••••";

  const branch = shape.kind === "union" ? shape.branches[branchOf(shape, value)] : undefined;
  if (branch) return <>{isObject(value) && branch.label}{answer(branch, value, fixed)}</>;
  if (shape.kind === "object" || shape.isMap) {
    const asked = shape.when(value as Fields);
    const fields = Object.keys(value).filter((key) => !Object.hasOwn(fixed, key))
      .map((key) => asked.field(key))
      .filter(({ kind, required, isTag }) => kind !== "const" || !required && !isTag);
    return <Answers fields={fields} value={value as Fields} fixed={fixed} />;
  }
  if (Array.isArray(value) && shape.kind !== "json") {
    return <ul>{value.map((item, at) => <li key={at}>{answer(shape.item, item)}</li>)}</ul>;
  }
  if (shape.kind === "file") return "A file";
  if (shape.kind === "boolean") return optionLabel(value);
  const text = textOf(shape, value);
  return /^date/.test(shape.kind) ? dateInWords(text) : text;
}

/** The text is a time on the person's own clock already, so no zone is applied to it. */
function dateInWords(text: string): string {
  const [day, time] = text.split("T");
  const timeStyle = !time ? undefined : time.length > 5 ? "medium" : "short";
  return new Date(`${day}T${time ?? "00:00"}Z`)
    .toLocaleString(undefined, { dateStyle: "medium", timeStyle, timeZone: "UTC" });
}

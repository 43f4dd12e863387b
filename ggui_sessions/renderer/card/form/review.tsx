// Shows a form's values as read-only text, exactly as sent: never rounded, cut or read as Markdown.

import type { ReactNode } from "react";
import { isFileReference } from "../../files/channel.ts";
import { locale, t } from "../../language/mod.ts";
import { branchOf } from "../schema/draft.ts";
import { fixedInside } from "../schema/fixed.ts";
import { type Fields, isObject, own, same } from "../schema/json.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import { textOf } from "../schema/typed.ts";
import { optionLabel } from "../schema/words.ts";
import "./review.css";

interface SentValuesProps {
  fields: SchemaNode[];
  value: Fields;
  fixed?: Fields;
}

export function SentValues({ fields, value, fixed = {} }: SentValuesProps) {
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

function answer(node: SchemaNode, value: unknown, fixed: Fields = {}): ReactNode {
  if (value === undefined) return <i>{t("Not given")}</i>;
  const option = [...node.options, ...node.suggestions].find((one) => same(one.value, value));
  if (option) return option.label;
  if (value === null) return <i>{t("None")}</i>;
  if (value === "" || typeof value === "object" && !Object.keys(value).length) {
    return <i>{t("Empty")}</i>;
  }
  if (node.isMasked) return "••••••••";
  if (isFileReference(value)) return value.name;

  const branch = node.kind === "union" ? node.branches[branchOf(node, value)] : undefined;
  if (branch) return <>{isObject(value) && branch.label}{answer(branch, value, fixed)}</>;
  if (node.kind === "object" || node.isMap) {
    const asked = node.when(value as Fields);
    const fields = Object.keys(value).filter((key) => !Object.hasOwn(fixed, key))
      .map((key) => asked.field(key))
      .filter(({ kind, required, isTag }) => kind !== "const" || !required && !isTag);
    return <SentValues fields={fields} value={value as Fields} fixed={fixed} />;
  }
  if (Array.isArray(value) && node.kind !== "json") {
    return <ul>{value.map((item, at) => <li key={at}>{answer(node.item, item)}</li>)}</ul>;
  }
  if (node.isDrawn && /^data:image\//.test(`${value}`)) {
    return <img className="card-drawing" src={`${value}`} alt={node.label} />;
  }
  if (node.kind === "file") return t("A file");
  if (node.kind === "boolean") return optionLabel(value);
  const text = textOf(node, value);
  return /^date/.test(node.kind) ? dateInWords(text) : text;
}

/** The text is a time on the person's own clock already, so no zone is applied to it. */
function dateInWords(text: string): string {
  const [day, time] = text.split("T");
  const timeStyle = !time ? undefined : time.length > 5 ? "medium" : "short";
  return new Date(`${day}T${time ?? "00:00"}Z`)
    .toLocaleString(locale(), { dateStyle: "medium", timeStyle, timeZone: "UTC" });
}

// The controls that take typing: text, long text, numbers, dates and raw JSON.

import { Input, TextArea } from "@ggui-ai/design";
import { t } from "../../language/mod.ts";
import { clockText } from "../../views/lazy/times.ts";
import { textOf, UNFINISHED } from "../schema/typed.ts";
import type { ControlProps } from "./field.tsx";
import { isSlider, SliderField } from "./slider.tsx";

export function TypedField({ node, draft, onChange, live, locked, ...labels }: ControlProps) {
  const { kind, schema } = node;
  const example = node.example === undefined || locked ? "" : textOf(node, node.example);
  const hint = schema["x-placeholder"] as string | undefined;
  const field = {
    ...labels,
    readOnly: locked,
    // A condition may have turned a choice into a typed field.
    value: draft.text ?? (draft.value === undefined ? "" : textOf(node, draft.value)),
    // The server gives a message box this hint. Any other is the agent's own text.
    placeholder: (hint === "Write a message…" ? t(hint) : hint) ||
      (example ? t("e.g. {value}", { value: example }) : undefined),
    onChange: (text: string) => onChange({ text }),
  };

  // A one-line box would drop the line breaks of a text that it was given.
  if (kind === "prose" || draft.lineEnd) {
    const className = node.isMasked ? "card-secret" : undefined;
    return (
      <TextArea {...field} className={className} rows={live || node.isAside ? 1 : 3} autoResize />
    );
  }
  if (kind === "json") {
    const helperText = labels.helperText ?? t("Write this as JSON.");
    return (
      <div className="card-json">
        <TextArea {...field} helperText={helperText} rows={3} autoResize spellcheck={false} />
      </div>
    );
  }
  // A picker could not show a given time such as "noon".
  if (kind === "text" || node.isClock && !/^(\d\d:\d\d(:\d\d)?|unfinished|)$/.test(field.value)) {
    const inputMode = ({ email: "email", uri: "url", url: "url" } as const)[schema.format as "url"];
    return <Input {...field} type={node.isMasked ? "password" : "text"} inputMode={inputMode} />;
  }
  if (kind === "duration") {
    return <Input {...field} placeholder={t("e.g. {value}", { value: example || "1 h 30 min" })} />;
  }
  if (isSlider(node, draft) && !locked) {
    return <SliderField {...{ node, draft, onChange, ...labels }} />;
  }
  if (kind === "number") {
    // Not `type="number"`, which drops a decimal comma without a word. Keypads lack a minus.
    const least = schema.minimum ?? schema.exclusiveMinimum as number ?? -1;
    return <Input {...field} inputMode={least >= 0 && !schema.anyOf ? "decimal" : undefined} />;
  }

  const unfinished = draft.text === UNFINISHED;
  // Filling in part of a date fires no input event.
  const notice = (event: Event) => {
    const { validity, value } = event.target as HTMLInputElement;
    if (validity.badInput !== unfinished) field.onChange(validity.badInput ? UNFINISHED : value);
  };
  const latest = { "date": "9999-12-31", "datetime-local": "9999-12-31T23:59" }[kind as "date"];
  const bound = (limit: unknown) => limit && kind === "date" ? String(limit) : undefined;
  const input = (
    <Input
      {...field}
      type={kind as "date"}
      value={unfinished ? "" : field.value}
      step={/\.\d+$/.test(field.value) ? 0.001 : /:\d\d:\d\d$/.test(field.value) ? 1 : undefined}
      min={bound(schema.formatMinimum)}
      max={bound(schema.formatMaximum) ?? latest}
      onKeyUp={notice}
      onBlur={notice}
    />
  );
  const now = kind === "date" ? t("Today") : t("Now");
  const part = [kind === "time" ? 11 : 0, kind === "date" ? 10 : 16];
  return (
    <div className="card-moment">
      {input}
      <button
        type="button"
        className="card-link"
        aria-description={labels.label}
        disabled={locked}
        onClick={() => field.onChange(clockText(new Date()).slice(...part))}
      >
        {now}
      </button>
    </div>
  );
}

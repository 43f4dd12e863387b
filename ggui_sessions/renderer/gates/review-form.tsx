// Draws the form that edits a tool call's arguments. It only holds text, which the server reads.

import { Input, Select, TextArea } from "@ggui-ai/design";
import type { Violation } from "@ggui-ai/wire";
import { own } from "../card/schema/json.ts";
import { t } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import { type CallDraft, doubtAbout, hasChanges } from "./review-drafts.ts";
import type { CallView, Control, Typed } from "./review-wire.ts";

const EXACT = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

interface EditFormProps {
  form: NonNullable<CallView["form"]>;
  draft: CallDraft;
  /** Their fields are paths within the arguments. */
  problems: Violation[];
  onChange(part: CallDraft): void;
}

/** The server's `message` is the rest of a sentence about `subject`. */
export function objection(subject: string, message: string): string {
  return t("{subject} {problem}.", { subject, problem: fromServer(message) });
}

export function EditForm({ form, draft, problems, onChange }: EditFormProps) {
  const { typed = {}, json } = draft;
  const controls = json === undefined ? form.controls : [];
  const controlOf = ({ field }: Violation) =>
    controls.find(({ path }) => field === path) ??
      controls.find(({ path }) => field.startsWith(`${path}.`) || field.startsWith(`${path}[`));
  const errorAt = (control?: Control) =>
    problems.filter((problem) => controlOf(problem) === control)
      .map(({ field, message }) =>
        objection(
          !field ? t("The arguments") : field === control?.path ? t("This") : field,
          message,
        )
      ).join(" ") || undefined;
  const type = ({ name, text }: Control, entry: Typed) => {
    const others = Object.entries(typed).filter(([other]) => other !== name);
    onChange({ typed: Object.fromEntries(entry === text ? others : [...others, [name, entry]]) });
  };

  return (
    <div className="review-form">
      {controls.map((control) => (
        <EditField
          key={control.name}
          control={control}
          entry={own(typed, control.name)}
          error={doubtAbout(control, draft) ?? errorAt(control)}
          onChange={(entry) => type(control, entry)}
        />
      ))}
      {json !== undefined && (
        <TextArea
          {...EXACT}
          className="review-typed-code"
          label={t("Arguments as JSON")}
          dir="ltr"
          value={json}
          error={errorAt()}
          autoResize
          onChange={(json) => onChange({ json })}
        />
      )}
      {json === undefined && errorAt() && <p className="ggui-error" role="alert">{errorAt()}</p>}
      <button
        type="button"
        className="card-link"
        onClick={() => onChange({ typed: {}, json: json === undefined ? form.json : undefined })}
      >
        {hasChanges(form, draft)
          ? json === undefined ? t("Use JSON and start again") : t("Use the form and start again")
          : json === undefined
          ? t("Use JSON")
          : t("Use the form")}
      </button>
    </div>
  );
}

interface EditFieldProps {
  control: Control;
  entry?: Typed;
  error?: string;
  onChange(entry: Typed): void;
}

function EditField({ control, entry, error, onChange }: EditFieldProps) {
  const isChanged = entry !== undefined;
  const field = {
    label: control.name,
    helperText: control.help?.replace(/(One on each line|Written as JSON)\.$/, (ours) => t(ours)),
    value: isChanged ? entry || "" : control.text,
    placeholder: entry === null
      ? "null"
      : entry === false
      ? t("Left out")
      : fromServer(control.placeholder ?? "") || undefined,
    error,
    onChange,
  };
  const emptied = isChanged && !field.value && typeof entry === "string" ? t("Empty") : undefined;
  const typing = { ...field, ...EXACT, placeholder: emptied ?? field.placeholder };
  const link = (label: string, next: Typed) => (
    <button
      type="button"
      className="card-link"
      aria-label={`${label}: ${control.name}`}
      onClick={({ currentTarget }) => {
        currentTarget.closest(".review-control")!.querySelector<HTMLElement>(".ggui-input")!
          .focus();
        onChange(next);
      }}
    >
      {label}
    </button>
  );
  return (
    <div className="review-control" data-changed={isChanged ? "" : undefined}>
      {control.as === "choice"
        ? (
          <Select
            {...field}
            options={control.options!.map((value) => ({ value, label: value }))}
            onChange={(value) => onChange(value || control.text)}
          />
        )
        : control.as === "line"
        ? <Input {...typing} />
        : control.as === "code"
        ? <TextArea {...typing} className="review-typed-code" dir="ltr" rows={2} autoResize />
        : <TextArea {...typing} rows={2} autoResize />}
      <div className="review-links">
        {isChanged && link(t("Undo"), control.text)}
        {control.blanks.map(({ label, typed }) => typed !== entry && link(t(label), typed))}
      </div>
    </div>
  );
}

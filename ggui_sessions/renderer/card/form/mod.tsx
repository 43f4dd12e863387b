// Draws a form from a JSON Schema, validates it, and hands on its value. Actions and gates use it.

import { type Schema, type Violation } from "@ggui-ai/wire";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Wanted } from "../../files/channel.ts";
import { t } from "../../language/mod.ts";
import type * as stepped from "../../views/form-steps/main.tsx";
import { useScript } from "../../views/lazy/scripts.ts";
import { jsonText } from "../../wire/json.ts";
import { type Draft, openDraft } from "../schema/draft.ts";
import { type Fields, isObject } from "../schema/json.ts";
import { readDraft, UPLOADING } from "../schema/reading.ts";
import { SchemaNode } from "../schema/schema-node.ts";
import { Field, Notes } from "./field.tsx";
import { FieldGrid } from "./groups.tsx";
import { partsOfCard, planSteps, type Step, StepButtons, stepOfProblem } from "./steps.tsx";
import { Uploading } from "./upload.tsx";
import "./form.css";

/** A second Enter this soon would send the form that the first has just emptied. */
const BOUNCE_MS = 600;

/** What Safari reports for the Enter that ends an IME composition, with `isComposing` false. */
export const IME_KEY_CODE = 229;

export type { Draft, Step };

export interface SchemaFormProps {
  schema: Schema;
  /** Labels a schema that is a single value. */
  name?: string;
  initial?: unknown;
  /** The action or the gate for which its files are uploaded. */
  asker?: Wanted;
  /** Fields that are sent without being asked for. A nested one is named as `payload.id`. */
  fixed?: Fields;
  /** Asks for an object's fields one step at a time, and ends with a review. */
  steps?: Step[];
  /** The receiver's objections to the last answer. They show until it is edited. */
  refused?: Violation[];
  /** When this changes, the form starts afresh, unless it was edited after its last answer. */
  resetOn?: unknown;
  /** What the person has edited, or `undefined` while the form is untouched. */
  draft?: Draft;
  /** With this the caller keeps the draft, and passes it back as `draft`. */
  onDraft?(draft: Draft | undefined): void;
  onChange?(value: unknown): void;
  /** Called only with a valid answer. */
  onSubmit(value: unknown): void;
  /**
   * Draws the buttons. Until a form in steps reaches its review, `instead` holds the buttons to
   * draw in place of the one that submits.
   */
  children(submit: (click?: unknown) => void, instead?: ReactNode): ReactNode;
}

export function SchemaForm(props: SchemaFormProps) {
  const { schema, name, initial, fixed = {}, refused } = props;
  const node = useMemo(() => new SchemaNode(schema, name), [schema, name]);
  const fresh = useMemo(() => openDraft(node, initial), [node, jsonText(initial)]);
  const ownDraft = useState(props.draft);
  const [edited, setEdited] = props.onDraft ? [props.draft, props.onDraft] : ownDraft;
  const [failures, setFailures] = useState(0);
  // It was submitted while files were on their way, and goes on once they are stored.
  const [isWaiting, setWaiting] = useState(false);
  const sentAt = useRef(-Infinity);
  const lastReset = useRef(props.resetOn);
  const box = useRef<HTMLDivElement>(null);

  const draft = edited ?? fresh;
  const objections = !edited || edited.sent ? refused : undefined;
  const problems = failures || objections
    ? readDraft(schema, node, draft, fixed, objections).problems
    : new Map();
  for (const [path, problem] of problems) if (problem === UPLOADING) problems.delete(path);
  const grouped = node.kind === "object" && isObject(draft.fields);
  // If the steps cannot be loaded, the whole form is shown at once.
  const { exports, failed } = useScript<typeof stepped>("form-steps", !!props.steps);
  const steps = grouped && props.steps && !failed ? planSteps(props.steps, node, draft, fixed) : [];
  const step = Math.min(draft.step ?? 0, steps.length);

  useLayoutEffect(() => {
    if (lastReset.current !== props.resetOn && edited?.sent) setEdited(undefined);
    lastReset.current = props.resetOn;
  }, [props.resetOn]);

  useLayoutEffect(() => {
    if (failures) box.current!.querySelector<HTMLElement>(FIRST_INVALID)?.focus();
  }, [failures]);

  useLayoutEffect(() => setWaiting(false), [jsonText(fixed)]);
  useLayoutEffect(() => {
    if (isWaiting) submit();
  }, [draft]);

  const edit = (next: Draft) => {
    setWaiting(false);
    setEdited({ ...next, step: draft.step });
    props.onChange?.(readDraft(schema, node, next, fixed).value);
  };

  const byItself = (edit: () => void) => {
    edit();
    setWaiting(isWaiting);
  };

  const goTo = (step: number) => {
    setWaiting(false);
    setEdited({ ...draft, step });
  };

  const submit = (click?: unknown) => {
    if (!edited && performance.now() - sentAt.current < BOUNCE_MS) return;
    // The rest of a double click on "Next" must not pass a step, or the review, unseen.
    if (steps.length && click instanceof MouseEvent && click.detail > 1) return;
    const { value, problems } = readDraft(schema, node, draft, fixed);
    const paths = [...problems.keys()];
    const faults = paths.filter((path) => problems.get(path) !== UPLOADING);
    const firstStepOf = (paths: string[]) =>
      Math.min(...paths.map((path) => stepOfProblem(steps, path)));
    const faulty = firstStepOf(faults);
    const waits = faulty > step && firstStepOf(paths) <= step;
    setWaiting(waits);
    setFailures(faulty <= step ? failures + 1 : 0);
    if (faulty < step) goTo(faulty);
    if (faulty <= step || waits) return;
    if (step < steps.length) return goTo(step + 1);
    sentAt.current = performance.now();
    if (edited) setEdited({ ...edited, sent: true });
    props.onSubmit(value);
  };

  // A sandboxed frame never submits a form, so Enter is handled here.
  const onKeyDown = (event: KeyboardEvent) => {
    const target = event.target as Element;
    // A row that is put in order can open a form of its own inside this one.
    if (target.closest(".card-form") !== box.current) return;
    if (event.key !== "Enter" || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    const chord = (event.ctrlKey || event.metaKey) && target.matches("textarea");
    if (!chord && !target.matches("input:not([type=file]), select, [role=switch]")) return;
    event.preventDefault();
    if (!event.repeat) submit();
  };

  const control = { node, draft, problems, fixed, path: "", onChange: edit };
  return (
    <div className="card-form" ref={box} onKeyDown={onKeyDown}>
      <Uploading.Provider value={{ asker: props.asker, byItself }}>
        {!grouped
          ? <Field {...control} />
          : steps.length
          ? exports && (
            <exports.default {...control} {...{ steps, step, goTo }} card={partsOfCard()} />
          )
          : <FieldGrid {...control} />}
      </Uploading.Provider>
      {isWaiting && (
        <div role="status">
          <Notes
            helperText={step < steps.length
              ? t("The next step opens when the upload has finished.")
              : t("This will be sent when the upload has finished.")}
          />
        </div>
      )}
      {grouped && <Notes error={problems.get("")} />}
      {props.children(
        submit,
        step < steps.length
          ? !!exports && <StepButtons {...{ steps, step, goTo }} onNext={submit} />
          : undefined,
      )}
    </div>
  );
}

const FIRST_INVALID = ":is(input, select, textarea)[aria-invalid=true], " +
  "[data-invalid] :is(input, button)";

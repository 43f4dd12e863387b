// The form for one schema. It knows nothing of cards, so anything that asks a question can use it.

import { type Schema, type Violation } from "@ggui-ai/wire";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Draft, openDraft, readDraft } from "../schema/draft.ts";
import { type Fields, isObject } from "../schema/json.ts";
import { Shape } from "../schema/shape.ts";
import { Field, FieldGrid, Notes } from "./field.tsx";
import "./form.css";

/** A second Enter this soon would send the form that the first has just emptied. */
const BOUNCE_MS = 600;

export type { Draft };

export interface SchemaFormProps {
  schema: Schema;
  /** Labels a schema that is a single value. */
  name?: string;
  initial?: unknown;
  /** Fields that are sent without being asked for. */
  fixed?: Fields;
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
  /** Draws the buttons. */
  children(submit: () => void): ReactNode;
}

export function SchemaForm(props: SchemaFormProps) {
  const { schema, name, initial, fixed = {}, refused } = props;
  const shape = useMemo(() => new Shape(schema, name), [schema, name]);
  const fresh = useMemo(() => openDraft(shape, initial), [shape, JSON.stringify(initial)]);
  const ownDraft = useState(props.draft);
  const [edited, setEdited] = props.onDraft ? [props.draft, props.onDraft] : ownDraft;
  const [failures, setFailures] = useState(0);
  const sentAt = useRef(-Infinity);
  const lastReset = useRef(props.resetOn);
  const box = useRef<HTMLDivElement>(null);

  const draft = edited ?? fresh;
  const objections = !edited || edited.sent ? refused : undefined;
  const problems = failures || objections
    ? readDraft(schema, shape, draft, fixed, objections).problems
    : new Map();

  useLayoutEffect(() => {
    if (lastReset.current !== props.resetOn && edited?.sent) setEdited(undefined);
    lastReset.current = props.resetOn;
  }, [props.resetOn]);

  useLayoutEffect(() => {
    if (failures) box.current!.querySelector<HTMLElement>(FIRST_INVALID)?.focus();
  }, [failures]);

  const edit = (next: Draft) => {
    setEdited(next);
    props.onChange?.(readDraft(schema, shape, next, fixed).value);
  };

  const submit = () => {
    if (!edited && performance.now() - sentAt.current < BOUNCE_MS) return;
    const { value, problems } = readDraft(schema, shape, draft, fixed);
    setFailures(problems.size && failures + 1);
    if (problems.size) return;
    sentAt.current = performance.now();
    if (edited) setEdited({ ...edited, sent: true });
    props.onSubmit(value);
  };

  // A sandboxed frame never submits a form, so Enter is handled here.
  const onKeyDown = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.key !== "Enter" || event.isComposing) return;
    const chord = (event.ctrlKey || event.metaKey) && target.matches("textarea");
    if (!chord && !target.matches("input:not([type=file]), select, [role=switch]")) return;
    event.preventDefault();
    if (!event.repeat) submit();
  };

  const control = { shape, draft, problems, path: "", onChange: edit };
  return (
    <div className="card-form" ref={box} onKeyDown={onKeyDown}>
      {shape.kind === "object" && isObject(draft.fields)
        ? (
          <>
            <FieldGrid {...control} omit={fixed} />
            <Notes error={problems.get("")} />
          </>
        )
        : <Field {...control} />}
      {props.children(submit)}
    </div>
  );
}

const FIRST_INVALID = ":is(input, select, textarea)[aria-invalid=true], " +
  "[data-invalid] :is(input, button)";

// Shows a long form one step at a time, with a review of all its values at the end.

import { Button } from "@ggui-ai/design";
import { useLayoutEffect, useRef } from "react";
import { t } from "../../language/mod.ts";
import type { Draft } from "../schema/draft.ts";
import { type Fields, pathTo } from "../schema/json.ts";
import { isWithin, readDraft } from "../schema/reading.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import { ownTitle } from "../schema/words.ts";
import { type FieldProps, Notes } from "./field.tsx";
import { FieldGrid, shownFields } from "./groups.tsx";
import { SentValues } from "./review.tsx";

export interface Step {
  title: string;
  fields: string[];
}

interface PlannedStep {
  title: string;
  fields: SchemaNode[];
}

interface Progress {
  steps: PlannedStep[];
  /** The review comes after the last step. */
  step: number;
  goTo(step: number): void;
}

/** A field that no step names goes with the field before it. A step with no fields is skipped. */
export function planSteps(
  steps: Step[],
  node: SchemaNode,
  draft: Draft,
  fixed: Fields,
): PlannedStep[] {
  const planned = steps.map(({ title }): PlannedStep => ({ title, fields: [] }));
  const places: [field: SchemaNode, step: number, position: number][] = [];
  let [step, position] = [0, -1];
  for (const field of steps.length ? shownFields(node, draft, fixed) : []) {
    const named = steps.findIndex(({ fields }) => fields.includes(field.key));
    if (named >= 0) [step, position] = [named, steps[named].fields.indexOf(field.key)];
    places.push([field, step, position]);
  }
  for (const [field, step] of places.sort((a, b) => a[2] - b[2])) planned[step].fields.push(field);
  return planned.filter(({ fields }) => fields.length);
}

/** A problem of the whole answer belongs to the review. */
export function stepOfProblem(steps: PlannedStep[], path: string): number {
  const at = steps.findIndex(({ fields }) =>
    fields.some(({ key }) => isWithin(path, pathTo("", key)))
  );
  return at < 0 ? steps.length : at;
}

export function Steps({ steps, step, goTo, ...form }: FieldProps & Progress) {
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(step);
  useLayoutEffect(() => {
    // A form that starts afresh by itself must not take the focus.
    if (shown.current !== step && form.draft.step !== undefined) heading.current!.focus();
    shown.current = step;
  }, [step]);

  const titles = [...steps.map(({ title }) => ownTitle(title)), t("Review")];
  return (
    <>
      <div className="card-step-head">
        <div aria-hidden="true">
          {titles.map((_, at) => <span key={at} data-reached={at <= step || undefined} />)}
        </div>
        <h2 ref={heading} tabIndex={-1}>
          <bdi>{titles[step]}</bdi>{" "}
          <small>{t("Step {number} of {total}", { number: step + 1, total: titles.length })}</small>
        </h2>
      </div>
      {step < steps.length
        ? <FieldGrid {...form} only={steps[step].fields} />
        : <Review {...form} {...{ steps, step, goTo }} />}
    </>
  );
}

function Review({ steps, goTo, node, draft, fixed, problems }: FieldProps & Progress) {
  const { value } = readDraft({}, node, draft, fixed);
  return steps.map(({ title, fields }, at) => (
    <div key={at} className="card-review">
      <div>
        <h3 dir="auto">{ownTitle(title)}</h3>
        <button
          type="button"
          className="card-link"
          aria-label={t("Change {name}", { name: ownTitle(title) })}
          onClick={() => goTo(at)}
        >
          {t("Change")}
        </button>
      </div>
      <SentValues fields={fields} value={value as Fields} fixed={fixed} />
      {[...problems].filter(([path]) => stepOfProblem(steps, path) === at).map(([path, text]) => {
        const { label } = fields.find(({ key }) => isWithin(path, pathTo("", key)))!;
        return <Notes key={path} error={`${label}: ${text}`} />;
      })}
    </div>
  ));
}

export function StepButtons({ steps, step, goTo, onNext }: Progress & { onNext(): void }) {
  return (
    <>
      <Button variant="primary" onClick={onNext}>
        {step === steps.length - 1 ? t("Review") : t("Next")}
      </Button>
      {step > 0 && <Button variant="outline" onClick={() => goTo(step - 1)}>{t("Back")}</Button>}
    </>
  );
}

// Divides a long form into steps. `views/form-steps` draws them.

import { Button } from "@ggui-ai/design";
import { t } from "../../language/mod.ts";
import type { Draft } from "../schema/draft.ts";
import { type Fields, isWithin, pathTo } from "../schema/json.ts";
import { readDraft } from "../schema/reading.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import { Notes } from "./field.tsx";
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

export interface Progress {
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

/** The script that draws the steps uses the card's own copy of these. */
export function partsOfCard() {
  return { FieldGrid, Notes, readDraft, SentValues, stepOfProblem };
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

// Shows a long form one step at a time, with a review of all its values at the end.

import { useLayoutEffect, useRef } from "react";
import type { FieldProps } from "../../card/form/field.tsx";
import type { partsOfCard, Progress } from "../../card/form/steps.tsx";
import { type Fields, isWithin, pathTo } from "../../card/schema/json.ts";
import { ownTitle } from "../../card/schema/words.ts";
import { t } from "../../language/mod.ts";
import "./steps.css";

type StepsProps = FieldProps & Progress & { card: ReturnType<typeof partsOfCard> };

export default function Steps({ steps, step, goTo, card, ...form }: StepsProps) {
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
        ? <card.FieldGrid {...form} only={steps[step].fields} />
        : <Review {...form} {...{ steps, step, goTo, card }} />}
    </>
  );
}

function Review({ steps, goTo, node, draft, fixed, problems, card }: StepsProps) {
  const { Notes, readDraft, SentValues, stepOfProblem } = card;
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

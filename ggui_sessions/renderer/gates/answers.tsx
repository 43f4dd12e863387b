// Draws the buttons or the form that answer an open gate (an agent's question). The server lists
// the answers and their labels.

import type { Schema } from "@ggui-ai/wire";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { SchemaForm } from "../card/form/mod.tsx";
import { SchemaNode } from "../card/schema/schema-node.ts";
import { mark, t } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import type { AnswerOption, Gate } from "../live/frames.ts";
import type { GateStore } from "../live/gates.ts";
import type { Ending, Values } from "../wire/types.ts";
import { AnswerButton, ButtonRow } from "./buttons.tsx";
import { Given } from "./outcome.tsx";
import { Calls } from "./review-call.tsx";
import { Review } from "./review.tsx";

const ENDINGS: Record<Ending, string> = {
  revoked: mark("Your link was withdrawn, so it can no longer answer."),
  "link-expired": mark("Your link has expired, so it can no longer answer."),
  "signed-out": mark("You are signed out. Reload the page to sign in and answer."),
  deleted: mark("This card was deleted, so nobody can answer."),
};

const FREE_TEXT: Schema = { type: "string", format: "textarea" };

// A string with a `format` is drawn as a single line, where Enter sends the form.
const reasonSchema = (): Schema => ({
  type: "object",
  properties: { reason: { type: "string", format: "line", title: t("Reason") } },
});

export function Answers({ gate, store }: { gate: Gate; store: GateStore }) {
  const { canAct, ending } = store.viewer;
  const admitted = !ending && canAct && gate.mayAnswer;
  const { proposal, view: { calls, answers: [option] } } = gate;
  const text = ending ? t(ENDINGS[ending]) : fromServer(gate.audience ?? "");
  return (
    <div className="gate-answers">
      {!admitted && calls && <Calls calls={calls} />}
      {proposal && /^(answer|values)$/.test(option.takes) && (
        <Given {...{ gate, option }} values={proposal} />
      )}
      {admitted && (calls ? <Review {...{ gate, store }} /> : <Controls {...{ gate, store }} />)}
      <p className="gate-note" data-barred={admitted ? undefined : ""}>
        {text} {admitted && !gate.approvals && t("The first answer counts.")}
      </p>
    </div>
  );
}

/** A yes-or-no question becomes a choice between two, so that neither answer is the default. */
function formSchema({ view, schema: declared = FREE_TEXT }: Gate): Schema {
  const schema = view.form ?? declared;
  return new SchemaNode(schema).kind === "boolean" ? { ...schema, enum: [true, false] } : schema;
}

function Controls({ gate, store }: { gate: Gate; store: GateStore }) {
  const [main, ...others] = gate.view.answers;
  const isSingleValue = main.takes === "answer";
  const hasForm = isSingleValue || main.takes === "values";
  const refusal = others.find(({ tone, takes }) => tone === "negative" && takes === "reason");
  const schema = useMemo(() => formSchema(gate), [gate]);
  const reason = useMemo(reasonSchema, []);
  const [explaining, setExplaining] = useState<boolean>();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (explaining === undefined) return;
    box.current!.querySelector<HTMLElement>("input, [data-variant=ghost]")!.focus();
  }, [explaining]);

  const attempt = store.attemptAt(gate);
  const send = (option: AnswerOption, values?: unknown) =>
    store.answer(gate, option, values as Values);
  const button = (label: string, variant: "primary" | "outline" | "ghost", onPress: () => void) => (
    <AnswerButton {...{ gate, store, variant, onPress }}>{label}</AnswerButton>
  );
  const row = (...buttons: ReactNode[]) => <ButtonRow {...{ gate, store }}>{buttons}</ButtonRow>;
  const otherButtons = others.map((option) =>
    button(t(option.label), "outline", () => send(option))
  );
  // An answer that was sent before a reload has no draft, so fill the form in from the answer.
  const given = attempt?.values ?? gate.proposal;
  const initial = isSingleValue ? given?.answer : given;
  // Under a quorum, the form is only for changing the answer that someone has already given.
  const [isChanging, setChanging] = useState(false);
  if (hasForm && gate.proposal && !isChanging) {
    return row(
      button(t("Agree"), "primary", () => send(main, gate.proposal)),
      button(t("Change…"), "outline", () => setChanging(true)),
      ...otherButtons,
    );
  }

  return (
    <div ref={box}>
      {hasForm && (
        <SchemaForm
          schema={schema}
          asker={{ gateId: gate.gateId }}
          initial={initial}
          refused={attempt?.error?.violations}
          name={isSingleValue ? "yourAnswer" : "values"}
          onSubmit={(value) => send(main, isSingleValue ? { answer: value } : value)}
        >
          {(submit) =>
            row(
              button(t(main.label), "primary", submit),
              ...otherButtons,
              isChanging && button(t("Go back"), "ghost", () => setChanging(false)),
            )}
        </SchemaForm>
      )}
      {!hasForm && !explaining && row(
        button(t(main.label), "primary", () => send(main)),
        ...otherButtons,
        refusal && button(t("Say why not…"), "ghost", () => setExplaining(true)),
      )}
      {refusal && explaining && (
        <SchemaForm
          schema={reason}
          onSubmit={(values) => send(refusal, values)}
        >
          {(submit) =>
            row(
              button(t(refusal.label), "primary", submit),
              button(t("Go back"), "ghost", () => setExplaining(false)),
            )}
        </SchemaForm>
      )}
    </div>
  );
}

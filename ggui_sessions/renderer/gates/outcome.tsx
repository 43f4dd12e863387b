// Draws a resolved gate (an agent's question): how it ended, who answered, when, and with what.

import { Badge } from "@ggui-ai/design";
import type { ReactNode } from "react";
import { formatDate, UNKNOWN } from "../card/values/format.ts";
import { Value } from "../card/values/value.tsx";
import { rich, t } from "../language/mod.ts";
import { fromServer } from "../language/server.ts";
import type { AnswerOption, Gate, ResolvedGate } from "../live/frames.ts";
import type { Attempt } from "../live/gates.ts";
import type { Values } from "../wire/types.ts";
import { badgeVariant, Calls } from "./review-call.tsx";

export function OutcomeLine({ gate, attempt }: { gate: ResolvedGate; attempt?: Attempt }) {
  const { label, tone, by } = gate.view.outcome!;
  const { subject } = gate.actor;
  return (
    <>
      <p className="gate-note">
        <Badge variant={badgeVariant(tone)} size="sm">{fromServer(label)}</Badge>{" "}
        {attempt?.status !== "stored"
          ? fromServer(by)
          : subject
          ? rich("by you ({name})", { name: <bdi>{subject}</bdi> })
          : t("by you")}
        {" · "}
        <time dateTime={gate.resolvedAt}>{formatDate(gate.resolvedAt)}</time>
      </p>
      {attempt?.status === "too-late" && (
        <p className="gate-note" data-warning="">
          {t("Your answer came after that, and was not used.")}
        </p>
      )}
    </>
  );
}

/** `children` is the question's body, which is folded away. */
export function Outcome({ gate, children }: { gate: ResolvedGate; children: ReactNode }) {
  const { calls, answers } = gate.view;
  const option = answers.find(({ action }) => action === gate.action);
  return (
    <>
      {calls
        ? <Calls calls={calls} />
        : option && <Given {...{ gate, option }} values={gate.values} />}
      {children && (
        <details>
          <summary>{t("What was asked")}</summary>
          {children}
        </details>
      )}
    </>
  );
}

interface GivenProps {
  gate: Gate;
  option: AnswerOption;
  values: Values;
}

/** What a person sent with their answer. */
export function Given({ gate, option: { takes }, values }: GivenProps) {
  const given = takes === "values" ? values : values[takes];
  if (given === undefined) return null;
  return (
    <div className="gate-given">
      {typeof given === "string" && !gate.schema ? <p dir="auto">{given}</p> : (
        <Value
          view={gate.view.answer ?? UNKNOWN}
          value={given}
          label={t("Answer")}
          path=""
          depth={1}
        />
      )}
    </div>
  );
}

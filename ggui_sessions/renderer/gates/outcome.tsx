// Draws a resolved gate (an agent's question): how it ended, who answered, when, and with what.

import { Badge } from "@ggui-ai/design";
import type { ReactNode } from "react";
import { formatDate, UNKNOWN } from "../card/values/format.ts";
import { Value } from "../card/values/value.tsx";
import type { ResolvedGate } from "../live/frames.ts";
import type { Attempt } from "../live/gates.ts";

export function OutcomeLine({ gate, attempt }: { gate: ResolvedGate; attempt?: Attempt }) {
  const { label, tone, by } = gate.view.outcome!;
  const variant = tone === "positive" ? "success" : tone === "negative" ? "error" : "default";
  const { subject } = gate.actor;
  return (
    <>
      <p className="gate-note">
        <Badge variant={variant} size="sm">{label}</Badge>{" "}
        {attempt?.status !== "stored" ? by : subject
          ? (
            <>
              by you (<bdi>{subject}</bdi>)
            </>
          )
          : "by you"}
        {" · "}
        <time dateTime={gate.resolvedAt}>{formatDate(gate.resolvedAt)}</time>
      </p>
      {attempt?.status === "too-late" && (
        <p className="gate-note" data-late="">Your answer came after that, and was not used.</p>
      )}
    </>
  );
}

/** `children` is the question's body, which is folded away. */
export function Outcome({ gate, children }: { gate: ResolvedGate; children: ReactNode }) {
  const { action, values } = gate;
  const takes = gate.view.answers.find((option) => option.action === action)?.takes;
  const given = takes === "values" ? values : takes && values[takes];
  return (
    <>
      {given !== undefined && (
        <div className="gate-given">
          {typeof given === "string" && !gate.schema ? <p dir="auto">{given}</p> : (
            <Value
              view={gate.view.answer ?? UNKNOWN}
              value={given}
              label="Answer"
              path=""
              depth={1}
            />
          )}
        </div>
      )}
      {children && (
        <details>
          <summary>What was asked</summary>
          {children}
        </details>
      )}
    </>
  );
}

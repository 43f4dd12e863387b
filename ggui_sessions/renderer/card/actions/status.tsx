// Draws one line on the progress of an action that was sent: sending, saved, answered or refused.

import type { Delivery } from "@ggui-ai/wire";
import { mark, t } from "../../language/mod.ts";
import { fromServer } from "../../language/server.ts";
import "./actions.css";

const PROGRESS = {
  "sending": mark("Sending…"),
  "offline": mark("Offline: will send when you reconnect"),
  "saved": mark("Saved"),
  "unheard": mark("Saved, but no agent is listening"),
  "picked-up": mark("Picked up by the agent"),
  "answered": mark("Answered"),
  "previewed": mark("Preview only: nothing was sent"),
};

const REFUSALS = new Map([
  ["EPOCH_SUPERSEDED", mark("a newer card took this one's place.")],
  ["SESSION_EXPIRED", mark("this card has expired.")],
]);

type Progress = Pick<Delivery, "status" | "error" | "answer">;

interface StatusProps {
  delivery: Progress;
  label?: string;
  /** Also lists the messages about fields, for when no form is there to show them. */
  withFields?: boolean;
}

/** Whether the server or the agent turned the action down. */
export function wasRefused(delivery?: Progress): boolean {
  return delivery?.status === "refused" || delivery?.answer?.outcome === "refused";
}

export function violationsOf(delivery?: Progress) {
  return (delivery?.error ?? delivery?.answer)?.violations;
}

export function Status({ delivery, label, withFields }: StatusProps) {
  const objected = delivery.answer?.outcome === "refused";
  const violations = withFields && violationsOf(delivery) || [];
  return (
    <p className="card-status" data-status={objected ? "objected" : delivery.status}>
      <span>
        {label && [<bdi key="label">{label}</bdi>, " · "]}
        {textOf(delivery)}
        {violations.map(({ field, message }) => `\n${field ? `${field}: ` : ""}${message}`)}
      </span>
    </p>
  );
}

function textOf({ status, error, answer }: Progress): string {
  if (status === "refused") {
    const reason = fromServer(REFUSALS.get(error?.code ?? "") ?? error?.message ?? "");
    return t("Not sent: {reason}", { reason });
  }
  if (!answer || answer.outcome === "unknown") return t(PROGRESS[status]);
  if (answer.inErrorProp) return t("Answered: see the error above");
  if (answer.outcome === "done") {
    return answer.message ? t("Done: {text}", { text: answer.message }) : t("Done");
  }
  const reason = answer.message || answer.violations?.length && t("some values need correcting.");
  return reason ? t("Refused: {reason}", { reason }) : t("Refused by the agent");
}

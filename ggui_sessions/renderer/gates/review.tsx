// Draws an open review: each tool call with its decisions, and the button that sends them all.

import { Button, TextArea } from "@ggui-ai/design";
import type { Violation } from "@ggui-ai/wire";
import { useLayoutEffect, useRef, useState } from "react";
import { mark, t, tn } from "../language/mod.ts";
import type { Gate } from "../live/frames.ts";
import type { GateStore } from "../live/gates.ts";
import { AnswerButton, ButtonRow } from "./buttons.tsx";
import { Call } from "./review-call.tsx";
import { type CallDraft, decisionOn, doubtAbout, hasChanges, useDrafts } from "./review-drafts.ts";
import { EditForm, objection } from "./review-form.tsx";
import type { CallView } from "./review-wire.ts";

const SEND_ONE: Record<string, string> = {
  approve: mark("Run without my changes"),
  edit: mark("Run with these arguments"),
  reject: mark("Send rejection"),
  respond: mark("Send response"),
};

export function Review({ gate, store }: { gate: Gate; store: GateStore }) {
  const calls = gate.view.calls!;
  const { draftOf, change } = useDrafts(gate.gateId);
  const [isAsking, setAsking] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const attempt = store.attemptAt(gate);
  const isBusy = !!attempt && attempt.status !== "refused";

  const open = calls.filter((call) => call.choices!.length);
  const undecided = open.filter((call) => !draftOf(call).type);
  const allows = (type: string) => (call: CallView) =>
    call.choices!.some((choice) => choice.type === type);
  const needed = undecided.filter((call) => !allows("approve")(call));
  const isSingle = calls.length === 1;

  const focus = (selector: string) => box.current!.querySelector<HTMLElement>(selector)?.focus();
  useLayoutEffect(() => void (attempt?.error && focus("[aria-invalid=true]")), [attempt?.error]);

  const send = (draft = draftOf) => {
    const decisions = calls.map((call) => decisionOn(call, draft(call)));
    store.answer(gate, gate.view.answers[0], { decisions });
  };
  const submit = () => {
    const isInDoubt = (call: CallView) =>
      call.form?.controls.some((control) => doubtAbout(control, draftOf(call)));
    if (open.some(isInDoubt)) return focus("[aria-invalid=true]");
    if (!needed.length) return send();
    setAsking(true);
    focus(`.review-call:nth-child(${calls.indexOf(needed[0]) + 1}) .review-choices button`);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.repeat || event.isComposing) return;
    // With several calls, Enter in one field must not approve those that were not read yet.
    const isInLine = isSingle && (event.target as Element).matches("input");
    if (isInLine || (event.ctrlKey || event.metaKey) && !undecided.length) submit();
  };

  /** The server's objections to a decision show until that decision is changed. */
  const problemsOf = (call: CallView, at: number): Violation[] => {
    const sent = (attempt?.values.decisions as unknown[] | undefined)?.[at];
    const now = { ...decisionOn(call, draftOf(call)), shown: (sent as CallView)?.shown };
    if (JSON.stringify(sent) !== JSON.stringify(now)) return [];
    return within(`decisions[${at}]`, attempt?.error?.violations ?? []);
  };

  const sendLabel = isSingle
    ? t(SEND_ONE[draftOf(calls[0]).type ?? ""] ?? "")
    : !undecided.length || needed.length
    ? t("Send decisions")
    : undecided.length === calls.length
    ? t("Approve all {count}", { count: calls.length })
    : tn("Approve the other one and send", "Approve the other {count} and send", undecided.length);
  const rejectsAll = !isSingle && undecided.length === calls.length && open.every(allows("reject"));

  return (
    <div ref={box} className="review" onKeyDown={onKeyDown}>
      {calls.map((call, at) => (
        <Call key={call.id} call={call} chosen={draftOf(call).type}>
          <Decision
            call={call}
            draft={draftOf(call)}
            problems={problemsOf(call, at)}
            isMissing={isAsking && needed.includes(call)}
            isBusy={isBusy}
            onChange={(part) => change([call], part)}
            approveNow={isSingle && !hasChanges(call.form, draftOf(call))
              ? () => {
                change([call], { type: undefined });
                send(() => ({}));
              }
              : undefined}
          />
        </Call>
      ))}
      <ButtonRow gate={gate} store={store}>
        {sendLabel && (
          <AnswerButton variant="primary" {...{ gate, store }} onPress={submit}>
            {sendLabel}
          </AnswerButton>
        )}
        {rejectsAll && (
          <AnswerButton
            variant="outline"
            {...{ gate, store }}
            onPress={() => {
              change(open, { type: "reject" });
              setTimeout(() => focus("textarea"));
            }}
          >
            {t("Reject all…")}
          </AnswerButton>
        )}
      </ButtonRow>
    </div>
  );
}

interface DecisionProps {
  call: CallView;
  draft: CallDraft;
  problems: Violation[];
  isMissing: boolean;
  isBusy: boolean;
  onChange(part: CallDraft): void;
  /** A review of one call is approved with one click. */
  approveNow?(): void;
}

function Decision(props: DecisionProps) {
  const { call, draft, problems, onChange, approveNow } = props;
  const box = useRef<HTMLDivElement>(null);
  const wasPressed = useRef(false);
  useLayoutEffect(() => {
    if (wasPressed.current) box.current!.querySelector<HTMLElement>(".ggui-input")?.focus();
    wasPressed.current = false;
  }, [draft.type]);

  const chosen = call.choices!.find(({ type }) => type === draft.type);
  const isEditing = chosen?.type === "edit";
  // Someone who has edited a call may well press Approve to approve the edit.
  const isChanged = hasChanges(call.form, draft);
  const sentence = (subject: string, found: Violation[]) =>
    found.map(({ message }) => objection(subject, message)).join(" ") || undefined;
  const error = props.isMissing
    ? t("This call needs a decision.")
    : sentence(t("The decision"), within("type", problems)) ??
      sentence(t("The arguments"), isEditing ? [] : within("arguments", problems));

  const press = (type: string) => {
    if (type === "approve" && approveNow) return approveNow();
    wasPressed.current = true;
    onChange({ type: type === draft.type ? undefined : type });
  };
  if (!call.choices!.length) return null;
  return (
    <div ref={box} className="review-decision">
      <div className="review-choices">
        {call.choices!.map(({ type, label, tone }) => {
          const sends = type === "approve" && approveNow;
          return (
            <Button
              key={type}
              variant={sends && !chosen ? "primary" : "outline"}
              aria-pressed={sends ? undefined : type === draft.type}
              aria-disabled={props.isBusy || undefined}
              data-tone={tone}
              data-about={`${label} ${call.id} ${call.shown}`}
              onClick={(event) => event.detail < 2 && !props.isBusy && press(type)}
            >
              {type === "approve" && isChanged ? t("Approve unedited") : t(label)}
            </Button>
          );
        })}
      </div>
      {isChanged && (chosen?.type ?? "approve") === "approve" && (
        <p className="gate-note" data-warning="" role="status">
          {t("Your changes will not be used. Press Edit to use them.")}
        </p>
      )}
      {error && <p className="ggui-error" role="alert">{error}</p>}
      {isEditing && (
        <EditForm
          form={call.form!}
          problems={within("arguments", problems)}
          {...{ draft, onChange }}
        />
      )}
      {chosen?.asks && (
        <TextArea
          key={chosen.type}
          label={t(chosen.asks)}
          rows={2}
          autoResize
          value={draft.messages?.[chosen.type] ?? ""}
          error={sentence(t("This"), within("message", problems))}
          onChange={(text) => onChange({ messages: { ...draft.messages, [chosen.type]: text } })}
        />
      )}
    </div>
  );
}

/** The violations at or below a path, with their fields made relative to it. */
function within(path: string, violations: Violation[]): Violation[] {
  return violations.filter(({ field }) => `${field}.`.startsWith(`${path}.`))
    .map((violation) => ({ ...violation, field: violation.field.slice(path.length + 1) }));
}

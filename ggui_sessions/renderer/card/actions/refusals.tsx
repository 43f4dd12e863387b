// Lists, at the foot of the card, the refused actions that no visible control is showing. The
// person sees what they had sent, and can restore it to its form or dismiss it.

import { Button } from "@ggui-ai/design";
import { type Delivery, useWireContext } from "@ggui-ai/wire";
import { useContext, useLayoutEffect, useState } from "react";
import { t } from "../../language/mod.ts";
import { useViewField } from "../../wire/hooks.ts";
import { SentValues } from "../form/review.tsx";
import { type Action, CardModel, sentAt } from "../model.ts";
import { withChanges } from "../rows/reshape.ts";
import { type Fields, isObject, same } from "../schema/json.ts";
import { formKey, isUnsent } from "./drafts.ts";
import { bindAction } from "./bound.ts";
import { dismiss, onScreenOf, useOnScreen } from "./on-screen.ts";
import { isGenerated } from "./sources.ts";
import { Status, wasRefused } from "./status.tsx";
import { isAllTaps } from "./taps.tsx";

interface Sent {
  action: Action;
  delivery: Delivery;
}

/**
 * Shows an action's status beside its control. That keeps it out of the list, unless it had a form.
 */
export function OwnStatus({ action, ...props }: Sent & { label?: string; withFields: boolean }) {
  useOnScreen(action.asks.length && !isAllTaps(action) ? undefined : props.delivery.actionId);
  return <Status {...props} />;
}

export function Refusals() {
  const onScreen = onScreenOf(useWireContext());
  const { actions } = useContext(CardModel);
  // Controls register what they show as they are drawn, so this list is drawn one render later.
  const [{ drawn }, setDrawn] = useState({ drawn: [] as Action[] });
  useLayoutEffect(() => {
    onScreen.changed = () => setDrawn({ drawn: actions });
    onScreen.changed();
  }, [actions]);
  const refusals = drawn.flatMap((action) =>
    action.deliveries.filter((delivery) =>
      wasRefused(delivery) || delivery.answer?.outcome === "unknown" && action.asks.length
    ).map((delivery) => ({ action, delivery }))
  );
  const listed = refusals.filter((sent) => {
    const { actionId } = sent.delivery;
    return !onScreen.dismissed.has(actionId) && !onScreen.shown.includes(actionId) &&
      !wasRepeated(sent);
  });
  return listed.map((sent) => <Refusal key={sent.delivery.actionId} {...sent} />);
}

function Refusal({ action, delivery }: Sent) {
  const store = useWireContext();
  const drafts = useViewField("drafts");
  const { fixed } = bindAction(action, useContext(CardModel).sources);
  for (const [path, { from }] of Object.entries(action.view.fields ?? {})) {
    if (from?.startsWith("row.")) fixed[path] = sentAt(delivery, path);
  }
  const key = formKey(action.name, fixed);
  const { actionId, answer } = delivery;
  return (
    <div className="card-panel card-refusal" role="alert">
      {answer?.outcome === "unknown"
        ? (
          <p>
            <bdi>{action.label}</bdi> ·{" "}
            {t("The agent did not say whether this error is about what you sent:")}{" "}
            <bdi>{answer.message}</bdi>
          </p>
        )
        : (
          // The `error` prop may have changed since, so its text is repeated here.
          <Status
            delivery={{ ...delivery, answer: answer && { ...answer, inErrorProp: false } }}
            label={action.label}
            withFields
          />
        )}
      <WhatWasSent {...{ action, delivery }} />
      <div className="card-buttons">
        {action.asks.length > 0 && onScreenOf(store).shown.includes(key) && (
          <Button
            size="sm"
            variant="outline"
            disabled={isUnsent(drafts?.[key])}
            data-about={actionId}
            onClick={() => store.keepDraft(key, { corrects: actionId })}
          >
            {t("Restore what I sent")}
          </Button>
        )}
        <Button size="sm" variant="ghost" onClick={() => dismiss(store, delivery)}>
          {t("Dismiss")}
        </Button>
      </div>
    </div>
  );
}

function WhatWasSent({ action, delivery: { data } }: Sent) {
  const { node } = action;
  if (!isObject(data)) {
    return data === null ? null : <SentValues fields={[node]} value={{ [node.key]: data }} />;
  }
  const made = generatedFields(action);
  const fields = Object.keys(data).filter((key) => !Object.hasOwn(made, key))
    .map((key) => node.when(data).field(key));
  return <SentValues fields={fields} value={data} fixed={made} />;
}

/** Whether the same thing was sent again later. */
function wasRepeated({ action, delivery }: Sent): boolean {
  const sent = ({ data }: Delivery) => withChanges(data, generatedFields(action));
  const { deliveries } = action;
  return deliveries.slice(deliveries.indexOf(delivery) + 1)
    .some((later) => same(sent(later), sent(delivery)));
}

/** The paths of the times and ids that differ at each sending, with no values. */
function generatedFields({ view }: Action): Fields {
  const made = Object.entries(view.fields ?? {}).filter(([, { from }]) => isGenerated(from));
  return Object.fromEntries(made.map(([path]) => [path, null]));
}

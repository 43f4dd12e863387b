// Lists this tab's refusals that are not in sight at their own control, with what was sent.

import { Button } from "@ggui-ai/design";
import { type Delivery, useWireContext } from "@ggui-ai/wire";
import { useContext, useLayoutEffect, useState } from "react";
import { useViewField } from "../../wire/hooks.ts";
import { Answers } from "../form/review.tsx";
import { type Action, CardModel, sentAt } from "../model.ts";
import { withChanges } from "../rows/reshape.ts";
import { type Fields, isObject, same } from "../schema/json.ts";
import { isUnsent, offerKey } from "./drafts.ts";
import { offerOf } from "./offers.ts";
import { dismiss, sightOf, useInSight } from "./sight.ts";
import { isMadeOnSending } from "./sources.ts";
import { Status, wasRefused } from "./status.tsx";

interface Sent {
  action: Action;
  delivery: Delivery;
}

/** An action's status at its own control. That is all there is to show, unless text was typed. */
export function OwnStatus({ action, ...props }: Sent & { label?: string; withFields: boolean }) {
  useInSight(action.asks.length ? undefined : props.delivery.actionId);
  return <Status {...props} />;
}

export function Refusals() {
  const sight = sightOf(useWireContext());
  const { actions } = useContext(CardModel);
  // Controls say what they show only once they are drawn, so this list is drawn a step later.
  const [{ drawn }, setDrawn] = useState({ drawn: [] as Action[] });
  useLayoutEffect(() => {
    sight.changed = () => setDrawn({ drawn: actions });
    sight.changed();
  }, [actions]);
  const refusals = drawn.flatMap((action) =>
    action.deliveries.filter((delivery) =>
      wasRefused(delivery) || delivery.answer?.outcome === "unknown" && action.asks.length
    ).map((delivery) => ({ action, delivery }))
  );
  const listed = refusals.filter((sent) => {
    const { actionId } = sent.delivery;
    return !sight.dismissed.has(actionId) && !sight.shown.includes(actionId) && !wasRepeated(sent);
  });
  return listed.map((sent) => <Refusal key={sent.delivery.actionId} {...sent} />);
}

function Refusal({ action, delivery }: Sent) {
  const store = useWireContext();
  const drafts = useViewField("drafts");
  const { fixed } = offerOf(action, useContext(CardModel).sources);
  for (const [path, { from }] of Object.entries(action.view.fields ?? {})) {
    if (from?.startsWith("row.")) fixed[path] = sentAt(delivery, path);
  }
  const key = offerKey(action.name, fixed);
  const { actionId, answer } = delivery;
  return (
    <div className="card-panel card-refusal" role="alert">
      {answer?.outcome === "unknown"
        ? (
          <p>
            <bdi>{action.label}</bdi>{" "}
            · The agent did not say whether this error is about what you sent:{" "}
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
        {action.asks.length > 0 && sightOf(store).shown.includes(key) && (
          <Button
            size="sm"
            variant="outline"
            disabled={isUnsent(drafts?.[key])}
            data-about={actionId}
            onClick={() => store.keepDraft(key, { corrects: actionId })}
          >
            Restore what I sent
          </Button>
        )}
        <Button size="sm" variant="ghost" onClick={() => dismiss(store, delivery)}>Dismiss</Button>
      </div>
    </div>
  );
}

function WhatWasSent({ action, delivery: { data } }: Sent) {
  const { shape } = action;
  if (!isObject(data)) {
    return data === null ? null : <Answers fields={[shape]} value={{ [shape.key]: data }} />;
  }
  const made = madeFields(action);
  const fields = Object.keys(data).filter((key) => !Object.hasOwn(made, key))
    .map((key) => shape.when(data).field(key));
  return <Answers fields={fields} value={data} fixed={made} />;
}

/** Whether the same thing was sent again later. */
function wasRepeated({ action, delivery }: Sent): boolean {
  const sent = ({ data }: Delivery) => withChanges(data, madeFields(action));
  const { deliveries } = action;
  return deliveries.slice(deliveries.indexOf(delivery) + 1)
    .some((later) => same(sent(later), sent(delivery)));
}

/** The paths of the times and ids that differ at each sending, with no values. */
function madeFields({ view }: Action): Fields {
  const made = Object.entries(view.fields ?? {}).filter(([, { from }]) => isMadeOnSending(from));
  return Object.fromEntries(made.map(([path]) => [path, null]));
}

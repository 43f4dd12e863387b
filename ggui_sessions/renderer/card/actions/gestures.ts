// Sends an action when a row is dragged or ticked. The row changes at once, is marked as pending
// until the agent answers, and then shows the agent's data again.

import { useWireContext } from "@ggui-ai/wire";
import { useContext, useMemo, useState } from "react";
import type { ValueView } from "../../wire/views.ts";
import { entriesOf, valueOf } from "../../views/lazy/fields.ts";
import { type Action, CardModel, isAwaited } from "../model.ts";
import { RowKeys } from "../rows/keys.ts";
import { withChanges } from "../rows/reshape.ts";
import { type Fields, same } from "../schema/json.ts";
import { bindAction, type BoundAction, canSend, payloadOf } from "./bound.ts";

interface Gesture {
  rowKey: string;
  changes: Fields;
  index?: number;
  /** The action that it was sent as. Without one, its form is still open. */
  actionId?: string;
  bound: BoundAction;
}

export type Gestures = ReturnType<typeof useGestures>;

export function useGestures(view: ValueView, given: Fields[], all: Action[]) {
  const store = useWireContext();
  const { sources } = useContext(CardModel);
  const actions = all.filter((action) => action.view.as === "change");
  const [made, setMade] = useState<Gesture[]>([]);
  const unanswered = store.view.deliveries.filter(isAwaited).map(({ actionId }) => actionId);
  const awaited = made.filter(({ actionId }) => !actionId || unanswered.includes(actionId));
  const sent = awaited.filter(({ actionId }) => actionId);
  const asking = awaited.find(({ actionId }) => !actionId);

  const { rows, keys, pending } = useMemo(
    () => withGestures(view, given, awaited),
    [view, given, made, awaited.length],
  );
  const actionFor = (changes: Fields) =>
    actions.find(({ view: { to } }) => to === undefined || to === changes[view.done!]);

  const onChange = (before: Fields, changes: Fields, index?: number) => {
    const action = actionFor(changes);
    if (!action) return;
    const row = withChanges(before, changes);
    const gesture = {
      rowKey: keys.get(before)!,
      changes,
      index: reorders(action) ? index : undefined,
    };
    const send = (data: unknown) => {
      action.send(data);
      const actionId = store.view.deliveries.at(-1)?.actionId;
      setMade([...sent, { ...gesture, bound, actionId }]);
    };
    const bound = bindAction({ ...action, send }, { ...sources, row, before, index });
    if (!action.confirm && !action.asks.some((field) => field.required)) {
      return send(payloadOf(bound));
    }
    setMade([...sent, { ...gesture, bound: { ...bound, delivery: undefined } }]);
  };
  const canTick = (row: Fields) => {
    const action = actionFor({ [view.done!]: !valueOf(row, view.done) });
    return !!action &&
      canSend(bindAction(action, { ...sources, row: withChanges(row, { [view.done!]: true }) }));
  };
  const sends = (column: string) =>
    actions.some(({ view: { fields = {} }, asks }) =>
      Object.values(fields).some(({ from }) => from === `row.${column}`) ||
      asks.some(({ key, required }) => required && fields[key]?.initial === `row.${column}`)
    );
  const tools = { onChange, sends, canChange: canTick, reorder: actions.some(reorders) };
  return {
    rows,
    isPending: (row: Fields) => pending.has(row),
    /**
     * The action for this row's gesture, if it needs a form or a confirmation before it is sent.
     */
    askingAbout: (row: Fields) =>
      asking && asking.rowKey === keys.get(row) ? asking.bound : undefined,
    stopAsking: () => setMade((earlier) => earlier.filter((one) => one.actionId)),
    tools: actions.length ? tools : {},
  };
}

function reorders({ view }: Action): boolean {
  return Object.values(view.fields ?? {}).some(({ from }) => from === "index");
}

function withGestures(view: ValueView, given: Fields[], gestures: Gesture[]) {
  const pending = new Set<Fields>();
  if (!gestures.length) {
    return { rows: given, keys: new RowKeys(given, view.id, view.title), pending };
  }
  let entries = entriesOf({ label: "", rows: given, id: view.id, title: view.title });
  for (const { rowKey, changes, index } of gestures) {
    const entry = entries.find(({ key }) => key === rowKey);
    if (!entry) continue;
    const isNews = Object.entries(changes).some(([path, to]) =>
      !same(valueOf(entry.row, path), to)
    );
    if (!isNews && index === undefined && !pending.has(entry.row)) continue;
    entry.row = withChanges(entry.row, changes);
    pending.add(entry.row);
    if (index === undefined) continue;
    entries = entries.filter((other) => other !== entry);
    const neighbours = entries.filter(({ row }) =>
      same(valueOf(row, view.column), changes[view.column!])
    );
    entries.splice(
      index < neighbours.length ? entries.indexOf(neighbours[index]) : entries.length,
      0,
      entry,
    );
  }
  const keys = new Map(entries.map(({ row, key }) => [row, key]));
  return { rows: pending.size ? [...keys.keys()] : given, keys, pending };
}

// Draws a list prop with all that the card adds to it: filters, checkboxes, buttons on each row,
// dragging, and a chat's composer.

import { useContext, useMemo } from "react";
import { valueOf } from "../../views/lazy/fields.ts";
import { CardModel, type Slot } from "../model.ts";
import { rowsOf } from "../rows/reshape.ts";
import { Rows } from "../rows/rows.tsx";
import { rowsMatching } from "../rows/searching.ts";
import { type Fields, own, same } from "../schema/json.ts";
import { useChatRows } from "../streams/chat.ts";
import type { ValueProps } from "../values/value.tsx";
import { ActionBar } from "./bar.tsx";
import { useGestures } from "./gestures.ts";
import { useLinePicks } from "./lines.tsx";
import { useRowActions } from "./rows.tsx";
import { useSelection } from "./selection.tsx";

const EVERYTHING: unknown[] = ["all", "All", "any", "Any", "", null];
/** These words keep every row too, unless some row holds them. */
const MAYBE_EVERYTHING = /^(all|any|both|every(one|body|thing)?)\b/i;

export function ActionList(list: ValueProps) {
  const { view, value, path } = list;
  const model = useContext(CardModel);
  const actions = model.actions.filter((action) => path && action.view.on === path);
  const composer = actions.find((action) => action.view.as === "composer");
  const given = useMemo(() => rowsOf(view, value, list.props), [view, value, list.props]);
  const chat = useChatRows(list, given, composer);
  const gestures = useGestures(view, chat.rows, actions);
  const all = gestures.rows;

  const filters = model.slots.filter((slot) =>
    path && (slot.view.as === "search" || slot.view.as === "filter" && slot.view.on === path)
  );
  const rows = useMemo(
    () => filters.reduce((rows, slot) => narrowed(rows, slot, list), all),
    [all, ...filters.map((slot) => slot.value)],
  );
  const selection = useSelection(list, all, actions);
  const perRow = useRowActions(list, all, actions, gestures);
  const lines = useLinePicks(list, all, actions);
  const picks = actions.some((action) => action.view.as === "pick");
  const tools = {
    ...gestures.tools,
    ...perRow.tools,
    ...lines.tools,
    ...selection,
    isPending: (row: Fields) => gestures.isPending(row) || chat.pending.has(row),
    onPick: picks ? (values: Fields) => model.pick({ on: path, values }) : undefined,
    picked: model.picked?.on === path ? model.picked.values : undefined,
  };
  // A flag that every row has a switch for is not written beside it.
  const switched = perRow.switched ?? [];
  const shown = useMemo(() => {
    const hidden = Object.fromEntries(switched.map((key) => [key, { as: "hidden" }]));
    return switched.length ? { ...view, fields: { ...view.fields, ...hidden } } : view;
  }, [view, switched.join()]);
  return (
    <>
      {perRow.detachedForms}
      <Rows {...list} {...{ all, rows, tools }} view={shown} />
      {lines.hint}
      {composer && <ActionBar actions={[composer]} main={composer} />}
    </>
  );
}

function narrowed(rows: Fields[], { view, value }: Slot, list: ValueProps): Fields[] {
  if (view.as === "search") return rowsMatching(rows, list.view, `${value ?? ""}`, list.props);
  if (EVERYTHING.includes(value)) return rows;
  const meant = own(view.values, `${value}`);
  const kept = rows.filter((row) => {
    const held = valueOf(row, view.field);
    return meant === undefined ? [held].flat().some((one) => same(one, value)) : !!held === meant;
  });
  return !kept.length && MAYBE_EVERYTHING.test(`${value}`) ? rows : kept;
}

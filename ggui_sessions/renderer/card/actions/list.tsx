// Draws a list prop with all that the card adds to it: filters, checkboxes, buttons on each row,
// dragging, and a chat's composer.

import { useContext, useMemo } from "react";
import { CardModel } from "../model.ts";
import { rowsUnder } from "../rows/filters.ts";
import { rowsOf } from "../rows/reshape.ts";
import { Rows } from "../rows/rows.tsx";
import type { Fields } from "../schema/json.ts";
import { useChatRows } from "../streams/chat.ts";
import type { ValueProps } from "../values/value.tsx";
import { ActionBar } from "./bar.tsx";
import { useGestures } from "./gestures.ts";
import { useLinePicks } from "./lines.tsx";
import { useRowActions } from "./rows.tsx";
import { useSelection } from "./selection.tsx";

export function ActionList(list: ValueProps) {
  const { view, value, path } = list;
  const model = useContext(CardModel);
  const actions = model.actions.filter((action) => path && action.view.on === path);
  const composer = actions.find((action) => action.view.as === "composer");
  const given = useMemo(() => rowsOf(view, value, list.props), [view, value, list.props]);
  const chat = useChatRows(list, given, composer);
  const gestures = useGestures(view, chat.rows, actions);
  const all = gestures.rows;

  const filters = model.slots.filter(({ view }) =>
    path && (view.as === "search" || /^(filter|sort)$/.test(view.as) && view.on === path)
  );
  const rows = useMemo(
    () => filters.reduce((rows, slot) => rowsUnder(slot, rows, list), all),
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
  // A value that every row has a switch or options for is not written beside it.
  const switched = perRow.switched?.filter((key) => key !== view.title) ?? [];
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

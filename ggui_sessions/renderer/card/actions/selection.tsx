// Adds checkboxes to a list's rows, and a bar of the actions that apply to all checked rows.

import { Checkbox } from "@ggui-ai/design";
import { useDeliveries } from "@ggui-ai/wire";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "react";
import { t } from "../../language/mod.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { type Action, CardModel, sentAt, storedId } from "../model.ts";
import { listOf } from "../rows/reshape.ts";
import type { RowTools } from "../rows/rows.tsx";
import type { Fields } from "../schema/json.ts";
import { SchemaNode } from "../schema/schema-node.ts";
import type { ValueProps } from "../values/value.tsx";
import { stepStateOf } from "../values/vocabulary.ts";
import { ActionBar } from "./bar.tsx";
import { appliesTo } from "./bound.ts";
import { rowName } from "../rows/names.ts";
import { rowFieldOf } from "./rows.tsx";
import { asField, fieldAt } from "./sources.ts";

export function useSelection(list: ValueProps, rows: Fields[], all: Action[]): RowTools {
  const actions = all.filter(({ view }) => view.as === "selection");
  const slot = useContext(CardModel).slots
    .find(({ view }) => view.as === "selection" && list.path && view.on === list.path);
  const column = slot
    ? slot.view.id ?? list.view.id
    : actions[0] && rowFieldOf(actions[0], list.view.id)[1];
  // A checklist's own boxes may be the selection, which then starts from the rows that are done.
  const byTicks = !!list.view.selects && !slot && !all.some(({ view }) => view.as === "change");
  const [local, setLocal] = useState<unknown[]>();
  const ticked = useMemo(
    () =>
      (byTicks ? rows : []).filter((row) => stepStateOf(valueOf(row, list.view.done)) === "done")
        .map((row) => valueOf(row, column)),
    [byTicks, rows, column],
  );
  const held = slot ? slot.value : local ?? ticked;
  const ids = useMemo(() => new Set(listOf(held).map(plainText)), [held]);
  const isOpen = (row: Fields) => !actions.length || actions.some((one) => appliesTo(one, row));
  const isChecked = (row: Fields) => ids.has(plainText(valueOf(row, column)));
  const checked = useMemo(() => column && ids.size ? rows.filter(isChecked) : [], [
    ids,
    rows,
    column,
  ]);
  const change = (some: Fields[], on: boolean) => {
    const touched = new Set(some);
    const next = rows.filter((row) => touched.has(row) ? on : isChecked(row)).map((row) =>
      valueOf(row, column)
    );
    if (slot) slot.set(asField(new SchemaNode(slot.schema), next));
    else setLocal(next);
  };

  // Rows are unchecked once the server has an action about them, so a refusal keeps them.
  // Optional rows stay checked, or else a second press would send that none is wanted.
  const last = useDeliveries().findLast((one) =>
    actions.some(({ view, deliveries }) => !view.optional && deliveries.includes(one))
  );
  const cleared = useRef(last?.actionId);
  useLayoutEffect(() => {
    if (byTicks || !storedId(last) || cleared.current === last!.actionId) return;
    cleared.current = last!.actionId;
    const [path, field] = rowFieldOf(
      actions.find(({ name }) => name === last!.name)!,
      list.view.id,
    );
    const done = new Set(listOf(sentAt(last!, path)).map(plainText));
    change(checked.filter((row) => done.has(plainText(valueOf(row, field)))), false);
  }, [storedId(last)]);
  if (!column) return {};

  // The most rows that any of the actions, or else the slot, can take.
  const takers = actions.map((one) => fieldAt(one.node, rowFieldOf(one, list.view.id)[0])?.schema);
  const limits = (actions.length ? takers : [slot!.schema]).map((one) => one?.maxItems ?? Infinity);
  const most = Math.max(...limits);
  const fits = (some: Fields[]) =>
    checked.length + some.filter((row) => !isChecked(row)).length <= most;

  const ownBoxes: RowTools = {
    isTicked: isChecked,
    canChange: (row) => isChecked(row) || isOpen(row) && fits([row]),
    onChange: (row) => change([row], !isChecked(row)),
  };
  const addedBoxes: RowTools = {
    check(some, single) {
      const open = some.filter((row) => isOpen(row) || isChecked(row));
      const count = open.filter(isChecked).length;
      return (
        <Checkbox
          aria-label={single
            ? t("Select {name}", { name: rowName(list.view, some[0]) })
            : t("Select this page")}
          disabled={!open.length || !fits(open) && !count}
          checked={count > 0 && count === open.length}
          indeterminate={count > 0 && count < open.length}
          onChange={(on: boolean) => change(open, on && fits(open))}
        />
      );
    },
  };
  return {
    ...byTicks ? ownBoxes : addedBoxes,
    above(found) {
      const matching = found.filter(isOpen);
      const clears = matching.every(isChecked) || !fits(matching);
      return (
        <div className="card-bulk">
          <ActionBar actions={actions} rows={checked}>
            <span className="card-count">
              {t("{count} selected", { count: checked.length })}
              {most < rows.length && ` ${t("(at most {count})", { count: most })}`}
              {(clears ? checked : matching).length > 0 && (
                <button
                  type="button"
                  className="card-link"
                  onClick={() => change(clears ? checked : matching, !clears)}
                >
                  {clears ? t("Select none") : t("Select all {count}", { count: matching.length })}
                </button>
              )}
            </span>
          </ActionBar>
        </div>
      );
    },
  };
}

// Adds checkboxes to a list's rows, and a bar of the actions that apply to all checked rows.

import { Checkbox } from "@ggui-ai/design";
import { useDeliveries } from "@ggui-ai/wire";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "react";
import { t } from "../../language/mod.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { OrderList } from "../form/order.tsx";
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
import { type Total, totalText } from "./totals.ts";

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
  const keyOf = (row: Fields) => plainText(valueOf(row, column));
  const isChecked = (row: Fields) => ids.has(keyOf(row));
  const takers = actions.map((one) => fieldAt(one.node, rowFieldOf(one, list.view.id)[0]));
  // Where the order matters, rows are sent as they were ticked, until the person moves them.
  const ordering = takers.find((field) => field?.isOrdered);
  const inOrder = (some: Fields[], keys = [...ids]) => {
    const places = new Map(keys.map((key, at) => [key, at]));
    const placeOf = (row: Fields) => places.get(keyOf(row)) ?? keys.length;
    return ordering ? some.toSorted((a, b) => placeOf(a) - placeOf(b)) : some;
  };
  const checked = useMemo(() => column && ids.size ? inOrder(rows.filter(isChecked)) : [], [
    ids,
    rows,
    column,
    ordering,
  ]);
  const hold = (some: Fields[], keys?: string[]) => {
    const next = inOrder(some, keys).map((row) => valueOf(row, column));
    if (slot) slot.set(asField(new SchemaNode(slot.schema), next));
    else setLocal(next);
  };
  const change = (some: Fields[], on: boolean) => {
    const touched = new Set(some);
    hold(rows.filter((row) => touched.has(row) ? on : isChecked(row)));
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
  const limits = (actions.length ? takers : [slot]).map((one) => one?.schema.maxItems ?? Infinity);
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
  const { price } = (takers.map((one) => one?.schema["x-total"]).find(Boolean) ?? {}) as Total;
  const total = totalText(list.view, price, checked.map((row) => [row, 1]));
  return {
    ...byTicks ? ownBoxes : addedBoxes,
    // An order grows as rows are ticked. Above the list, it would move the next box away.
    [ordering ? "below" : "above"](found: Fields[]) {
      const matching = found.filter(isOpen);
      const clears = matching.every(isChecked) || !fits(matching);
      return (
        <div className="card-bulk">
          {ordering && checked.length > 0 && (
            <OrderList
              label={ordering.label}
              items={checked.map((row) => ({ key: keyOf(row), label: rowName(list.view, row) }))}
              places={checked.length}
              fewest={checked.length}
              most={checked.length}
              onChange={(keys) => hold(checked, keys)}
            />
          )}
          <ActionBar actions={actions} rows={checked}>
            <span className="card-count">
              {t("{count} selected", { count: checked.length })}
              {most < rows.length && ` ${t("(at most {count})", { count: most })}`}
              {total && <b>{total}</b>}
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

// The buttons, the open form and the status of each row.

import { Alert } from "@ggui-ai/design";
import type { Delivery } from "@ggui-ai/wire";
import { useContext, useMemo, useState } from "react";
import { useViewField } from "../../wire/hooks.ts";
import { nameOf, plainText, valueOf } from "../../views/lazy/fields.ts";
import { type Action, CardModel, sentAt } from "../model.ts";
import type { RowTools } from "../rows/rows.tsx";
import type { Fields } from "../schema/json.ts";
import type { ValueProps } from "../values/value.tsx";
import type { Gestures } from "./gestures.ts";
import { canSend, offerOf } from "./offers.ts";
import { ActionButton, ActionPanel } from "./panel.tsx";
import { Status, wasRefused } from "./status.tsx";

export function rowName({ view: { id, title }, label }: ValueProps, row: Fields): string {
  return nameOf({ label, rows: [], id, title }, row);
}

/** The field of an action that says which row it is about, and the row's field that it holds. */
export function rowFieldOf({ view }: Action, id?: string): [path: string, column: string] {
  const fromRow = Object.entries(view.fields ?? {}).flatMap(([path, { from }]) =>
    from?.startsWith("row.") ? [[path, from.slice(4)] as [string, string]] : []
  );
  return fromRow.find(([, column]) => column === id) ?? fromRow[0] ?? ["", id ?? ""];
}

export function useRowActions(list: ValueProps, rows: Fields[], all: Action[], gestures: Gestures) {
  const { sources } = useContext(CardModel);
  const deliveries = useViewField("deliveries");
  const actions = all.filter(({ view }) => /^(row|change|selection)$/.test(view.as));
  const buttons = actions.filter(({ view }) => view.as === "row");
  const [opened, setOpened] = useState<{ key: string; row: Fields }>();
  const aboutOf = (action: Action, row: Fields) => {
    const [, column] = rowFieldOf(action, list.view.id);
    return `${column} ${plainText(valueOf(row, column))}`;
  };
  const latest = useMemo(() => {
    const byRow = new Map<string, Delivery>();
    for (const delivery of deliveries) {
      const action = actions.find((one) => one.deliveries.includes(delivery));
      if (!action) continue;
      const [path, column] = rowFieldOf(action, list.view.id);
      for (const id of [sentAt(delivery, path)].flat()) {
        byRow.set(`${column} ${plainText(id)}`, delivery);
      }
    }
    return byRow;
  }, [deliveries, actions.length]);
  if (!actions.some(({ view }) => view.as !== "selection")) return {};

  const deliveryOf = (row: Fields) =>
    actions.map((one) => latest.get(aboutOf(one, row))).find(Boolean);
  const offer = (action: Action, row: Fields) => ({
    ...offerOf(action, { ...sources, row }),
    delivery: action.deliveries.find((delivery) => delivery === deliveryOf(row)),
  });
  const openAction = buttons.find(({ key }) => key === opened?.key);
  const openRow = openAction &&
    (rows.includes(opened!.row)
      ? opened!.row
      : rows.find((row) => aboutOf(openAction, row) === aboutOf(openAction, opened!.row)));
  const panel = (row: Fields) => (
    <ActionPanel
      key={openAction!.key}
      {...offer(openAction!, row)}
      onClose={() => setOpened(undefined)}
    />
  );

  const tools: RowTools = {
    pinned: openRow,
    wasActedOn: (row) => !!deliveryOf(row),
    buttons: !buttons.length ? undefined : (row) => {
      const delivery = deliveryOf(row);
      return (
        <div className="card-row-actions">
          {buttons.map((action) => offer(action, row)).filter(canSend).map((one) => {
            const isOpen = row === openRow && one.action === openAction;
            return (
              <ActionButton
                key={one.action.key}
                {...one}
                small
                about={rowName(list, row)}
                open={isOpen}
                onToggle={() => setOpened(isOpen ? undefined : { key: one.action.key, row })}
              />
            );
          })}
          <div role="status">
            {delivery && !needsRoom(delivery) && <Status delivery={delivery} />}
          </div>
        </div>
      );
    },
    detail(row) {
      const delivery = deliveryOf(row);
      const asking = gestures.askingAbout(row);
      // A move or a tick is marked on the row itself. Its status is said only if something is amiss.
      const isAmiss = !buttons.length && /^(offline|unheard)$/.test(delivery?.status ?? "");
      const said = delivery && (needsRoom(delivery) || isAmiss);
      return (row === openRow || asking || said) && (
        <div className="card-row-detail">
          {asking
            ? <ActionPanel {...asking} onClose={gestures.stopAsking} />
            : row === openRow && panel(row)}
          {said && (
            <div role={wasRefused(delivery) ? "alert" : "status"}>
              <Status delivery={delivery} withFields={row !== openRow} />
            </div>
          )}
        </div>
      );
    },
  };
  const formOfRemovedRow = openAction && !openRow && (
    <div className="card-row-detail">
      <Alert variant="warning">
        <bdi>{rowName(list, opened!.row)}</bdi>{" "}
        is no longer in this list. What you entered is kept here.
      </Alert>
      {panel(opened!.row)}
    </div>
  );
  return { tools, formOfRemovedRow };
}

/** A refusal or a message does not fit in the line under a row's buttons. */
function needsRoom(delivery: Delivery): boolean {
  return wasRefused(delivery) || !!delivery.answer?.message;
}

// Gives each row of a list its action buttons, its open form and the status of its last action. A
// form whose row has left the list moves above the list, so that nothing typed is lost.

import { Alert } from "@ggui-ai/design";
import { type Delivery, useWireContext } from "@ggui-ai/wire";
import { Fragment, useContext, useLayoutEffect, useMemo, useState } from "react";
import { mark, rich } from "../../language/mod.ts";
import { useViewField } from "../../wire/hooks.ts";
import { parseJson } from "../../wire/json.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { type Action, CardModel, sentAt } from "../model.ts";
import { rowName } from "../rows/names.ts";
import { PARENT, withChanges } from "../rows/reshape.ts";
import type { RowTools } from "../rows/rows.tsx";
import { type Fields, same } from "../schema/json.ts";
import type { ValueProps } from "../values/value.tsx";
import { formKey, inheritedDrafts } from "./drafts.ts";
import type { Gestures } from "./gestures.ts";
import { appliesTo, bindAction, canSend } from "./bound.ts";
import { ActionButton, ActionPanel } from "./panel.tsx";
import { OwnStatus } from "./refusals.tsx";
import { Status, wasRefused } from "./status.tsx";
import { boxOf, fieldWith, isAllTaps, tapOf } from "./taps.tsx";

const MOST_READ = 500;

interface RowForm {
  /** The action's key. */
  key: string;
  row: Fields;
}

/** The fields of an action that come from its row, and the row's field that each holds. */
function columnsOf({ view }: Action): [path: string, column: string][] {
  return Object.entries(view.fields ?? {}).flatMap(([path, { from }]) =>
    from?.startsWith("row.") ? [[path, from.slice(4)] as [string, string]] : []
  );
}

/** The field of an action that says which row it is about, and the row's field that it holds. */
export function rowFieldOf(action: Action, id?: string): [path: string, column: string] {
  const fromRow = columnsOf(action);
  return fromRow.find(([, column]) => column === id) ?? fromRow[0] ?? ["", id ?? ""];
}

/** Where rows share an id, as pods in two namespaces do, their other fields tell them apart. */
function keyFieldsOf(action: Action, rows: Fields[], id?: string): [string, string][] {
  const first = rowFieldOf(action, id);
  const others = columnsOf(action).filter(([path]) => path !== first[0]);
  if (action.view.as !== "row" || !others.length) return [first];
  const isKey = first[1] === id &&
    new Set(rows.map((row) => plainText(valueOf(row, id)))).size === rows.length;
  const isLasting = (column: string) => !/(^|\.)(etag|version|revision)$/.test(column);
  return [
    first,
    ...others.filter(([, column]) => isKey ? column.startsWith(PARENT) : isLasting(column)),
  ];
}

export function useRowActions(list: ValueProps, rows: Fields[], all: Action[], gestures: Gestures) {
  const store = useWireContext();
  const { sources } = useContext(CardModel);
  const deliveries = useViewField("deliveries");
  const actions = all.filter(({ view }) => /^(row|change|selection)$/.test(view.as));
  const buttons = actions.filter(({ view }) => view.as === "row");
  const [opened, setOpened] = useState<RowForm>();
  const [carried, setCarried] = useState<RowForm[]>([]);
  const keyFields = useMemo(
    () => new Map(actions.map((one) => [one.key, keyFieldsOf(one, rows, list.view.id)])),
    [rows, list.view, actions.map(({ key }) => key).join()],
  );
  const aboutOf = (action: Action, row: Fields) =>
    keyFields.get(action.key)!
      .map(([, column]) => `${column} ${plainText(valueOf(row, column))}`).join("\n");
  const findRow = (action: Action, row: Fields) =>
    rows.includes(row) ? row : rows.find((one) => aboutOf(action, one) === aboutOf(action, row));

  // Visible rows have reopened their drafts from the previous card by now. Show the forms of the
  // remaining drafts above the list.
  useLayoutEffect(() => {
    const inherited = inheritedDrafts(store);
    const forms = [...inherited].flatMap((draftKey) => {
      const [name, fixed] = parseJson(draftKey) as [string, Fields];
      const kept = store.view.drafts?.[draftKey];
      const action = buttons.find((one) =>
        one.name === name && Object.entries(one.view.fields ?? {})
          .every(([path, field]) => !("value" in field) || same(fixed[path], field.value))
      );
      if (!action || !kept || store.view.state !== "live") return [];
      const cells = columnsOf(action).map(([path, column]) => [column, fixed[path]]);
      const known = withChanges({}, Object.fromEntries(cells));
      const row = findRow(action, known) ?? known;
      inherited.delete(draftKey);
      store.keepDraft(draftKey, undefined);
      store.keepDraft(formKey(name, bindAction(action, { ...sources, row }).fixed), kept);
      return { key: action.key, row };
    });
    if (forms.length) setCarried(forms);
  }, []);

  const latest = useMemo(() => {
    const byRow = new Map<string, Delivery>();
    for (const delivery of deliveries) {
      const action = actions.find((one) => one.deliveries.includes(delivery));
      if (!action) continue;
      const [[path, column], ...others] = keyFields.get(action.key)!;
      const rest = others.map(([path, column]) => `${column} ${plainText(sentAt(delivery, path))}`);
      for (const id of [sentAt(delivery, path)].flat()) {
        byRow.set([`${column} ${plainText(id)}`, ...rest].join("\n"), delivery);
      }
    }
    return byRow;
  }, [deliveries, keyFields]);
  if (!actions.some(({ view }) => view.as !== "selection")) return {};

  const deliveryOf = (row: Fields) =>
    actions.map((one) => latest.get(aboutOf(one, row))).find(Boolean);
  const bind = (action: Action, row: Fields) => ({
    ...bindAction(action, { ...sources, row }),
    delivery: action.deliveries.find((delivery) => delivery === deliveryOf(row)),
  });
  const openAction = buttons.find(({ key }) => key === opened?.key);
  const openRow = openAction && findRow(openAction, opened!.row);
  const close = (action: Action, row: Fields) => {
    const isOther = (form?: RowForm) =>
      form?.key !== action.key || aboutOf(action, form.row) !== aboutOf(action, row);
    setOpened((form) => isOther(form) ? form : undefined);
    setCarried((forms) => forms.filter(isOther));
  };
  const toggle = (action: Action, row: Fields, isOpen: boolean) => {
    close(action, row);
    if (!isOpen) setOpened({ key: action.key, row });
  };
  const panel = (action: Action, row: Fields) => (
    <ActionPanel
      key={action.key}
      {...bind(action, row)}
      isNamed={buttons.filter(({ asks }) => asks.length).length > 1}
      onClose={() => close(action, row)}
    />
  );
  const status = (delivery: Delivery, withFields: boolean) => (
    <div role={wasRefused(delivery) ? "alert" : "status"}>
      <OwnStatus
        action={actions.find((one) =>
          one.deliveries.includes(delivery)
        )!}
        {...{ delivery, withFields }}
      />
    </div>
  );

  const offered = (among: Action[], row: Fields) =>
    among.filter((action) => appliesTo(action, row)).map((one) => bind(one, row)).filter(canSend);
  const switched = buttons.flatMap((action) => {
    const columnOf = (row: Fields) =>
      offered([action], row).map((one) => tapOf(one, "")?.column)[0];
    return rows.length && rows.length <= MOST_READ && rows.every(columnOf)
      ? columnOf(rows[0])!
      : [];
  });
  const inCells = buttons.filter((action) => fieldWith(action, "x-cells"));
  const beside = buttons.filter((action) => !inCells.includes(action) || !isAllTaps(action));

  const tools: RowTools = {
    pinned: openRow,
    wasActedOn: (row) => !!deliveryOf(row),
    cell: (row, column, label) =>
      offered(inCells, row)
        .map((one) => boxOf(one, column, `${label}: ${rowName(list.view, row)}`)).find(Boolean),
    buttons: !beside.length ? undefined : (row) => {
      const delivery = deliveryOf(row);
      return (
        <div className="card-row-actions">
          {offered(beside, row).map((one) => {
            const isOpen = row === openRow && one.action === openAction;
            const about = rowName(list.view, row);
            const tap = tapOf(one, about);
            return (
              <Fragment key={one.action.key}>
                {tap?.control}
                {(!tap || one.action.asks.length > 1) && (
                  <ActionButton
                    {...one}
                    small
                    about={about}
                    open={isOpen}
                    onToggle={() => toggle(one.action, row, isOpen)}
                  />
                )}
              </Fragment>
            );
          })}
          <div role="status">
            {delivery && !needsOwnLine(delivery) && <Status delivery={delivery} />}
          </div>
        </div>
      );
    },
    detail(row) {
      const delivery = deliveryOf(row);
      const asking = gestures.askingAbout(row);
      // A move or a tick is marked on the row itself. Its status is said only if something is amiss.
      const isAmiss = !beside.length && /^(offline|unheard)$/.test(delivery?.status ?? "");
      const said = delivery && (needsOwnLine(delivery) || isAmiss);
      return (row === openRow || asking || said) && (
        <div className="card-row-detail">
          {asking
            ? <ActionPanel {...asking} onClose={gestures.stopAsking} />
            : row === openRow && panel(openAction!, row)}
          {said && status(delivery, row !== openRow)}
        </div>
      );
    },
  };
  const detachedForms = [...carried, ...opened && !openRow ? [opened] : []].map((form) => {
    const action = buttons.find(({ key }) => key === form.key);
    if (!action) return null;
    const listed = findRow(action, form.row);
    const row = listed ?? form.row;
    const { delivery } = bind(action, row);
    return (
      <div className="card-row-detail" key={form.key + aboutOf(action, row)}>
        <Alert variant="warning">
          {rich(
            listed
              ? mark("{name} is elsewhere in this list. What you entered is kept here.")
              : mark("{name} is no longer in this list. What you entered is kept here."),
            { name: <bdi>{rowName(list.view, row)}</bdi> },
          )}
        </Alert>
        {panel(action, row)}
        {delivery && status(delivery, false)}
      </div>
    );
  });
  return { tools, detachedForms, switched };
}

/** A refusal or a message does not fit in the line under a row's buttons. */
function needsOwnLine(delivery: Delivery): boolean {
  return wasRefused(delivery) || delivery.answer?.outcome === "done" && !!delivery.answer.message;
}

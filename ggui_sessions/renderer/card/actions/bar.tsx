// Draws a row of action buttons, the status of what was sent, and the form that a button opens. The
// `main` action's form is always open, above the buttons.

import { useDeliveries } from "@ggui-ai/wire";
import { type ReactNode, useContext, useLayoutEffect, useState } from "react";
import { t } from "../../language/mod.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { MapView, Picture } from "../../views/lazy/mod.tsx";
import { IME_KEY_CODE } from "../form/mod.tsx";
import { type Action, CardModel, storedId } from "../model.ts";
import { rowsOf } from "../rows/reshape.ts";
import type { Fields } from "../schema/json.ts";
import { appliesTo, bindAction, canSend } from "./bound.ts";
import { formKey, useChangedFields } from "./drafts.ts";
import { ActionButton, ActionForm, ActionPanel } from "./panel.tsx";
import { OwnStatus } from "./refusals.tsx";
import { wasRefused } from "./status.tsx";
import "./actions.css";

interface ActionBarProps {
  actions: Action[];
  main?: Action;
  /** Names the main form. */
  heading?: string;
  /** The checked rows, for actions on several. */
  rows?: Fields[];
  children?: ReactNode;
}

const NO_ROWS: Fields[] = [];

export function ActionBar({ actions, main, heading, rows, children }: ActionBarProps) {
  const { sources, picked, pick } = useContext(CardModel);
  const [opened, setOpened] = useState<string>();
  const rowsFor = (action: Action) => rows?.filter((row) => appliesTo(action, row));
  const bind = (action: Action) =>
    bindAction(action, rows ? { ...sources, rows: rowsFor(action) } : sources);
  const lacksPoint = (action: Action) => action.view.as === "pick" && !canSend(bind(action));
  const idle = (action: Action) =>
    rowsFor(action)?.length === 0 && !action.view.optional || lacksPoint(action);
  const open = actions.find((action) => action.key === opened && !idle(action));
  if (opened && !open) setOpened(undefined);
  const primary = main || rows ? undefined : actions.find(({ view }) => !view.tone);

  // Nobody expects a refusal or a "Later" to take their changes along.
  const changed = useChangedFields(main && actions.length > 1 ? bind(main) : undefined);
  const unsent = ({ view, node }: Action) =>
    !view.tone && changed.some((key) => !node.declares(key)) ? main!.label : undefined;

  // Picking a time slot or a map point opens the form that it fills. Sending clears the pick.
  const picks = actions.filter(({ view }) => view.as === "pick");
  const filled = picks.filter(({ view }) => picked && view.on === picked.on);
  useLayoutEffect(() => {
    if (filled.length === 1 && filled[0].asks.length) setOpened(filled[0].key);
  }, [picked]);
  const sent = picks.map(({ deliveries }) => storedId(deliveries.at(-1))).join();
  useLayoutEffect(() => void (picks.length && pick(undefined)), [sent]);

  // A pick that has no list to be made on gets a map or a picture of its own.
  const own = picks.find(({ view }) => view.on === undefined);
  const picture = own?.view.picture;
  const picking = {
    picked: picked?.on === undefined ? picked?.values : undefined,
    onPick: (values: Fields) => pick({ values }),
  };

  const isApart = !!main?.schema["x-apart"];
  const buttons = (shown: Action[], submit?: ReactNode) => (
    <div className="card-buttons">
      {children}
      {shown.map((action) =>
        action === main ? submit : (
          <ActionButton
            key={action.key}
            {...bind(action)}
            unsent={unsent(action)}
            primary={action === primary}
            small={!!rows}
            disabled={idle(action)}
            open={action === open}
            onToggle={() => setOpened(action === open ? undefined : action.key)}
          />
        )
      )}
      <Statuses actions={shown} />
    </div>
  );
  return (
    <div
      className="card-actions"
      data-view={main?.view.as}
      onKeyDownCapture={main?.view.as === "composer" ? sendOnEnter : undefined}
      data-single={isOneLine(main) && actions.length === 1 || undefined}
    >
      {heading && (
        <div className="card-block-head">
          <h2 dir="auto">{heading}</h2>
        </div>
      )}
      {picture
        ? (
          <Picture
            {...picking}
            {...picture}
            src={`${valueOf(sources.props, picture.source)}`}
            rows={rowsOf({}, valueOf(sources.props, picture.marks))}
          />
        )
        : own && <MapView {...picking} label={t("Map")} rows={NO_ROWS} lat="lat" lng="lng" />}
      {main && (
        <ActionForm {...bind(main)}>
          {(submit) => buttons(isApart ? [main] : actions, submit)}
        </ActionForm>
      )}
      {(!main || isApart) && buttons(actions.filter((action) => action !== main))}
      {open && (
        <ActionPanel
          key={open.key}
          {...bind(open)}
          unsent={unsent(open)}
          isNamed={actions.filter(({ asks }) => asks.length).length > 1}
          beside={main && formKey(main.name, bind(main).fixed)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}

/** In a composer Enter sends, and Shift+Enter starts a new line. A phone's keyboard has no Shift. */
function sendOnEnter(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key !== "Enter" || event.shiftKey || isComposing || !target.matches("textarea")) return;
  if (event.ctrlKey || event.metaKey || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  if (!event.repeat) {
    target.closest(".card-form")!.querySelector<HTMLElement>("[data-about]")?.click();
  }
}

/** A search box, a composer or one short text shares a line with its button. */
function isOneLine(action?: Action): boolean {
  return action?.asks.length === 1 &&
    (action.view.as === "composer" || action.asks[0].kind === "text");
}

/** The newest action, and each other one that is still on its way or was refused. */
function Statuses({ actions }: { actions: Action[] }) {
  const newest = useDeliveries()
    .findLast((delivery) => actions.some((one) => one.deliveries.includes(delivery)));
  return (
    <div className="card-statuses" role="status">
      {actions.map((action) => {
        const { key, label, asks, deliveries } = action;
        const last = deliveries.at(-1);
        return last && (last === newest || last.status !== "answered" || wasRefused(last)) && (
          <OwnStatus
            key={key}
            action={action}
            delivery={last}
            label={actions.length > 1 ? label : undefined}
            withFields={!asks.length}
          />
        );
      })}
    </div>
  );
}

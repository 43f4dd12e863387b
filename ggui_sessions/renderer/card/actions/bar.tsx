// A row of actions with their statuses. One of them may have its form always open, above the row.

import { useDeliveries } from "@ggui-ai/wire";
import { type ReactNode, useState } from "react";
import { type Action, type Slot } from "../model.ts";
import { fixedFor } from "../schema/actions.ts";
import { ActionButton, ActionForm, ActionPanel, type Offer } from "./panel.tsx";
import { Status, wasRefused } from "./status.tsx";
import "./actions.css";

interface ActionBarProps {
  actions: Action[];
  main?: Action;
  shared?: Slot[];
  /** For actions on a table's checked rows: the ids that each would be about. */
  idsFor?(action: Action): unknown[];
  children?: ReactNode;
}

export function ActionBar({ actions, main, shared, idsFor, children }: ActionBarProps) {
  const [opened, setOpened] = useState<string>();
  const offer = (action: Action): Offer => ({
    action,
    fixed: fixedFor(action, idsFor?.(action)),
    delivery: action.deliveries.at(-1),
  });
  const idle = (action: Action) => idsFor?.(action).length === 0;
  const open = actions.find((action) => action.name === opened && !idle(action));
  if (opened && !open) setOpened(undefined);
  const primary = main || idsFor ? undefined : actions.find((action) => !action.destructive);

  const buttons = (submit?: ReactNode) => (
    <div className="card-buttons">
      {children}
      {actions.map((action) =>
        action === main ? submit : (
          <ActionButton
            key={action.name}
            {...offer(action)}
            primary={action === primary}
            small={!!idsFor}
            disabled={idle(action)}
            open={action === open}
            onToggle={() => setOpened(action === open ? undefined : action.name)}
          />
        )
      )}
      <Statuses actions={actions} />
    </div>
  );
  return (
    <div
      className="card-actions"
      data-single={main?.searches && main.asks.length === 1 || undefined}
    >
      {main ? <ActionForm {...offer(main)} shared={shared}>{buttons}</ActionForm> : buttons()}
      {open && (
        <ActionPanel
          key={open.name}
          {...offer(open)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}

/** The newest action, and each other one that is still on its way or was refused. */
function Statuses({ actions }: { actions: Action[] }) {
  const newest = useDeliveries().findLast(({ name }) => actions.some((one) => one.name === name));
  return (
    <div className="card-statuses" role="status">
      {actions.map(({ name, entry, asks, deliveries }) => {
        const last = deliveries.at(-1);
        const label = actions.length > 1 ? entry.label : undefined;
        return last && (last === newest || last.status !== "answered" || wasRefused(last)) &&
          <Status key={name} delivery={last} label={label} withFields={!asks.length} />;
      })}
    </div>
  );
}

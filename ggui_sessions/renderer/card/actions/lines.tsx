// Opens an action's form under the line of a diff that the person picks.

import type { Delivery } from "@ggui-ai/wire";
import { useContext, useState } from "react";
import { eitherOf, t } from "../../language/mod.ts";
import { entriesOf } from "../../views/lazy/fields.ts";
import type { DiffProps, PickedLine } from "../../views/types.ts";
import { type Action, CardModel, sentAt } from "../model.ts";
import { type Fields, same } from "../schema/json.ts";
import type { ValueProps } from "../values/value.tsx";
import { bindAction, canSend } from "./bound.ts";
import { ActionButton, ActionPanel } from "./panel.tsx";
import { isGenerated } from "./sources.ts";

type LineTools = Pick<DiffProps, "onPickLine" | "picksOldLines" | "renderLine">;

export function useLinePicks({ view, label }: ValueProps, rows: Fields[], all: Action[]) {
  const { sources } = useContext(CardModel);
  const [picked, setPicked] = useState<{ place: unknown; action?: string }>();
  const actions = all.filter((action) => action.view.as === "line");
  if (!actions.length) return {};

  const entries = entriesOf({ label, rows, id: view.id, title: view.title });
  const keys = new Map(entries.map(({ row, key }) => [row, key]));
  const placeOf = (
    row: Fields,
    { path, side, line }: PickedLine,
  ) => [keys.get(row), path ?? "", side, line];
  const close = () => setPicked(undefined);
  const tools: LineTools = {
    picksOldLines: actions.some((action) => action.view.sides),
    onPickLine(row, line) {
      const place = placeOf(row, line);
      setPicked(same(place, picked?.place) ? undefined : { place });
    },
    renderLine(row, line) {
      if (!picked || !same(placeOf(row, line), picked.place)) return;
      // With no field for the side, an old line's number would be taken for a new one's.
      const fitting = actions.filter(({ view }) => view.sides || line.side === "new")
        .map((action) => {
          const pick = { ...line, side: action.view.sides?.[line.side] };
          const bound = bindAction(action, { ...sources, row, pick });
          const isOwn = (delivery: Delivery) =>
            Object.entries(bound.fixed).every(([path, value]) =>
              isGenerated(action.view.fields![path].from) || same(sentAt(delivery, path), value)
            );
          return { ...bound, delivery: action.deliveries.findLast(isOwn) };
        }).filter(canSend);
      const isLone = fitting.length === 1 && fitting[0].action.asks.length > 0;
      const open = fitting.find(({ action }) => isLone || action.key === picked.action);
      if (open) return <ActionPanel key={open.action.key} {...open} onClose={close} />;
      return fitting.length > 0 && (
        <div className="card-buttons">
          {fitting.map((one) => (
            <ActionButton
              key={one.action.key}
              {...one}
              small
              open={false}
              onToggle={() => setPicked({ ...picked, action: one.action.key })}
            />
          ))}
        </div>
      );
    },
  };
  const names = eitherOf(actions.map((action) => `“${action.label}”`));
  return { tools, hint: <p className="card-hint">{t("Pick a line for {names}.", { names })}</p> };
}

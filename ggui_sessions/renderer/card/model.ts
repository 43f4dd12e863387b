// Joins the card's view with its live values and its ways to send.

import {
  type ActionEntry,
  type Contract,
  type Delivery,
  type Schema,
  useWireContext,
} from "@ggui-ai/wire";
import { createContext, useMemo, useState } from "react";
import { useViewField } from "../wire/hooks.ts";
import type { ActionView, SlotView, View } from "../wire/views.ts";
import { valueOf } from "../views/lazy/fields.ts";
import {
  fieldAt,
  isMadeOnSending,
  made,
  partsOfPick,
  type Sources,
  WHOLE,
} from "./actions/sources.ts";
import { withChanges } from "./rows/reshape.ts";
import { type Fields, own, same } from "./schema/json.ts";
import { Shape } from "./schema/shape.ts";
import { useLandedProps } from "./streams/landing.ts";

/** One way to send an action. An action that carries a verb has one for each verb. */
export interface Action {
  name: string;
  /** Tells the ways of one action apart. */
  key: string;
  view: ActionView;
  label: string;
  confirm?: boolean;
  schema: Schema;
  shape: Shape;
  /** The fields that the person fills in. */
  asks: Shape[];
  send(data: unknown): void;
  /** Oldest first. */
  deliveries: Delivery[];
}

export interface Slot {
  name: string;
  view: SlotView;
  schema: Schema;
  value: unknown;
  set(value: unknown): void;
}

export interface Model {
  view: View;
  sources: Sources;
  actions: Action[];
  slots: Slot[];
  /** The slot or point that was last picked, and the prop whose calendar or map it is on. */
  picked?: { on?: string; values: Fields };
  pick(picked?: Model["picked"]): void;
}

export const CardModel = createContext<Model>(undefined!);

export function useModel(given: Fields): Model {
  const store = useWireContext();
  const contract = useViewField("contract");
  const sent = useViewField("view");
  const view = useMemo(() => sent ?? plainView(contract), [sent]);
  const deliveries = useViewField("deliveries");
  const mirrored = useViewField("context");
  const props = useLandedProps(given, view);
  const [picked, pick] = useState<Model["picked"]>();

  const plans = useMemo(
    () =>
      Object.entries(view.actions ?? {}).flatMap(([name, first]) =>
        [first, ...first.also ?? []].map((way, at) =>
          planAction(name, at, way, contract.actionSpec![name])
        )
      ).filter((action) => action.view.as !== "hidden"),
    [view.actions],
  );
  const actions = plans.map((plan) => ({
    ...plan,
    deliveries: deliveries.filter((delivery) => isSentBy(plan, delivery)),
    send: (data: unknown) => store.act(plan.name, withMadeFields(plan, data)),
  }));
  const slots = useMemo(() =>
    Object.entries(view.context ?? {}).map(([name, slot]) => ({
      name,
      view: slot,
      schema: slot.form ?? contract.contextSpec![name].schema,
      value: store.slotValue(name),
      set: (value: unknown) => store.setSlot(name, value),
    })), [view.context, mirrored]);
  const sources = useMemo(() => ({
    props,
    context: Object.fromEntries(slots.map(({ name, value }) => [name, value])),
    pick: picked && partsOfPick(picked.values),
  }), [props, slots, picked]);
  return { view, sources, actions, slots, picked, pick };
}

/** Every prop as it is, and every action as a button. */
function plainView({ propsSpec, actionSpec }: Contract): View {
  const each = <One>(entries: object = {}, view: One) =>
    Object.fromEntries(Object.keys(entries).map((name) => [name, view]));
  return {
    props: each(propsSpec?.properties, { as: "text" }),
    actions: each(actionSpec, { as: "button" }),
  };
}

type Plan = Omit<Action, "send" | "deliveries">;

function planAction(name: string, at: number, view: ActionView, entry: ActionEntry): Plan {
  const schema = view.form ?? entry.schema ?? { type: "null" };
  const shape = new Shape(schema, name);
  const isFilled = (path: string) => {
    const field = own(view.fields, path);
    return !!field && ("value" in field || (field.from ?? "ask") !== "ask");
  };
  const asked = (field: Shape, path: string): Shape[] => {
    if (field.kind === "const" || isFilled(path)) return [];
    if (field.kind !== "object" || path.includes(".")) return [field];
    return field.fields.flatMap((one) => asked(one, path ? `${path}.${one.key}` : one.key));
  };
  const { label = entry.label } = view;
  const asks = asked(shape, WHOLE);
  return { name, key: `${name} ${at}`, view, label, confirm: entry.confirm, schema, shape, asks };
}

/** The ways of one action differ in the verb that they carry. */
function isSentBy({ name, view }: Plan, delivery: Delivery): boolean {
  return name === delivery.name && Object.entries(view.fields ?? {})
    .every(([path, field]) => !("value" in field) || same(sentAt(delivery, path), field.value));
}

export function sentAt({ data }: Delivery, path: string): unknown {
  return path === WHOLE ? data : valueOf(data as Fields, path);
}

function withMadeFields({ view, shape }: Plan, data: unknown): unknown {
  const fields = Object.entries(view.fields ?? {}).filter(([, { from }]) => isMadeOnSending(from))
    .map(([path, { from }]) => [path, made(from!, fieldAt(shape, path))]);
  const values = Object.fromEntries(fields);
  return WHOLE in values ? values[WHOLE] : withChanges(data, values);
}

/** The id of a delivery that the server has stored. */
export function storedId(delivery?: Delivery): string | undefined {
  return delivery && !/^(sending|offline|refused)$/.test(delivery.status)
    ? delivery.actionId
    : undefined;
}

/** Whether the agent has yet to answer it. */
export function isAwaited({ status }: Delivery): boolean {
  return status !== "answered" && status !== "refused";
}

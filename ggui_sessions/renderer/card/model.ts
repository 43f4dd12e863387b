// Builds the model that the built-in card's parts share: the view (the server's description of how
// to draw the card), the current props, each action with its `send`, and each context slot.

import {
  type ActionEntry,
  type Contract,
  type Delivery,
  type Schema,
  useWireContext,
} from "@ggui-ai/wire";
import { createContext, useMemo, useState } from "react";
import { useViewField } from "../wire/hooks.ts";
import { isStored } from "../wire/reducer.ts";
import type { ActionView, SlotView, View } from "../wire/views.ts";
import { valueOf } from "../views/lazy/fields.ts";
import {
  fieldAt,
  generatedValue,
  isGenerated,
  partsOfPick,
  type Sources,
  WHOLE,
} from "./actions/sources.ts";
import { withChanges } from "./rows/reshape.ts";
import { type Fields, own, same } from "./schema/json.ts";
import { SchemaNode } from "./schema/schema-node.ts";
import { useOfferedStreams, usePropsWithStreams } from "./streams/apply.ts";

/** One control for an action. An action such as `task {op}` has one for each value of `op`. */
export interface Action {
  name: string;
  /** Tells apart the controls of one action. */
  key: string;
  view: ActionView;
  label: string;
  confirm?: boolean;
  schema: Schema;
  node: SchemaNode;
  /** The fields that the person fills in. */
  asks: SchemaNode[];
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
  const props = usePropsWithStreams(given, view);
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
    send: (data: unknown) => store.act(plan.name, withGeneratedFields(plan, data)),
  }));
  const slots = useMemo(() =>
    Object.entries(view.context ?? {}).map(([name, slot]) => ({
      name,
      view: slot,
      schema: slot.form ?? contract.contextSpec![name].schema,
      value: store.slotValue(name),
      set: (value: unknown) => store.setSlot(name, value),
    })), [view.context, mirrored]);
  const streams = useOfferedStreams(view);
  const sources = useMemo(() => ({
    props,
    streams,
    views: view.props,
    context: Object.fromEntries(slots.map(({ name, value }) => [name, value])),
    pick: picked && partsOfPick(picked.values),
  }), [props, streams, view, slots, picked]);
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

type PlannedAction = Omit<Action, "send" | "deliveries">;

function planAction(name: string, at: number, view: ActionView, entry: ActionEntry): PlannedAction {
  const schema = view.form ?? entry.schema ?? { type: "null" };
  const node = new SchemaNode(schema, name);
  const isFilled = (path: string) => {
    const field = own(view.fields, path);
    return !!field && ("value" in field || (field.from ?? "ask") !== "ask");
  };
  const asked = (field: SchemaNode, path: string): SchemaNode[] => {
    if (field.kind === "const" || isFilled(path)) return [];
    if (field.kind !== "object" || path.includes(".")) return [field];
    return field.fields.flatMap((one) => asked(one, path ? `${path}.${one.key}` : one.key));
  };
  const { label = entry.label } = view;
  const asks = asked(node, WHOLE);
  return { name, key: `${name} ${at}`, view, label, confirm: entry.confirm, schema, node, asks };
}

/**
 * Whether this control sent it. The controls of one action differ in their fixed `value` fields.
 */
function isSentBy({ name, view }: PlannedAction, delivery: Delivery): boolean {
  return name === delivery.name && Object.entries(view.fields ?? {})
    .every(([path, field]) => !("value" in field) || same(sentAt(delivery, path), field.value));
}

export function sentAt({ data }: Delivery, path: string): unknown {
  return path === WHOLE ? data : valueOf(data as Fields, path);
}

function withGeneratedFields({ view, node }: PlannedAction, data: unknown): unknown {
  const fields = Object.entries(view.fields ?? {}).filter(([, { from }]) => isGenerated(from))
    .map(([path, { from }]) => [path, generatedValue(from!, fieldAt(node, path))]);
  const values = Object.fromEntries(fields);
  return WHOLE in values ? values[WHOLE] : withChanges(data, values);
}

/** The id of a delivery that the server has stored. */
export function storedId(delivery?: Delivery): string | undefined {
  return delivery && isStored(delivery) ? delivery.actionId : undefined;
}

/** Whether the agent has yet to answer it. */
export function isAwaited({ status }: Delivery): boolean {
  return status !== "answered" && status !== "refused";
}

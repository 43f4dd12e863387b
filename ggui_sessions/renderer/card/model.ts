// Joins the plans made from the contract with the card's live values and its ways to send.

import { useAction, useCard, useDeliveries, useGguiContext } from "@ggui-ai/wire";
import type { Delivery } from "@ggui-ai/wire";
import { createContext, useMemo } from "react";
import { type ActionPlan, planActions } from "./schema/actions.ts";
import { type Fields, own } from "./schema/json.ts";
import { type Place, placesIn } from "./schema/links.ts";
import { tabulate } from "./schema/rows.ts";
import { Shape } from "./schema/shape.ts";
import { planSlot, type SlotPlan } from "./schema/slots.ts";
import { withSuggestions } from "./schema/suggestions.ts";

export interface Action extends ActionPlan {
  send(data: unknown): void;
  /** Oldest first. */
  deliveries: Delivery[];
}

export interface Slot extends SlotPlan {
  value: unknown;
  set(value: unknown): void;
}

export interface Model {
  props: Place[];
  actions: Action[];
  slots: Slot[];
  /** Whether the agent has set the prop `error`. */
  hasError: boolean;
}

/** `filters` are the slots that may narrow the card's tables. */
export const CardModel = createContext<Model & { filters: Slot[] }>(undefined!);

export function useModel(values: Fields): Model {
  const { contract } = useCard();
  const deliveries = useDeliveries();
  const shapes = useMemo(() =>
    Object.entries(contract.propsSpec?.properties ?? {})
      .map(([key, { schema, description }]) => new Shape({ description, ...schema }, key)), [
    contract,
  ]);

  const plans = useMemo(() => {
    const props = tabulate(shapes.map((shape) => ({
      shape,
      value: own(values, shape.key),
      path: shape.key,
    })));
    const places = placesIn(props);
    return {
      props,
      actions: withSuggestions(planActions(contract.actionSpec ?? {}, places), places),
      slots: Object.entries(contract.contextSpec ?? {}).map((one) => planSlot(...one, places)),
    };
  }, [shapes, values]);

  // A contract never changes, so these hooks are always called in the same order.
  const actions = plans.actions.map((plan) => {
    const send = useAction(plan.name);
    const sent = deliveries.filter(({ name }) => name === plan.name);
    return { ...plan, deliveries: sent, send };
  });
  const slots = plans.slots.map((plan) => {
    const [value, set] = useGguiContext(plan.name);
    return { ...plan, value, set };
  });
  return {
    props: plans.props,
    actions,
    slots,
    hasError: typeof values.error === "string" && values.error !== "",
  };
}

export function isUnsent({ status }: Delivery): boolean {
  return status === "sending" || status === "offline";
}

/** The id of a delivery that the server has stored. */
export function storedId(delivery?: Delivery): string | undefined {
  return delivery && !isUnsent(delivery) && delivery.status !== "refused"
    ? delivery.actionId
    : undefined;
}

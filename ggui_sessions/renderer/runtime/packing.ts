// Carries props from the page into a card's frame cheaply. A change travels without the props that
// it gives, and whole props travel as JSON, which is read several times faster than a cloned object.

import { applyChange } from "../wire/changes.ts";
import type { ToCard } from "../wire/port.ts";
import type { CardView, Values } from "../wire/types.ts";

export type Packed = ToCard & { propsJson?: string };

export function pack(message: ToCard): Packed {
  const props = propsIn(message);
  if (!props) return message;
  if (message.type === "change" && message.patch) return withProps(message, undefined);
  try {
    return { ...withProps(message, undefined), propsJson: JSON.stringify(props) };
  } catch {
    // They hold a `bigint`.
    return message;
  }
}

/** Returns the function that undoes `pack`. It must be given every message, in order. */
export function unpacker(): (message: Packed) => ToCard {
  let held: Values = {};
  return (message) => {
    const patch = message.type === "change" && message.patch;
    const sent = message.propsJson ? JSON.parse(message.propsJson) : propsIn(message);
    if (!patch && !sent) return message;
    held = patch ? applyChange(held, patch) : sent;
    return withProps(message, held);
  };
}

function propsIn(message: ToCard): Values | undefined {
  if (message.type === "show") return message.view.props;
  return message.type === "change" ? message.change.props : undefined;
}

function withProps(message: ToCard, props: Values | undefined): ToCard {
  if (message.type === "show") return { ...message, view: { ...message.view, props } as CardView };
  return message.type === "change" ? { ...message, change: { ...message.change, props } } : message;
}

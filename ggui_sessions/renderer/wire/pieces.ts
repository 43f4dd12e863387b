// Keeps a streamed text whole in a bounded number of items, by joining its oldest pieces.

import { withChanges } from "../card/rows/reshape.ts";
import { type Fields, own } from "../card/schema/json.ts";
import { plainText, valueOf } from "../views/lazy/fields.ts";
import type { StreamItem } from "./types.ts";
import type { StreamView, View } from "./views.ts";

/** Whether the channel's items make one text. In a chat they make many, so they stay apart. */
export function isOneText(view: View | undefined, channel: string): boolean {
  const { as, into } = own(view?.streams, channel) ?? {};
  return into === undefined
    ? as === "document"
    : as === "text" && own(view?.props, into)?.as !== "chat";
}

/** The first repaint of the prop that came after the item. */
export function repaintAfter(stream: StreamView, { seq }: StreamItem) {
  return stream.repaints?.find(([last]) => last >= seq);
}

export function joined({ text }: StreamView, items: readonly StreamItem[]): string {
  const pieces = items.at(-1)?.mode === "replace" ? items.slice(-1) : items;
  return pieces.map(({ payload }) => plainText(text ? valueOf(payload as Fields, text) : payload))
    .join("");
}

/** One item that stands for them all. Pieces that a repaint has outdated are left out. */
export function asOneItem(stream: StreamView, items: readonly StreamItem[]): StreamItem {
  const last = items.at(-1)!;
  const repaint = repaintAfter(stream, last);
  const text = joined(stream, items.filter((item) => repaintAfter(stream, item) === repaint));
  return {
    ...last,
    payload: stream.text ? withChanges(last.payload, { [stream.text]: text }) : text,
  };
}

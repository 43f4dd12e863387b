// Applies the items that an agent streams to the props that the card's view names: they add or
// change rows, merge into an object, or extend a text. A later change of the prop overrides them.

import { useMemo, useRef } from "react";
import { useViewField } from "../../wire/hooks.ts";
import { isOneText, joined, repaintAfter } from "../../wire/pieces.ts";
import type { StreamItem } from "../../wire/types.ts";
import type { StreamView, View } from "../../wire/views.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { listOf, withChanges } from "../rows/reshape.ts";
import { type Fields, isObject, own, same } from "../schema/json.ts";

/** The runtime keeps fewer, but a chat needs all its pieces, and a row its last change. */
const MAX_ITEMS = 50_000;
const REMOVALS = /^(delete|remove)d?$/i;

/** Every item that this card has seen, oldest first. A long text's oldest pieces come as one. */
export function useAllItems(): readonly StreamItem[] {
  const newest = useViewField("streamItems");
  const view = useViewField("view");
  const all = useRef<readonly StreamItem[]>([]);
  return useMemo(() => {
    const last = all.current.at(-1)?.seq ?? 0;
    if (!newest.some(({ seq }) => seq > last)) return all.current;
    const texts = Object.keys(view?.streams ?? {}).filter((name) => isOneText(view, name));
    return all.current = [
      ...all.current.filter(({ channel }) => !texts.includes(channel)).slice(-MAX_ITEMS),
      ...newest.filter(({ seq, channel }) => seq > last || texts.includes(channel)),
    ].sort((a, b) => a.seq - b.seq);
  }, [newest]);
}

/** The props with stream items applied. Chats are left to `chat.ts`. */
export function usePropsWithStreams(given: Fields, view: View): Fields {
  const all = useAllItems();
  return useMemo(() =>
    Object.entries(view.streams ?? {}).reduce((props, [channel, stream]) => {
      const { into } = stream;
      const items = into === undefined ? [] : all.filter((item) => item.channel === channel);
      if (!items.length || own(view.props, into!)?.as === "chat") return props;
      const value = withItems(into ? valueOf(props, into) : props, stream, items);
      return into ? withChanges(props, { [into]: value }) : value as Fields;
    }, given), [given, view, all]);
}

/** The rows of each channel from which some action's field is picked. */
export function useOfferedStreams({ actions = {} }: View): Fields {
  const all = useAllItems();
  const channels = useMemo(
    () =>
      Object.values(actions).flatMap((first) => [first, ...first.also ?? []])
        .flatMap(({ fields = {} }) => Object.values(fields))
        .flatMap(({ choices }) => choices?.match(/^streams\.(.*)/s)?.[1] ?? []),
    [actions],
  );
  return useMemo(() =>
    Object.fromEntries(channels.map((name) => {
      const items = all.filter(({ channel }) => channel === name);
      const shown = items.at(-1)?.mode === "replace" ? items.slice(-1) : items;
      return [name, shown.flatMap(({ payload }) => payload)];
    })), [channels.join(), channels.length && all]);
}

function withItems(value: unknown, stream: StreamView, all: StreamItem[]): unknown {
  if (stream.as === "rows") return withRows(listOf(value), stream, all);
  const items = all.filter((item) => !repaintAfter(stream, item));
  if (!items.length) return value;
  if (stream.as === "merge") return items.map(({ payload }) => payload).reduce(merged, value);
  if (stream.as !== "text") return items.at(-1)!.payload;
  return (items[0].mode === "replace" ? "" : plainText(value)) + joined(stream, items);
}

/** The row that an item carries, under the names that its list uses. */
export function rowIn({ row, key, id, paths = {} }: StreamView, { payload }: StreamItem): unknown {
  const carried = row ? valueOf(payload as Fields, row) : payload;
  if (!isObject(carried)) return carried;
  const renamed = key && id ? { ...paths, [key]: id } : paths;
  return Object.entries(carried).reduce((whole, [name, value]) => {
    const path = own(renamed, name);
    return path ? withChanges(whole, { [path]: value }) : { ...whole, [name]: value };
  }, {});
}

/** An item with a known key changes its row. Any other goes where the list ended at its time. */
function withRows(given: unknown[], stream: StreamView, items: StreamItem[]): unknown[] {
  const keyOf = (row: unknown) => stream.id && plainText(valueOf(row as Fields, stream.id));
  const wasTakenInOrCleared = (row: unknown, lengthThen: number) =>
    given.length < lengthThen || !given.length || given.some((one) => same(one, row));
  const entries = given.map((row, at) => ({ row, at, isGiven: true, isRemoved: false }));
  const byKey = new Map(entries.map((entry) => [keyOf(entry.row), entry]));
  for (const item of items) {
    const row = rowIn(stream, item);
    const repaint = repaintAfter(stream, item);
    const known = keyOf(row) ? byKey.get(keyOf(row)) : undefined;
    const isRemoved = REMOVALS.test(plainText(valueOf(item.payload as Fields, stream.verb)));
    if (known) {
      // The agent sent this row again after the item, so the item is outdated.
      if (repaint && known.isGiven) continue;
      Object.assign(known, { row: merged(known.row, row), isRemoved });
    } else if (row !== undefined && !(repaint && wasTakenInOrCleared(row, repaint[1]))) {
      const entry = { row, at: (repaint?.[1] ?? given.length) - 0.5, isGiven: false, isRemoved };
      entries.push(entry);
      byKey.set(keyOf(row), entry);
    }
  }
  return entries.filter(({ isRemoved }) => !isRemoved).sort((a, b) => a.at - b.at)
    .map(({ row }) => row);
}

function merged(target: unknown, patch: unknown): unknown {
  if (!isObject(target) || !isObject(patch)) return patch;
  const changed = Object.entries(patch).map(([key, one]) => [key, merged(own(target, key), one)]);
  return { ...target, ...Object.fromEntries(changed) };
}

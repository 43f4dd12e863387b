// Puts a chat's messages in order, without duplicates. They come from three places: the props, the
// agent's streams, and what the person has just sent.

import { useContext, useMemo, useRef } from "react";
import { joined, repaintAfter } from "../../wire/pieces.ts";
import type { StreamItem } from "../../wire/types.ts";
import type { StreamView, ValueView } from "../../wire/views.ts";
import { plainText, valueOf } from "../../views/lazy/fields.ts";
import { ACTIVITY, isOwn, OWN } from "../../views/chat/marks.ts";
import { wasRefused } from "../actions/status.tsx";
import { type Action, CardModel, isAwaited, sentAt } from "../model.ts";
import { withChanges } from "../rows/reshape.ts";
import { type Fields, isObject } from "../schema/json.ts";
import type { ValueProps } from "../values/value.tsx";
import { rowIn, useAllItems } from "./apply.ts";

/** A row goes after the first `at` rows of the props, in the order of `seq`. */
interface Placed {
  row: Fields;
  at: number;
  seq: number;
  isText?: boolean;
  isPending?: boolean;
}

/** How the chat stood when the person sent a message. */
interface ChatAtSend {
  at: number;
  seq: number;
  sameTexts: number;
  ownRows: number;
  wasEchoed?: boolean;
}

interface Chat {
  view: ValueView;
  given: Fields[];
}

interface Channel {
  stream: StreamView;
  items: StreamItem[];
}

export function useChatRows({ view, path }: ValueProps, given: Fields[], composer?: Action) {
  const { streams = {} } = useContext(CardModel).view;
  const items = useAllItems();
  const atSend = useRef(new Map<string, ChatAtSend>()).current;
  const statuses = composer?.deliveries.map(({ status }) => status).join();
  return useMemo(() => {
    if (view.as !== "chat") return { rows: given, pending: new Set<Fields>() };
    const chat = { view, given };
    const channels = (kind: string): Channel[] =>
      Object.entries(streams).filter(([, stream]) => stream.into === path && stream.as === kind)
        .map(([name, stream]) => ({ stream, items: items.filter((one) => one.channel === name) }));

    const messages = channels("rows").flatMap((channel) => messagesIn(channel, chat));
    const seq = (items.at(-1)?.seq ?? 0) + 0.5;
    const sent = composer ? sentBy(composer, chat, { messages, atSend, seq }) : [];
    const breaks = [...messages, ...atSend.values()].map((one) => one.seq);
    const texts = channels("text").flatMap((channel) => textsIn(channel, chat, breaks));
    const newest = Math.max(0, ...[...messages, ...texts].map((one) => one.seq));
    const typing = channels("typing").flatMap((channel) => typingIn(channel, chat, newest));

    const held = given.map((row, at): Placed => ({ row, at: at + 1, seq: 0 }));
    const placeOf = ({ at }: Placed) => Math.min(at, given.length);
    const ordered = [...held, ...messages, ...sent, ...texts, ...typing]
      .sort((a, b) => placeOf(a) - placeOf(b) || a.seq - b.seq);
    // Drop streamed text once the finished message that replaces it has arrived.
    const shown = ordered.filter(({ isText }, at) => {
      const next = ordered[at + 1];
      return !isText || !next || next.row[ACTIVITY] || isOwn(view, next.row);
    });
    const pending = new Set(sent.filter(({ isPending }) => isPending).map(({ row }) => row));
    return { rows: shown.map(({ row }) => row), pending };
  }, [view, given, streams, items, statuses]);
}

function textOf({ view }: Chat, row: Fields): string {
  return plainText(valueOf(row, view.text)).trim();
}

/** The whole messages that were streamed, leaving out those that the props already have. */
function messagesIn({ stream, items }: Channel, chat: Chat): Placed[] {
  const { view, given } = chat;
  const idOf = (row: Fields) => plainText(valueOf(row, view.id));
  const placed = new Map<unknown, Placed>();
  for (const item of items) {
    const carried = rowIn(stream, item);
    const row = isObject(carried) ? carried : withChanges({}, { [view.text!]: carried });
    const at = repaintAfter(stream, item)?.[1] ?? given.length;
    const isHeld = idOf(row)
      ? given.some((one) => idOf(one) === idOf(row))
      : given.slice(at).some((one) => textOf(chat, one) === textOf(chat, row));
    if (isHeld || at > given.length) continue;
    const key = idOf(row) || item.seq;
    const earlier = placed.get(key);
    placed.set(key, { at, seq: item.seq, ...earlier, row: { ...earlier?.row, ...row } });
  }
  return [...placed.values()];
}

/** The messages that the person sent. Each shows at once, until the agent's own copy arrives. */
function sentBy(
  composer: Action,
  chat: Chat,
  { messages, atSend, seq }: { messages: Placed[]; atSend: Map<string, ChatAtSend>; seq: number },
): Placed[] {
  const known = [...chat.given, ...messages.map(({ row }) => row)];
  const ownRows = known.filter((row) => isOwn(chat.view, row)).length;
  return composer.deliveries.flatMap((delivery) => {
    if (wasRefused(delivery) || atSend.get(delivery.actionId)?.wasEchoed) return [];
    const text = plainText(sentAt(delivery, composer.view.text ?? ""));
    const sameTexts = known.filter((row) => textOf(chat, row) === text.trim()).length;
    const then = atSend.get(delivery.actionId) ??
      { at: chat.given.length, seq, sameTexts, ownRows };
    atSend.set(delivery.actionId, then);
    const wasRewritten = ownRows > then.ownRows || chat.given.length < then.at;
    then.wasEchoed = sameTexts > then.sameTexts || !isAwaited(delivery) && wasRewritten;
    const row = withChanges({ [OWN]: true }, { [chat.view.text!]: text });
    return then.wasEchoed
      ? []
      : { row, at: then.at, seq: then.seq, isPending: isAwaited(delivery) };
  });
}

/** Pieces of text make one bubble, until a repaint, another message or a new id comes between. */
function textsIn({ stream, items }: Channel, { view, given }: Chat, breaks: number[]): Placed[] {
  const groups: StreamItem[][] = [];
  const idOf = ({ payload }: StreamItem) => valueOf(payload as Fields, stream.key);
  for (const item of items) {
    const last = groups.at(-1)?.at(-1);
    const continues = last && repaintAfter(stream, last) === repaintAfter(stream, item) &&
      idOf(last) === idOf(item) && !breaks.some((seq) => last.seq < seq && seq < item.seq);
    if (continues) groups.at(-1)!.push(item);
    else groups.push([item]);
  }
  const other = given.findLast((row) => !isOwn(view, row));
  const author = view.author ? { [view.author]: other && valueOf(other, view.author) } : {};
  return groups.flatMap((group, index) => {
    const repaint = repaintAfter(stream, group[0]);
    const at = repaint?.[1];
    // Drop the last streamed text before a props change, if that change added the agent's reply.
    const isLast = !groups[index + 1] || repaintAfter(stream, groups[index + 1][0]) !== repaint;
    const end = repaint && stream.repaints!.find(([seq]) => seq > repaint[0])?.[1];
    if (repaint && isLast && given.slice(at, end).some((row) => !isOwn(view, row))) return [];
    const text = joined(stream, group);
    // A props change that added no row has cleared or trimmed the chat, so drop the text too.
    if (!text.trim() || at !== undefined && at >= given.length) return [];
    const row = withChanges({ [ACTIVITY]: "writing" }, { ...author, [view.text!]: text });
    return { row, at: at ?? given.length, seq: group[0].seq, isText: true };
  });
}

function typingIn({ stream, items }: Channel, { view, given }: Chat, newest: number): Placed[] {
  const item = items.at(-1);
  if (!item || item.seq < newest || repaintAfter(stream, item)) return [];
  const values = isObject(item.payload) ? Object.values(item.payload) : [item.payload];
  const isTyping = values.find((value) => typeof value === "boolean") ?? values.some(Boolean);
  const name = isObject(item.payload) && values.find((value) => typeof value === "string");
  const row = withChanges(
    { [ACTIVITY]: "typing" },
    view.author && name ? { [view.author]: name } : {},
  );
  return isTyping ? [{ row, at: given.length, seq: Number.MAX_SAFE_INTEGER }] : [];
}

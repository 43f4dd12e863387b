// Messages as bubbles, by author. It follows the newest one, unless the person has scrolled up.

import { Button } from "@ggui-ai/design";
import { useLayoutEffect, useRef, useState } from "react";
import { formatTime } from "../../card/values/format.ts";
import type { Prose } from "../../card/values/scalar.tsx";
import { optionLabel } from "../../card/schema/words.ts";
import { Avatar } from "../../kit/pictures.tsx";
import { t } from "../../language/mod.ts";
import { entriesOf, plainText, textOf, valueOf } from "../lazy/fields.ts";
import { momentOf } from "../lazy/times.ts";
import type { Row, RowsProps } from "../types.ts";
import { ACTIVITY, isOwn, OWN } from "./marks.ts";
import "./chat.css";

export interface ChatProps extends RowsProps {
  text: string;
  author?: string;
  time?: string;
  /** A row is the person's own if this field has one of the values in `me`. */
  mine?: string;
  me?: unknown[];
  /** Nothing more will be said, so it is shown whole and does not scroll. */
  ended?: boolean;
}

const AT_ONCE = 100;

export default function Messages({ Text, ...props }: ChatProps & { Text: typeof Prose }) {
  const [limit, setLimit] = useState(AT_ONCE);
  const box = useRef<HTMLDivElement>(null);
  // Measured before the new messages are drawn.
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
  const following = scrollHeight - scrollTop - clientHeight < 48 || props.rows.at(-1)?.[OWN];
  useLayoutEffect(() => {
    if (following) box.current!.scrollTop = box.current!.scrollHeight;
  }, [props.rows]);

  const entries = entriesOf({ ...props, title: undefined }).slice(-limit);
  const authorOf = (row?: Row) => row && optionLabel(plainText(valueOf(row, props.author)) || " ");
  return (
    <div
      class="ggui-chat"
      data-ended={props.ended || undefined}
      role="log"
      aria-label={props.label}
      tabIndex={0}
      ref={box}
    >
      {props.rows.length > limit && (
        <div data-ggui-reading>
          <Button variant="ghost" size="sm" onClick={() => setLimit(limit * 3)}>
            {t("Show earlier messages")}
          </Button>
        </div>
      )}
      {!entries.length && <p class="ggui-chat-empty">{t("No messages yet.")}</p>}
      {entries.map(({ row, key }, at) => {
        const own = isOwn(props, row);
        const before = entries[at - 1]?.row;
        const author = own || !valueOf(row, props.author) ? "" : authorOf(row)!;
        const continues = before && isOwn(props, before) === own &&
          (own || authorOf(before) === authorOf(row));
        const time = timeOf(props, row, before);
        return (
          <div
            key={key}
            class="ggui-message"
            data-own={own || undefined}
            data-continues={continues || undefined}
            data-activity={row[ACTIVITY] as string | undefined}
            data-pending={props.isPending?.(row) || undefined}
          >
            {!own && <Avatar size="sm" name={author || t("Agent")} />}
            <div>
              {(!continues || time) && (
                <p class="ggui-message-head">
                  {own
                    ? <span class="ggui-unseen">{t("You")}</span>
                    : !continues && <bdi>{author}</bdi>}
                  {time && <small>{time}</small>}
                </p>
              )}
              <div class="ggui-bubble">
                {row[ACTIVITY] === "typing"
                  ? (
                    <span role="img" aria-label={t("Typing")}>
                      <i />
                      <i />
                      <i />
                    </span>
                  )
                  : <Text text={plainText(valueOf(row, props.text))} inline />}
                {!row[ACTIVITY] && props.renderRow?.(row)}
              </div>
            </div>
          </div>
        );
      })}
    </div>
  );
}

/** The day is said only where it changes. */
function timeOf(props: ChatProps, row: Row, before?: Row): string | undefined {
  const dayOf = (one?: Row) => one && momentOf(valueOf(one, props.time))?.date.toDateString();
  const isSameDay = dayOf(row) && dayOf(row) === (dayOf(before) ?? new Date().toDateString());
  return isSameDay ? formatTime(`${valueOf(row, props.time)}`) : textOf(props, row, props.time);
}

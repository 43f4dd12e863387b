// Draws rows as the cards of a kanban board. A card is moved by dragging it, or from its menu.

import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "@ggui-ai/design";
import { locale, t } from "../../language/mod.ts";
import { entriesOf, type Entry, nameOf, plainText, valueOf } from "../lazy/fields.ts";
import { RowBody } from "../lazy/plain.tsx";
import type { BoardProps } from "../types.ts";
import { type Drop, useDragging } from "./dragging.ts";
import { Movable, type Move } from "./menu.tsx";
import "./board.css";

/** How many cards a column shows at first. */
const BATCH = 40;
const COLORS = [6, 5, 3, 2, 4, 1];

interface Lane {
  label: string;
  value?: unknown;
  entries: Entry[];
  /** It holds the rows whose column is unknown, and takes no others. */
  isOther?: boolean;
}

function lanesOf(props: BoardProps): Lane[] {
  const lanes: Lane[] = (props.columns ?? []).map((column) => ({ ...column, entries: [] }));
  const other: Lane = { label: t("Other"), entries: [], isOther: true };
  // As text, so that the column 1 takes a row that says "1".
  const byValue = new Map(lanes.toReversed().map((lane) => [plainText(lane.value), lane]));
  for (const entry of entriesOf(props)) {
    (byValue.get(plainText(valueOf(entry.row, props.column))) ?? other).entries.push(entry);
  }
  return other.entries.length ? [...lanes, other] : lanes;
}

export default function Board(newest: BoardProps) {
  const root = useRef<HTMLDivElement>(null);
  // While a card is dragged, the library owns the columns' elements, so a repaint has to wait.
  const [held, setHeld] = useState<BoardProps>();
  const props = held ?? newest;
  const lanes = lanesOf(props);
  const [limits, setLimits] = useState<Record<number, number>>({});
  const [moved, setMoved] = useState<{ key: string; to: number; said: string }>();
  const [menu, setMenu] = useState<string>();
  const refocus = useRef<string>(undefined);

  const move = ({ key, row }: Entry, to: number, index: number) => {
    const { label, value } = lanes[to];
    // The row may have been repainted or removed during a drag.
    const current = entriesOf(newest).find((entry) => entry.key === key);
    if (!current) return;
    setMoved({
      key,
      to,
      said: t("{name} moved to {column}.", { name: nameOf(props, row), column: label }),
    });
    newest.onChange?.(current.row, { [props.column]: value }, index);
  };
  // A refused move puts the card back, and must then no longer be read out as made.
  const hasArrived = moved && lanes[moved.to]?.entries.some(({ key }) => key === moved.key);
  const drop = ({ key, from, to, after }: Drop) => {
    const at = lanes[from].entries.findIndex((entry) => entry.key === key);
    const others = lanes[to].entries.filter((entry) => entry.key !== key);
    const index = others.findIndex((entry) => entry.key === after) + 1;
    if (from !== to || index !== at) move(lanes[from].entries[at], to, index);
  };
  const movesOf = (entry: Entry, from: number, at: number): Move[] => {
    const { entries, isOther } = lanes[from];
    const option = (label: string, to: number, index: number) => ({
      label,
      choose() {
        refocus.current = entry.key;
        move(entry, to, index);
      },
    });
    const sorts = props.reorder && !isOther;
    return [
      ...lanes.flatMap((lane, to) =>
        to === from || lane.isOther
          ? []
          : option(t("Move to {column}", { column: lane.label }), to, lane.entries.length)
      ),
      ...sorts && at > 0 ? [option(t("Move up"), from, at - 1)] : [],
      ...sorts && at < entries.length - 1 ? [option(t("Move down"), from, at + 1)] : [],
    ];
  };

  useDragging(root, {
    layout: props.onChange && `${props.reorder} ${lanes.map((lane) => !lane.isOther)}`,
    reorder: !!props.reorder,
    onHold: (holding) => setHeld(holding ? newest : undefined),
    onDrop: drop,
  });
  useLayoutEffect(() => {
    const forget = () => refocus.current = undefined;
    addEventListener("pointerdown", forget);
    return () => removeEventListener("pointerdown", forget);
  }, []);
  // A card in another column is a new element, so the keyboard's focus has to follow it.
  useLayoutEffect(() => {
    const key = refocus.current;
    if (key === undefined || !document.hasFocus()) return void (refocus.current = undefined);
    if (document.activeElement !== document.body) return;
    root.current!.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"] > button`)?.focus();
  });

  return (
    <>
      <div
        class="ggui-board"
        ref={root}
        role="group"
        aria-label={props.label}
        tabIndex={0}
        data-movable={props.onChange && ""}
      >
        {lanes.map(({ label, entries, isOther }, lane) => {
          const limit = limits[lane] ?? BATCH;
          const shown = entries.map((entry, at) => ({ ...entry, at })).filter(({ key, row, at }) =>
            at < limit || key === moved?.key || props.isPending?.(row)
          );
          const hidden = entries.length - shown.length;
          return (
            <div key={lane} class="ggui-board-column" role="group" aria-label={label}>
              <div class="ggui-board-head">
                <i style={{ color: `var(--ggui-color-chart-${COLORS[lane % COLORS.length]})` }} />
                <bdi>{label}</bdi> <span>{entries.length.toLocaleString(locale())}</span>
              </div>
              <ul data-lane={lane} data-closed={isOther}>
                {shown.map(({ key, row, at }) => (
                  <li
                    key={key}
                    class="ggui-board-card"
                    data-key={key}
                    data-pending={props.isPending?.(row) || undefined}
                  >
                    <Movable
                      name={nameOf(props, row)}
                      moves={menu === key ? movesOf({ key, row }, lane, at) : undefined}
                      onToggle={props.onChange && ((open) => setMenu(open ? key : undefined))}
                    >
                      <RowBody of={props} row={row} fields={isOther ? [props.column] : []} />
                    </Movable>
                  </li>
                ))}
              </ul>
              {hidden > 0 && (
                <div data-ggui-reading>
                  <Button
                    variant="ghost"
                    size="sm"
                    fullWidth
                    onClick={() => setLimits({ ...limits, [lane]: limit * 2 })}
                  >
                    {t("Show {count} more", { count: Math.min(hidden, limit) })}
                  </Button>
                </div>
              )}
            </div>
          );
        })}
      </div>
      <div class="ggui-unseen" aria-live="polite">{hasArrived && moved.said}</div>
    </>
  );
}

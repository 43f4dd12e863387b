// A list that is put in order by dragging, or with each item's buttons and the arrow keys.

import type { ReactNode } from "react";
import { useLayoutEffect, useRef, useState } from "react";
import { Glyph } from "../../kit/glyph.tsx";
import { mark, t } from "../../language/mod.ts";
import { useDragging } from "../board/dragging.ts";
import "./order.css";

interface OrderProps {
  label: string;
  /** A `body` goes under the label. */
  items: { key: string; label: string; body?: ReactNode }[];
  /** How many of the first items count. */
  places: number;
  /** The range within which the person may change that number. */
  fewest: number;
  most: number;
  onChange(keys: string[], places: number): void;
}

export default function Order({ label, items, places, fewest, most, onChange }: OrderProps) {
  const box = useRef<HTMLDivElement>(null);
  const pressed = useRef<HTMLElement | undefined>(undefined);
  const [said, say] = useState("");
  const keys = items.map(({ key }) => key);
  const move = (from: number, to: number, count = places) => {
    // A locked form, or a card that is not live, has its buttons disabled.
    const isSame = from === to && count === places;
    if (!keys[to] || isSame || box.current!.querySelector(".ggui-order-item > button:disabled")) {
      return;
    }
    onChange(keys.toSpliced(from, 1).toSpliced(to, 0, keys[from]), count);
    say(
      t("{name} is now {number} of {total}.", {
        name: items[from].label,
        number: to + 1,
        total: keys.length,
      }),
    );
  };
  useDragging(box, {
    layout: "one list",
    reorder: true,
    onDrop({ key, after }) {
      move(keys.indexOf(key), keys.filter((one) => one !== key).indexOf(after!) + 1);
    },
  });
  // An element that is moved in the document loses the focus.
  useLayoutEffect(() => {
    pressed.current?.focus({ preventScroll: true });
    pressed.current = undefined;
  }, [keys.join(), places]);

  const button = (at: number, way: "up" | "down") => {
    const step = (event: Event, by: number) => {
      event.preventDefault();
      if (keys[at + by]) pressed.current = event.currentTarget as HTMLElement;
      move(at, at + by);
    };
    const by = way === "up" ? -1 : 1;
    return (
      <button
        type="button"
        aria-label={t(by < 0 ? mark("Move {name} up") : mark("Move {name} down"), {
          name: items[at].label,
        })}
        aria-disabled={!keys[at + by]}
        onClick={(event) => step(event, by)}
        onKeyDown={(event) =>
          /^Arrow(Up|Down)$/.test(event.key) && step(event, event.key === "ArrowUp" ? -1 : 1)}
      >
        <Glyph name={way} />
      </button>
    );
  };
  const addOrLeaveOut = (at: number) => {
    const isIn = at < places;
    const isPossible = isIn ? places > fewest : places < most;
    return (
      <button
        type="button"
        aria-label={t(isIn ? mark("Leave out {name}") : mark("Add {name}"), {
          name: items[at].label,
        })}
        aria-disabled={!isPossible}
        onClick={(event) => {
          if (!isPossible) return;
          pressed.current = event.currentTarget;
          if (isIn) move(at, places - 1, places - 1);
          else move(at, places, places + 1);
        }}
      >
        <Glyph name={isIn ? "close" : "add"} />
      </button>
    );
  };
  return (
    <div ref={box}>
      <ol aria-label={label} class="ggui-order" data-lane="0">
        {items.map(({ key, label, body }, at) => (
          <li
            key={key}
            class="ggui-order-item"
            data-key={key}
            data-spare={at >= places || undefined}
          >
            <b>{at < places ? at + 1 : "–"}</b>
            <bdi>{label}</bdi>
            {button(at, "up")}
            {button(at, "down")}
            {fewest < most && addOrLeaveOut(at)}
            {body && <div>{body}</div>}
          </li>
        ))}
      </ol>
      <p class="ggui-unseen" role="status">{said}</p>
    </div>
  );
}

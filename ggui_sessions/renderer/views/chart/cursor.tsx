// Tracks which point or slice of a chart a person is at, by pointer, touch or keyboard, and draws
// an entry of the legend.

import { useState } from "react";
import { paint } from "./data.ts";

/**
 * `find` gives the index under a point of the drawing, and `open` is called with the one that is
 * clicked. Returns the current index, and the attributes for the drawing's element.
 */
export function useCursor(
  count: number,
  find: (x: number, y: number) => number | undefined,
  open: (index?: number) => void,
) {
  const [wanted, setWanted] = useState<number>();
  const last = count - 1;
  const index = wanted === undefined || last < 0 ? undefined : Math.min(Math.max(wanted, 0), last);

  const under = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return find(clientX - left, clientY - top);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [next, previous] = [(index ?? -1) + 1, (index ?? 0) - 1];
    const arrows = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous };
    const moves = { ...arrows, Home: 0, End: last, Escape: undefined };
    if (event.key === "Enter") open(index);
    if (event.key === "Escape") open();
    if (!(event.key in moves)) return;
    event.preventDefault();
    setWanted(moves[event.key as keyof typeof moves]);
  };
  const attributes = {
    role: "img" as const,
    tabindex: 0,
    onKeyDown,
    onPointerMove: (event: PointerEvent) => setWanted(under(event)),
    onPointerDown: (event: PointerEvent) => setWanted(under(event)),
    onPointerLeave: (event: PointerEvent) => event.pointerType === "mouse" && setWanted(undefined),
    onClick: (event: MouseEvent) => open(under(event)),
    onFocus: () => setWanted((now) => now ?? 0),
    onBlur: () => setWanted(undefined),
  };
  return [index, attributes] as const;
}

export function Key({ index, name }: { index: number; name: string }) {
  return (
    <span class="ggui-chart-key">
      <i style={paint(index)} />
      <bdi>{name}</bdi>
    </span>
  );
}

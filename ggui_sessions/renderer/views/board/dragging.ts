// Lets a board's cards, or the items of an order, be dragged with a mouse, or with a finger after a short hold.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "react";
// @ts-types="@types/sortablejs"
import Sortable from "sortablejs";

/** A finger that moves sooner than this is scrolling. */
const HOLD_MS = 200;
const NOT_FOR_DRAGGING =
  "a, input, select, textarea, label, form, summary, button:not(.ggui-board-grip)";

export interface Drop {
  key: string;
  from: number;
  to: number;
  /** The key of the card that it was dropped below. */
  after?: string;
}

interface Options {
  /** Changes whenever the columns do. Without it, nothing can be dragged. */
  layout?: string;
  reorder: boolean;
  onHold?(holding: boolean): void;
  onDrop(drop: Drop): void;
}

/** Sortable looks under the pointer only every 50 ms, so a quick drag ends past its last look. */
function listAtRelease(event: Sortable.SortableEvent, lists: HTMLElement[]): HTMLElement {
  const { originalEvent: release } = event as { originalEvent?: MouseEvent | TouchEvent };
  if (!release || !/^(pointerup|mouseup|touchend)$/.test(release.type)) return event.to;
  const point = "changedTouches" in release ? release.changedTouches[0] : release;
  // The cover over controls that have just moved may lie on top of the column.
  const under = document.elementsFromPoint(point.clientX, point.clientY);
  const leftOf = (list: HTMLElement) => list.getBoundingClientRect().left;
  // A heading counts as its column, unless the columns are stacked and shift under the pointer.
  const areaOf = (list: HTMLElement) =>
    leftOf(list) === leftOf(event.to) ? list : list.parentElement!;
  return lists.find((list) => under.includes(areaOf(list))) ?? event.to;
}

let boards = 0;

export function useDragging(root: RefObject<HTMLElement | null>, options: Options): void {
  const newest = useRef(options);
  newest.current = options;

  useLayoutEffect(() => {
    if (!options.layout) return;
    const name = `board-${boards++}`;
    let home: Node | null = null;
    const lists = root.current!.querySelectorAll<HTMLElement>("[data-lane]");
    const sortables = [...lists].map((list) =>
      Sortable.create(list, {
        group: { name, put: list.dataset.closed ? false : [name] },
        sort: options.reorder && !list.dataset.closed,
        filter: NOT_FOR_DRAGGING,
        preventOnFilter: false,
        // The browser's own dragging is unreliable by touch and in a sandboxed frame.
        forceFallback: true,
        fallbackOnBody: true,
        fallbackTolerance: 4,
        delay: HOLD_MS,
        delayOnTouchOnly: true,
        touchStartThreshold: 6,
        scrollSensitivity: 48,
        animation: matchMedia("(prefers-reduced-motion)").matches ? 0 : 140,
        ghostClass: "ggui-board-gap",
        fallbackClass: "ggui-board-lifted",
        onStart({ item }) {
          home = item.nextSibling;
          Sortable.ghost!.inert = true;
          newest.current.onHold?.(true);
        },
        onEnd(event) {
          const { item, from } = event;
          const released = listAtRelease(event, [...lists]);
          const to = released.dataset.closed ? from : released;
          if (to !== event.to) to.insertBefore(item, to === from ? home : null);
          const after = (item.previousElementSibling as HTMLElement | null)?.dataset.key;
          // The board is controlled: the element goes back, and the new rows move the card.
          from.insertBefore(item, home);
          const [source, target] = [from, to].map((list) => Number(list.dataset.lane));
          newest.current.onDrop({ key: item.dataset.key!, from: source, to: target, after });
          newest.current.onHold?.(false);
          // Sortable swallows the click that ends a drag. If none comes, it must not be the next.
          setTimeout(() => root.current?.click());
        },
      })
    );
    return () => sortables.forEach((sortable) => sortable.destroy());
  }, [options.layout]);
}

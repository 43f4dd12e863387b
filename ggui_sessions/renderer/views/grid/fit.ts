// Finds the loosest layout in which all of a grid's columns are in sight.

import { useLayoutEffect } from "react";
import { useWidth } from "../../kit/width.ts";

/** `grid.css` draws these. The last is the plain one again, for a grid that nothing makes fit. */
const FITS = ["plain", "stacked", "turned", "scrolls"];

/** Gives a ref for the grid's box, whose `data-fit` it sets. */
export function useFit() {
  const [ref] = useWidth<HTMLDivElement>();
  useLayoutEffect(() => {
    const box = ref.current!;
    const { scrollLeft } = box;
    for (const fit of FITS) {
      box.dataset.fit = fit;
      if (box.scrollWidth <= box.clientWidth + 1) break;
    }
    box.scrollLeft = scrollLeft;
  });
  return ref;
}

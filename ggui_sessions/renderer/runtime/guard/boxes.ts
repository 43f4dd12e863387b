// Rectangle arithmetic for the guard that stops clicks on controls which have just moved.

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Layout rounds to fractions of a pixel, which nobody sees. */
export function isEmpty({ left, top, right, bottom }: Box): boolean {
  return right - left < 1 || bottom - top < 1;
}

export function contains({ left, top, right, bottom }: Box, { x, y }: Point): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

export function overlap(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** The parts of `box` that lie outside `hole`. */
export function without(box: Box, hole?: Box): Box[] {
  const cut = hole && overlap(box, hole);
  if (!cut || isEmpty(cut)) return [box];
  return [
    { ...box, bottom: cut.top },
    { ...box, top: cut.bottom },
    { ...cut, left: box.left, right: cut.left },
    { ...cut, left: cut.right, right: box.right },
  ].filter((part) => !isEmpty(part));
}

export function isSamePlace(a: Box, b?: Box): boolean {
  return !!b && !without(a, b).length && !without(b, a).length;
}

export function around({ x, y }: Point, radius: number): Box {
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

// Gathers items that come faster than a screen is worth redrawing, and passes them on together.

/** The first item after a quiet time waits for nothing but the end of its burst. */
export function paced<Item>(everyMs: number, pass: (items: Item[]) => void): (item: Item) => void {
  const waiting: Item[] = [];
  let passedAt = -Infinity;
  return (item) => {
    if (waiting.push(item) > 1) return;
    setTimeout(() => {
      passedAt = performance.now();
      pass(waiting.splice(0));
    }, Math.max(0, passedAt + everyMs - performance.now()));
  };
}

// Keeps a new card out of sight for the moment that its parts take to load. Otherwise its controls
// would jump as each part arrives, and the click guard would stop the person's first click.

/** After this long the card is shown, with a placeholder for each part that is missing. */
const LONGEST_WAIT_MS = 1500;
/** A view measures its box and draws again, so it gets two frames before it is seen. */
const SETTLE_MS = 35;

export function isHeldBack(root: HTMLElement): boolean {
  return "loading" in root.dataset;
}

export async function showWhenLoaded(root: HTMLElement, isPending: () => boolean): Promise<void> {
  if (!isPending()) return;
  root.dataset.loading = "";
  const until = performance.now() + LONGEST_WAIT_MS;
  for (let wasPending = true; wasPending && performance.now() < until;) {
    wasPending = isPending();
    await new Promise((resolve) => setTimeout(resolve, wasPending ? 10 : SETTLE_MS));
  }
  delete root.dataset.loading;
}

// A session's page and a transcript are rendered once, so this says when they are outdated.

const POLL_MS = 2000;

export async function showWhenStale(notice: HTMLElement): Promise<void> {
  while (notice.hidden) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (!document.hidden) notice.hidden = await isCurrent(notice).catch(() => true);
  }
}

async function isCurrent({ dataset }: HTMLElement): Promise<boolean> {
  const response = await fetch(dataset.url!, { redirect: "manual" });
  if (response.status >= 500) return true; // Ask again when the server is back.
  return response.ok && (await response.json()).version === dataset.version;
}

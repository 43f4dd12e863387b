// The timeouts for network requests, and a sleep that can be cancelled.

/** A working path answers a small request well within this. */
export const ANSWER_MS = 6000;
/** Enough for the largest props on a slow line. */
export const DOWNLOAD_MS = 60_000;
const SLOW_UPLOAD_BYTES_PER_MS = 10;

export function answerTimeFor(bytes: number): number {
  return ANSWER_MS + Math.ceil(bytes / SLOW_UPLOAD_BYTES_PER_MS);
}

/** Resolves after `ms`, or as soon as `signal` is aborted. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", finish);
  });
}

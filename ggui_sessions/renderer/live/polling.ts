// Polls the server when neither a WebSocket nor server-sent events work, and passes on what it
// finds as the same frames that a WebSocket would deliver.

import type { Query } from "./api.ts";
import type { Ack, EventsPage } from "./frames.ts";
import { overHttp, type Subscription } from "./transport.ts";
import { pause } from "./waiting.ts";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;

/** Where a poller reads: the HTTP routes, or a chat host's tool calls. */
export interface Source {
  snapshot(): Promise<Required<Ack>>;
  next(query: Query, status: EventsPage["status"]): Promise<EventsPage | undefined>;
  rest(): Promise<void>;
}

export const pollingTransport = overHttp((subscription) => {
  const { api, attempt: { signal } } = subscription;
  return poll(subscription, {
    snapshot: () => api.read("snapshot", {}, signal),
    next: (query) => api.readEvents(query, signal),
    rest: () => pause(document.hidden ? HIDDEN_POLL_MS : POLL_MS, signal),
  });
});

export async function poll(subscription: Subscription, { snapshot, next, rest }: Source) {
  const { cursors, receive, attempt: { signal } } = subscription;
  const ack = await snapshot();
  receive({ type: "ack", payload: ack });

  let { sinceSequence = ack.sequence, fromSeq } = cursors;
  let { status } = ack.session;
  let replay: true | undefined = true;
  while (!signal.aborted) {
    const query = { sinceSequence, fromSeq, replay, patches: true };
    const page: EventsPage | undefined = await next(query, status);
    if (!page) {
      const details = { currentSequence: (await snapshot()).sequence };
      const message = "The journal no longer reaches back to the cursor.";
      return receive({
        type: "error",
        payload: { code: "REPLAY_HORIZON_PASSED", message, details },
      });
    }
    for (const payload of page.events) receive({ type: "render_event", payload });
    for (const payload of page.streamItems ?? []) receive({ type: "data", payload });
    if (page.status !== status) receive({ type: "render", payload: await snapshot() });

    sinceSequence = page.events.at(-1)?.seq ?? sinceSequence;
    fromSeq = page.streamSeq;
    status = page.status;
    if (page.hasMore) continue;
    replay = undefined;
    await rest();
  }
}

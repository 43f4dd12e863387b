// The interface of a transport to the server, which WebSocket, server-sent events and polling
// share.

import type { SessionApi } from "./api.ts";
import type { ClientFrame, Cursors, ServerFrame } from "./frames.ts";

export interface Subscription {
  api: SessionApi;
  cursors: Cursors;
  /** Gets the subscribe `ack` first, then every later frame. */
  receive(frame: ServerFrame): void;
  /** Aborted, by either side, when this attempt is over. */
  attempt: AbortController;
}

/** Resolves to the frame's reply, and rejects when it is not known to have arrived. */
export type Send = (frame: ClientFrame) => Promise<ServerFrame | undefined>;

export type Transport = (subscription: Subscription) => Send;

/** A transport that listens in its own way, and sends through the `frames` route. */
export function overHttp(listen: (subscription: Subscription) => Promise<void>): Transport {
  return (subscription) => {
    const { api, attempt } = subscription;
    const end = () => attempt.abort();
    listen(subscription).then(end, end);
    return (frame) => api.send(frame, attempt.signal);
  };
}

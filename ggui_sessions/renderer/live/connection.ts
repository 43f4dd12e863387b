// Keeps the browser subscribed to a session. It tries a WebSocket, then server-sent events, then
// polling, and reconnects with a growing delay.

import type { ConnectionState, Ending } from "../wire/types.ts";
import { LinkEnded, type SessionApi } from "./api.ts";
import { eventStreamTransport } from "./event-stream.ts";
import type { ClientFrame, Cursors, ServerFrame } from "./frames.ts";
import { pollingTransport } from "./polling.ts";
import { socketTransport, socketWorks } from "./socket.ts";
import type { Send, Transport } from "./transport.ts";
import { pause } from "./waiting.ts";

const TRANSPORTS = [socketTransport, eventStreamTransport, pollingTransport];
const RETRY_MS = { first: 250, longest: 15_000 };
const SOCKET_PROBE_MS = { first: 5000, longest: 300_000 };
/** A connection that lasted this long starts the backoff afresh. */
const STEADY_MS = 5000;
/**
 * After one of these errors, reconnect: asking for a new token shows whether the link has ended.
 */
const ABOUT_THE_LINK = /^(BOOTSTRAP_|SESSION_NOT_FOUND|NOT_SUBSCRIBED)/;

export interface Subscriber {
  cursors(): Cursors;
  receive(frame: ServerFrame): void;
  connectionChanged(): void;
}

export class Connection {
  state: ConnectionState = "connecting";
  ending?: Ending;
  #attempt = new AbortController();
  #backoff = new AbortController();
  #send?: Send;
  #closed = false;

  constructor(
    private api: SessionApi,
    private subscriber: Subscriber,
    private transports = () => TRANSPORTS,
  ) {}

  async run(): Promise<void> {
    addEventListener("offline", () => this.#attempt.abort());
    addEventListener("online", () => this.retryNow());
    document.addEventListener("visibilitychange", () => this.retryNow());

    for (let delay = RETRY_MS.first;; delay = Math.min(delay * 2, RETRY_MS.longest)) {
      const started = Date.now();
      const connected = await this.#connect();
      if (this.#closed) return;
      if (connected && Date.now() - started > STEADY_MS) delay = RETRY_MS.first;
      this.#become(connected ? "connecting" : "offline");
      if (this.ending) return;
      this.#backoff = new AbortController();
      // The jitter keeps every open card from returning at once after a restart.
      await pause(delay * (0.5 + Math.random() / 2), this.#backoff.signal);
    }
  }

  close(): void {
    this.#closed = true;
    this.#attempt.abort();
  }

  /** Subscribes again, which brings a new snapshot. */
  restart(): void {
    this.#attempt.abort();
  }

  retryNow(): void {
    this.#backoff.abort();
  }

  /** Gives nothing when no reply came; the connection is then made again. */
  async send(frame: ClientFrame): Promise<ServerFrame | undefined> {
    const attempt = this.#attempt;
    if (this.state !== "online" || attempt.signal.aborted) return;
    const payload = { sessionId: this.api.token.sessionId, ...frame.payload };
    try {
      const reply = await this.#send?.({ ...frame, payload });
      if (reply?.type !== "error" || !ABOUT_THE_LINK.test(reply.payload.code)) return reply;
    } catch {
      // The frame may or may not have arrived.
    }
    attempt.abort();
  }

  /** Returns when the connection is over, and says whether there ever was one. */
  async #connect(): Promise<boolean> {
    if (this.#closed) return false;
    try {
      // A new token also shows that the server is up, so that what fails next is the transport.
      await this.api.renewToken();
    } catch (error) {
      if (error instanceof LinkEnded) this.ending = error.ending;
      return false;
    }
    for (const transport of this.transports()) {
      if (!this.#closed && await this.#subscribe(transport).catch(() => false)) return true;
    }
    return false;
  }

  async #subscribe(transport: Transport): Promise<boolean> {
    const attempt = this.#attempt = new AbortController();
    const over = new Promise((resolve) => attempt.signal.addEventListener("abort", resolve));
    let subscribed = false;
    const receive = (frame: ServerFrame) => {
      if (attempt.signal.aborted) return;
      this.subscriber.receive(frame);
      if (frame.type !== "ack" || !frame.payload.session) return;
      subscribed = true;
      this.#become("online");
      if (transport !== socketTransport) this.#leaveWhenSocketWorks(attempt);
    };
    this.#send = transport({ api: this.api, cursors: this.subscriber.cursors(), receive, attempt });
    await over;
    return subscribed;
  }

  async #leaveWhenSocketWorks(attempt: AbortController): Promise<void> {
    for (let delay = SOCKET_PROBE_MS.first;; delay = Math.min(delay * 2, SOCKET_PROBE_MS.longest)) {
      await pause(delay, attempt.signal);
      if (!this.transports().includes(socketTransport)) return;
      if (attempt.signal.aborted || await socketWorks(this.api)) return attempt.abort();
    }
  }

  #become(state: ConnectionState): void {
    this.state = state;
    this.subscriber.connectionChanged();
  }
}

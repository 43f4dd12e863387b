// The WebSocket transport. It closes if a request gets no reply, so a dead connection is noticed.

import { jsonText, parseJson } from "../wire/json.ts";
import { type SessionApi, withQuery } from "./api.ts";
import { type ClientFrame, type ServerFrame, TOO_LARGE } from "./frames.ts";
import type { Send, Transport } from "./transport.ts";
import { ANSWER_MS, answerTimeFor, DOWNLOAD_MS, pause } from "./waiting.ts";

const PING_EVERY_MS = 15_000;
const PING: ClientFrame = { type: "ping", payload: {} };
const CLOSE_TOO_BIG = 1009;
/** The server cannot name the request that it could not read. */
const UNREADABLE = ["INVALID_JSON", "INVALID_MESSAGE", "LIMIT_EXCEEDED"];

export const socketTransport: Transport = ({ api, cursors, receive, attempt }) => {
  const client = new SocketClient(api, attempt, receive);
  const { sessionId, wsToken } = api.token;
  const listen = async () => {
    await client.opened;
    const payload = { sessionId, wsToken, ...cursors, journal: true, patches: true };
    // A large snapshot may take long, so the ping in front of it shows that the socket works.
    const [, reply] = await Promise.all([
      client.send(PING),
      client.request({ type: "subscribe", payload }, DOWNLOAD_MS),
    ]);
    while (reply?.type === "ack" && !attempt.signal.aborted) {
      await pause(PING_EVERY_MS, attempt.signal);
      await client.send(PING);
    }
  };
  const end = () => attempt.abort();
  listen().then(end, end);
  return client.send;
};

export async function socketWorks(api: SessionApi): Promise<boolean> {
  const attempt = new AbortController();
  try {
    const client = new SocketClient(api, attempt, () => {});
    await client.opened;
    await client.send(PING);
    return true;
  } catch {
    return false;
  } finally {
    attempt.abort();
  }
}

class SocketClient {
  /** This proves little, as some proxies open a socket and then carry nothing. */
  readonly opened: Promise<unknown>;
  #socket: WebSocket;
  #requests = 0;
  #waiting = new Map<string, (reply?: ServerFrame) => void>();

  constructor(
    api: SessionApi,
    private attempt: AbortController,
    receive: (f: ServerFrame) => void,
  ) {
    const socket = new WebSocket(withQuery(api.token.wsUrl, { wsToken: api.token.wsToken }));
    this.#socket = socket;
    this.opened = this.#replyTo("open", ANSWER_MS);
    // A socket that a content security policy blocks gets this event, and never a `close`.
    socket.onerror = () => this.#waiting.has("open") && attempt.abort();
    socket.onopen = () => this.#waiting.get("open")?.({ type: "pong" });
    socket.onmessage = ({ data }) => {
      const frame: ServerFrame = parseJson(data);
      receive(frame);
      if (frame.requestId) this.#waiting.get(frame.requestId)?.(frame);
      else if (frame.type === "error" && UNREADABLE.includes(frame.payload.code)) {
        this.#answerOldest(frame);
      }
    };
    socket.onclose = ({ code }) => {
      if (code === CLOSE_TOO_BIG) this.#answerOldest({ type: "error", payload: TOO_LARGE });
      attempt.abort();
    };
    attempt.signal.addEventListener("abort", () => {
      socket.onmessage = null;
      socket.close();
      for (const resolve of this.#waiting.values()) resolve();
    });
  }

  send: Send = (frame) => {
    if (frame.type !== "host_context_observed") return this.request(frame);
    this.#socket.send(jsonText(frame));
    return Promise.resolve(undefined);
  };

  request(frame: ClientFrame, timeoutMs?: number): Promise<ServerFrame> {
    if (this.attempt.signal.aborted) return Promise.reject(new Error("The socket is closed."));
    const requestId = String(++this.#requests);
    const text = jsonText({ ...frame, requestId });
    const queuedMs = answerTimeFor(text.length + this.#socket.bufferedAmount);
    this.#socket.send(text);
    return this.#replyTo(requestId, timeoutMs ?? queuedMs);
  }

  #replyTo(requestId: string, timeoutMs: number): Promise<ServerFrame> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.attempt.abort(), timeoutMs);
      this.#waiting.set(requestId, (reply) => {
        clearTimeout(timer);
        this.#waiting.delete(requestId);
        if (reply) resolve(reply);
        else reject(new Error("The socket is closed."));
      });
    });
  }

  #answerOldest(reply: ServerFrame): void {
    const [resolve] = this.#waiting.values();
    resolve?.(reply);
  }
}

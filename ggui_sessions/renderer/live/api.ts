// Calls a session's HTTP routes. It exchanges the card's link for a short-lived token, and renews
// the token whenever the server refuses it.

import { jsonText, parseJson } from "../wire/json.ts";
import type { Ending } from "../wire/types.ts";
import {
  type Actor,
  type ClientFrame,
  type EventsPage,
  type ServerFrame,
  TOO_LARGE,
} from "./frames.ts";
import { ANSWER_MS, answerTimeFor, DOWNLOAD_MS } from "./waiting.ts";

export type Routes = Record<
  "token" | "frames" | "stream" | "snapshot" | "events" | "epochs",
  string
>;
export type Query = Record<string, string | number | boolean | undefined>;

export interface Token {
  sessionId: string;
  scope: "act" | "view";
  actor: Actor;
  wsUrl: string;
  wsToken: string;
}

const ENDINGS: Record<number, Ending> = { 401: "revoked", 404: "deleted", 410: "link-expired" };

/** The link will never work again. */
export class LinkEnded extends Error {
  constructor(readonly ending: Ending) {
    super(ending);
  }
}

export class SessionApi {
  constructor(private routes: Routes, private link: string, protected held?: Token) {}

  get token(): Token {
    if (!this.held) throw new Error("The link has not been exchanged for a token yet.");
    return this.held;
  }

  async renewToken(): Promise<void> {
    const response = await fetch(withQuery(this.routes.token, { k: this.link }), {
      method: "POST",
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    // A proxy may answer 404 while the server restarts; only the server sets this header.
    const ending = response.headers.has("Access-Control-Allow-Origin") && ENDINGS[response.status];
    const signedOut = ending === "revoked" && this.held?.actor.via === "login";
    if (ending) throw new LinkEnded(signedOut ? "signed-out" : ending);
    this.held = await jsonOf<Token>(response);
  }

  fetch(route: keyof Routes, query: Query, init: RequestInit): Promise<Response> {
    return this.#fetch(this.routes[route], query, init);
  }

  fileRoute(fileId: string): string {
    return this.routes.frames.replace(/frames\/?$/, `files/${encodeURIComponent(fileId)}`);
  }

  fetchFile = (fileId: string, query: Query, init: RequestInit): Promise<Response> =>
    this.#fetch(this.fileRoute(fileId), query, init);

  async #fetch(url: string, query: Query, init: RequestInit): Promise<Response> {
    const attempt = () => fetch(withQuery(url, { ...query, wsToken: this.token.wsToken }), init);
    const response = await attempt();
    if (response.status !== 401 && response.status !== 410) return response;
    await this.renewToken();
    return attempt();
  }

  async read<Body>(route: keyof Routes, query: Query = {}, stop?: AbortSignal): Promise<Body> {
    return jsonOf(await this.fetch(route, query, { signal: deadline(DOWNLOAD_MS, stop) }));
  }

  /** Gives nothing when the cursor is beyond the journal's horizon. */
  async readEvents(query: Query, stop?: AbortSignal): Promise<EventsPage | undefined> {
    const response = await this.fetch("events", query, { signal: deadline(DOWNLOAD_MS, stop) });
    return response.status === 410 ? undefined : jsonOf(response);
  }

  /** Sends a frame by POST, for the transports that have no WebSocket. */
  async send(frame: ClientFrame, stop: AbortSignal): Promise<ServerFrame | undefined> {
    const body = jsonText(frame);
    const signal = deadline(answerTimeFor(body.length), stop);
    const response = await this.fetch("frames", {}, { method: "POST", body, signal });
    if (response.status === 413) return { type: "error", payload: TOO_LARGE };
    return response.status === 204 ? undefined : jsonOf(response);
  }
}

export function withQuery(url: string, query: Query): URL {
  const target = new URL(url, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) target.searchParams.set(name, String(value));
  }
  return target;
}

function deadline(ms: number, stop?: AbortSignal): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(ms), ...stop ? [stop] : []]);
}

async function jsonOf<Body>(response: Response): Promise<Body> {
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return parseJson(await response.text());
}

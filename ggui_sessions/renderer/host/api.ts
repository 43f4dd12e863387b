// Calls a session's HTTP routes for a card inside a chat host. Such a card has no link, so it
// renews its token through the host's tool calls.

import { LinkEnded, type Query, type Routes, SessionApi } from "../live/api.ts";
import type { EventsPage } from "../live/frames.ts";
import type { Host } from "./bridge.ts";
import { isStale, locatorOf, readLocator, type Slice } from "./slice.ts";
import { pullEvents } from "./transport.ts";

const ROUTES = ["token", "frames", "stream", "snapshot", "events", "epochs"];

export class HostApi extends SessionApi {
  #expiresAt?: string;
  #isFirst = true;

  constructor(private host: Host, private slice: Slice) {
    const base = slice.pollingUrl ??
      new URL(`api/sessions/${slice.sessionId}/`, slice.wsUrl?.replace("ws", "http"));
    const routes = ROUTES.map((name) => [name, new URL(name, base).href]);
    super(Object.fromEntries(routes) as Routes, "");
    this.#hold(slice);
  }

  override async renewToken(): Promise<void> {
    const isFresh = !isStale({ expiresAt: this.#expiresAt });
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    if (isFirst && isFresh) return;
    try {
      this.#hold(await this.#newToken());
    } catch (error) {
      // The host could not renew the token, but the old one is still valid, so carry on with it.
      if (!isFresh || error instanceof LinkEnded) throw error;
    }
  }

  override readEvents(query: Query, stop?: AbortSignal): Promise<EventsPage | undefined> {
    if (!this.host.capabilities.serverTools) return super.readEvents(query, stop);
    return pullEvents(this.host, { sessionId: this.slice.sessionId, ...query });
  }

  /** The locator is the last resort, because reading it would revive an expired card. */
  async #newToken(): Promise<Pick<Slice, "wsToken" | "expiresAt">> {
    try {
      const { envelope, expiresAt } = await this.host.call<Record<string, string>>(
        "refresh_ws_token",
        { envelope: this.token.wsToken },
      );
      if (envelope) return { wsToken: envelope, expiresAt };
    } catch (error) {
      if (this.host.capabilities.serverTools) throw error;
    }
    return readLocator(this.host, locatorOf(this.slice));
  }

  #hold({ wsToken = "", expiresAt }: Pick<Slice, "wsToken" | "expiresAt">): void {
    const { sessionId, wsUrl = "" } = this.slice;
    this.held = { sessionId, scope: "act", actor: { via: "link" }, wsUrl, wsToken };
    this.#expiresAt = expiresAt;
  }
}

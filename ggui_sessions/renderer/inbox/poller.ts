// Keeps a page that a link or a login opens up to date by asking again and again, and shows on the
// page whether it is online, and why its access has ended.

import { DOWNLOAD_MS, pause } from "../live/waiting.ts";
import { parseJson } from "../wire/json.ts";
import type { ConnectionState, Ending } from "../wire/types.ts";

/** A hidden tab still asks, for the count in its title. */
const HIDDEN_MS = 30_000;

const ENDINGS: Record<string, Ending | undefined> = {
  unauthenticated: "signed-out",
  bootstrap_invalid: "revoked",
  bootstrap_expired: "link-expired",
  session_not_found: "deleted",
};

interface Follower<Reply> {
  url(): URL;
  take(reply: Reply): void;
  stateChanged(): void;
}

export class Poller<Reply> {
  state: ConnectionState = "connecting";
  ending?: Ending;
  #wake = new AbortController();

  constructor(private everyMs: number, private follower: Follower<Reply>) {}

  async run(): Promise<void> {
    addEventListener("online", () => this.askNow());
    addEventListener("offline", () => this.askNow());
    document.addEventListener("visibilitychange", () => this.askNow());
    document.body.dataset.connection = this.state;
    while (!this.ending) {
      this.#wake = new AbortController();
      await this.#ask();
      await pause(document.hidden ? HIDDEN_MS : this.everyMs, this.#wake.signal);
    }
  }

  askNow(): void {
    this.#wake.abort();
  }

  async #ask(): Promise<void> {
    const reply = await fetchJson(this.follower.url());
    this.ending = ENDINGS[reply?.error?.code];
    const state = reply && !reply.error ? "online" : "offline";
    if (state === "online") this.follower.take(reply);
    if (state === this.state && !this.ending) return;
    this.state = state;
    document.body.dataset.connection = this.ending ?? state;
    document.querySelector(`#endings [data-when="${this.ending}"]`)?.removeAttribute("hidden");
    this.follower.stateChanged();
  }
}

/** Gives nothing when the server's reply did not come, as when a proxy answers in its place. */
export async function fetchJson(url: URL, init?: RequestInit) {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(DOWNLOAD_MS) });
    return parseJson(await response.text());
  } catch {
    return undefined;
  }
}

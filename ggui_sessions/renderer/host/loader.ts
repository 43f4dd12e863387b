// Works out which card a chat host's frame should show. It uses the tool result that the host
// sends, and asks the server by the card's locator when that result is late, stale or incomplete.

import { LinkEnded } from "../live/api.ts";
import type { Ack } from "../live/frames.ts";
import type { Values } from "../wire/types.ts";
import { HostApi } from "./api.ts";
import { type Host, outputOf, type ToolResult } from "./bridge.ts";
import { HostedCard } from "./card.ts";
import type { HostLanguage } from "./language.ts";
import { NOTICES } from "./notices.ts";
import type { Notice, Screen } from "./screen.tsx";
import {
  completed,
  isStale,
  isWhole,
  locatorOf,
  readLocator,
  type Slice,
  sliceIn,
} from "./slice.ts";

/** An update that also waits for an action has no result until the person acts on its card. */
const RESULT_IS_LATE_MS = 2000;
const NOTHING_CAME_MS = 8000;

export class CardLoader {
  card?: HostedCard;
  /** Goes up with each new attempt, so that a slow reply to an earlier one is ignored. */
  #attempt = 0;
  #greeted = false;

  constructor(private host: Host, private screen: Screen, private language: HostLanguage) {
    host.on("ui/notifications/tool-input", (input) => this.#takeInput(input.arguments ?? {}));
    host.on("ui/notifications/tool-result", (result) => this.#takeResult(result));
    host.on("ui/notifications/tool-cancelled", () => this.card || this.#end(NOTICES.cancelled));
  }

  /** `embedded` is the slice in a document that was read from a locator, or that the host wrote. */
  async start(embedded?: Slice): Promise<void> {
    setTimeout(() => {
      if (this.#attempt === 0) this.screen.say(this.#greeted ? NOTICES.noResult : NOTICES.noHost);
    }, NOTHING_CAME_MS);
    if (embedded) this.#open(embedded);
    await this.host.initialize();
    this.#greeted = true;
  }

  #takeInput({ sessionId }: Values): void {
    if (typeof sessionId !== "string") return;
    setTimeout(() => this.#attempt || this.#recover(locatorOf({ sessionId })), RESULT_IS_LATE_MS);
  }

  #takeResult(result: ToolResult): void {
    const slice = sliceIn(result._meta);
    const { resourceUri, action, updated } = outputOf(result) ?? {};
    if (result.isError) this.#end(NOTICES.failed);
    else if (slice) this.#open(slice);
    else if (updated === false) this.#end(NOTICES.unchanged);
    // A render's locator names the newest epoch, so pin it to the first one, which was rendered.
    else if (typeof resourceUri === "string") {
      this.#recover(action === "create" ? `${resourceUri}#0` : resourceUri);
    } else if (this.#attempt === 0) this.#end(NOTICES.noSlice);
  }

  #open(slice: Slice): void {
    this.#attempt++;
    if (!isWhole(slice)) this.#complete(slice);
    else if (isStale(slice) && slice.state !== "frozen") this.#recover(locatorOf(slice), slice);
    else this.#mount(slice);
  }

  /** The network comes first, as a host with its own shell may relay nothing. */
  async #complete(slice: Slice): Promise<void> {
    const attempt = this.#attempt;
    const read = async () => await new HostApi(this.host, slice).read<Required<Ack>>("snapshot");
    const ack = await read().catch(() => undefined);
    if (attempt !== this.#attempt) return;
    if (ack) this.#open(completed(slice, ack.session));
    else this.#recover(locatorOf({ epoch: 0, ...slice }));
  }

  /** Fetches the card by its locator. If that fails, `kept`, the chat's older copy, is shown. */
  async #recover(locator: string, kept?: Slice): Promise<void> {
    const attempt = ++this.#attempt;
    const slice = await readLocator(this.host, locator).catch((error: Error) => error);
    if (attempt !== this.#attempt) return;
    if (!(slice instanceof Error)) return this.#mount(slice);
    if (kept) return this.#mount(kept);
    if (this.card) return;
    const retry = () => {
      this.screen.say();
      this.#recover(locator);
    };
    this.screen.say(slice instanceof LinkEnded ? NOTICES.gone : { ...NOTICES.unreachable, retry });
  }

  #mount(slice: Slice): void {
    const attempt = this.#attempt;
    this.language.whenSet(slice.language, () => attempt === this.#attempt && this.#show(slice));
  }

  #show(slice: Slice): void {
    const shown = this.card;
    if (shown?.slice.sessionId === slice.sessionId && shown.epoch === (slice.epoch ?? 0)) return;
    shown?.close();
    this.card = new HostedCard(this.host, this.screen, slice);
  }

  #end(notice: Notice): void {
    this.#attempt++;
    this.card?.close();
    this.card = undefined;
    this.screen.sayOnly(notice);
  }
}

// Reads the slice: the `ai.ggui/render` entry of a tool result's `_meta`, which holds all that a
// chat host's frame needs to draw a card. It can be fetched again by the card's `ui://` locator.

import type { Look } from "../kit/look.ts";
import type { Language } from "../language/mod.ts";
import { LinkEnded } from "../live/api.ts";
import type { ResolvedGate, Snapshot } from "../live/frames.ts";
import { holdsBigInt, jsonText, parseJson, plainJson } from "../wire/json.ts";
import type { CardView, StreamItem } from "../wire/types.ts";
import { type Host, HostError } from "./bridge.ts";

const SLICE_KEY = "ai.ggui/render";
const EMBEDDED = /__GGUI_META__\s=\s(.*?);<\/script>/;
const RESOURCE_NOT_FOUND = -32002;

export interface Slice {
  sessionId: string;
  appId: string;
  contractJson: string;
  propsJson: string;
  viewJson?: string;
  look?: Look;
  /** Only if the render named a locale. */
  language?: Language;
  contextSlots?: { name: string; default: unknown }[];
  codeB64?: string;
  /** Only from `completed`. */
  componentCode?: string;
  epoch?: number;
  /** A static card has none of these. */
  wsUrl?: string;
  wsToken?: string;
  expiresAt?: string;
  pollingUrl?: string;
  /** Only from a locator. A tool's result is a live card, as of then. */
  state?: "live" | "expired" | "frozen" | "static";
  streamItems?: StreamItem[];
  gates?: ResolvedGate[];
}

/** It may not be whole: a host that builds its own shell may pass on only the fields it knows. */
export function sliceIn(meta: unknown): Slice | undefined {
  const slice = (meta as Record<string, Partial<Slice>> | undefined)?.[SLICE_KEY];
  return slice?.sessionId ? slice as Slice : undefined;
}

export function isWhole({ contractJson, propsJson }: Slice): boolean {
  return Boolean(contractJson && propsJson);
}

/** Fills in what a host has left out. */
export function completed(slice: Slice, snapshot: Snapshot): Slice {
  const { propsSpec, actionSpec, contextSpec, streamSpec, componentCode } = snapshot;
  return {
    ...slice,
    contractJson: jsonText({ propsSpec, actionSpec, contextSpec, streamSpec }),
    propsJson: slice.propsJson ?? jsonText(snapshot.props ?? {}),
    viewJson: snapshot.view && jsonText(snapshot.view),
    componentCode,
  };
}

export function sliceOfThisDocument(): Slice | undefined {
  const fromScript = sliceIn(Reflect.get(globalThis, "__GGUI_META__"));
  try {
    return sliceEmbeddedIn(document.head.innerHTML) ?? fromScript;
  } catch {
    // A host's own shell may assign something other than JSON.
    return fromScript;
  }
}

/** It is read as text, because running its script would round long numbers. */
function sliceEmbeddedIn(html: string): Slice | undefined {
  const text = EMBEDDED.exec(html)?.[1];
  return text ? sliceIn(parseJson(text)) : undefined;
}

export function locatorOf({ sessionId, epoch }: { sessionId: string; epoch?: number }): string {
  return `ui://ggui/render/${sessionId}${epoch === undefined ? "" : `#${epoch}`}`;
}

/** Past its token's life, a slice is one that the chat kept, and the card has probably moved on. */
export function isStale({ expiresAt }: Pick<Slice, "expiresAt">): boolean {
  return Date.parse(expiresAt ?? "") < Date.now();
}

/** Throws `LinkEnded` if the server has no such card. */
export async function readLocator(host: Host, uri: string): Promise<Slice> {
  // The tool comes first: hosts may cache a resource, and it brings the whole runtime along.
  const { slice } = await host.call<{ slice?: Slice }>("open_card", { resourceUri: uri })
    .catch(async () => ({ slice: await readResource(host, uri) }));
  if (!slice) throw new LinkEnded("deleted");
  return slice;
}

export function viewOf(slice: Slice): CardView {
  const { sessionId, appId, epoch = 0, state = "live", streamItems = [] } = slice;
  // Leave out a large number that the host may have rounded. The server's snapshot will bring it.
  const isRounded = (value: unknown) => !holdsBigInt(value) && holdsBigInt(plainJson(value));
  const slots = (slice.contextSlots ?? [])
    .filter((slot) => (slot.default ?? null) !== null && !isRounded(slot.default));
  return {
    sessionId,
    appId,
    epoch,
    state: state === "static" ? "readonly" : state,
    connection: "connecting",
    contract: parseJson(slice.contractJson),
    componentCode: slice.codeB64 ? decoded(slice.codeB64) : slice.componentCode,
    props: parseJson(slice.propsJson),
    view: slice.viewJson && parseJson(slice.viewJson),
    look: slice.look,
    context: Object.fromEntries(slots.map((slot) => [slot.name, slot.default])),
    streamItems,
    deliveries: [],
  };
}

function decoded(base64: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

async function readResource(host: Host, uri: string): Promise<Slice | undefined> {
  try {
    const read = await host.request<{ contents: { text: string }[] }>("resources/read", { uri });
    return sliceEmbeddedIn(read.contents[0].text);
  } catch (error) {
    const missing = error instanceof HostError &&
      (error.code === RESOURCE_NOT_FOUND || error.message.includes("Resource not found"));
    if (!missing) throw error;
  }
}

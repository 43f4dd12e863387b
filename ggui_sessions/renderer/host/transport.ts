// Connects a card inside a chat host to the server. Where the host forbids network access, the live
// channel's messages travel as tool calls through the host.

import { eventStreamTransport } from "../live/event-stream.ts";
import type { Ack, ClientFrame, EventsPage, Failure, ServerFrame } from "../live/frames.ts";
import { poll, pollingTransport } from "../live/polling.ts";
import { socketTransport } from "../live/socket.ts";
import type { Transport } from "../live/transport.ts";
import { answerTimeFor, pause } from "../live/waiting.ts";
import { jsonText } from "../wire/json.ts";
import type { Values } from "../wire/types.ts";
import { type Host, ToolRefusal } from "./bridge.ts";

const WAIT_SECONDS = 20;
/** Lets a burst of stream items gather into one call. */
const BETWEEN_PULLS_MS = 100;
/** A long chat has many live cards, so one that is off screen and idle polls only rarely. */
const QUIET_PULLS = 3;
const QUIET_REST_MS = 120_000;

let networkForbidden = false;
addEventListener("securitypolicyviolation", ({ effectiveDirective, disposition }) => {
  networkForbidden ||= effectiveDirective === "connect-src" && disposition === "enforce";
});

/** Best first. Polling comes last, as it would hide a missing network for the longest. */
export function transportsOf(host: Host): () => Transport[] {
  const tools = toolTransport(host);
  return () =>
    networkForbidden && host.capabilities.serverTools
      ? [tools]
      : [socketTransport, eventStreamTransport, tools, pollingTransport];
}

/** Gives nothing when the cursor is beyond the journal's horizon. */
export async function pullEvents(host: Host, input: Values): Promise<EventsPage | undefined> {
  const page = await host.call<EventsPage>("pull", input, WAIT_SECONDS * 1000);
  return page.events ? page : undefined;
}

function toolTransport(host: Host): Transport {
  return (subscription) => {
    const { api: { token: { sessionId } }, attempt } = subscription;
    let quietPulls = 0;
    const end = () => attempt.abort();
    poll(subscription, {
      async snapshot() {
        const input = { sessionId, snapshot: true };
        return (await host.call<{ snapshot: Required<Ack> }>("pull", input)).snapshot;
      },
      async next(query, status) {
        const page = await pullEvents(host, { sessionId, ...query, status, wait: WAIT_SECONDS });
        quietPulls = page?.events.length || page?.streamItems?.length ? 0 : quietPulls + 1;
        return page;
      },
      rest: () => quietPulls < QUIET_PULLS ? pause(BETWEEN_PULLS_MS) : untilInSight(QUIET_REST_MS),
    }).then(end, end);
    return (frame) =>
      send(host, frame).catch((error): ServerFrame => {
        if (!(error instanceof ToolRefusal)) throw error;
        return { type: "error", payload: { code: "INVALID_MESSAGE", message: error.message } };
      });
  };
}

async function send(host: Host, { type, payload }: ClientFrame): Promise<ServerFrame> {
  const [tool, input] = type === "action"
    ? ["submit_action", asDispatch(payload)]
    : [type === "gate_response" ? "respond_gate" : "sync_context", payload];
  const { ok, sequence = 0, ...failure } = await host.call<{ ok: boolean } & Ack & Failure>(
    tool,
    input,
    answerTimeFor(jsonText(input).length),
  );
  if (ok) return { type: "ack", payload: { sequence, timestamp: Date.now() } };
  if (failure.code === "PIPE_NOT_FOUND") failure.code = "SESSION_NOT_FOUND";
  return { type: "error", payload: failure };
}

function asDispatch({ sessionId, actionId, epoch, uiContext, payload }: Values): Values {
  const { action: intent, data: actionData } = payload as Values;
  const gesture = { intent, actionData, uiContext };
  return { kind: "dispatch", sessionId, actionId, epoch, payload: gesture };
}

async function untilInSight(longestMs: number): Promise<void> {
  const seen = new AbortController();
  const observer = new IntersectionObserver((sightings) => {
    if (sightings.at(-1)!.isIntersecting) seen.abort();
  });
  observer.observe(document.documentElement);
  await pause(longestMs, seen.signal);
  observer.disconnect();
}

// Asks customers to rate an order, and records each rating once.
//
//     deno task types             # writes ggui.d.ts from the server's OpenAPI document
//     deno task agent ask A-17    # prints the link for that order
//     deno task agent work        # as many of these as you like
//
// Either command may be killed at any moment and started again.

import { mkdir, writeFile } from "node:fs/promises";
import process from "node:process";
import createClient from "openapi-fetch";
import pRetry from "p-retry";
import type { components, operations, paths } from "./ggui.d.ts";

type Consumed = operations["ggui_consume"]["responses"][200]["content"]["application/json"];
type Action = Consumed["events"][number];
type Failure = components["schemas"]["Error"];

const QUEUE = "ratings";
const WAIT_SECONDS = 25;
const LEASE_SECONDS = Number(process.env.LEASE_SECONDS ?? 60);
const CONTRACT = {
  propsSpec: {
    properties: { title: { schema: { type: "string" } }, notice: { schema: { type: "string" } } },
  },
  actionSpec: {
    rate: {
      label: "Send",
      schema: {
        type: "object",
        properties: { rating: { type: "integer", minimum: 1, maximum: 5 } },
        required: ["rating"],
      },
    },
  },
};

const ggui = createClient<paths>({
  baseUrl: process.env.GGUI_URL,
  headers: { Authorization: `Bearer ${process.env.GGUI_KEY}` },
  // A connection that has silently died must not hold the worker for ever.
  fetch: (request) => fetch(request, { signal: AbortSignal.timeout((WAIT_SECONDS + 15) * 1000) }),
});

/** The server understood the call and refused it, so a retry would not help. */
class Refusal extends Error {
  code: string;

  constructor({ error }: Failure) {
    super(`${error.code}: ${error.message}`);
    this.code = error.code;
  }
}

/** Each call below is safe to repeat: a render has a `ref`, and an action has a lease. */
function retried<T>(call: () => Promise<{ data?: T; error?: Failure; response: Response }>) {
  const attempt = async () => {
    const { data, error, response: { status } } = await call().catch((cause) => {
      throw new Error(`no answer (${cause.message})`, { cause });
    });
    if (data) return data;
    const isRefusal = error?.error && status < 500 && status !== 429;
    throw isRefusal ? new Refusal(error) : new Error(`HTTP ${status}`);
  };
  return pRetry(attempt, {
    retries: Infinity,
    minTimeout: 100,
    maxTimeout: 5000,
    randomize: true,
    shouldRetry({ error }) {
      if (error instanceof Refusal) return false;
      console.error(`Trying again: ${error.message}`);
      return true;
    },
  });
}

async function ask(order: string): Promise<void> {
  const props = { title: `How was order ${order}?` };
  const body = { intent: "Rate an order", contract: CONTRACT, props, ref: order, queue: QUEUE };
  const { cardUrl } = await retried(() => ggui.POST("/api/v1/tools/ggui_render", { body }));
  console.log(cardUrl);
}

async function work(): Promise<never> {
  // One at a time, so that no lease runs out while its action waits behind another.
  const body = { queue: QUEUE, timeout: WAIT_SECONDS, leaseSeconds: LEASE_SECONDS, limit: 1 };
  while (true) {
    const { events } = await retried(() => ggui.POST("/api/v1/tools/ggui_consume", { body }));
    for (const action of events) await handle(action);
  }
}

async function handle({ id, sessionId, ref, actionData }: Action): Promise<void> {
  // An action can arrive twice, but its id names the file, so it is recorded once.
  await mkdir("ratings", { recursive: true });
  await writeFile(`ratings/${encodeURIComponent(id)}.json`, JSON.stringify({ ref, actionData }));
  try {
    // The acknowledgement commits with the repaint. Without it, the action comes back.
    const body = { sessionId, patch: { notice: "Thank you!" }, ack: [id] };
    await retried(() => ggui.POST("/api/v1/tools/ggui_amend", { body }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The card has expired or is gone, but the rating counts all the same.
    console.error(error.message);
    const body = { queue: QUEUE, ack: [id], limit: 0 };
    await retried(() => ggui.POST("/api/v1/tools/ggui_consume", { body }));
  }
}

const [command, order] = process.argv.slice(2);
try {
  if (!process.env.GGUI_URL || !process.env.GGUI_KEY) throw new Error("Set GGUI_URL and GGUI_KEY.");
  if (command === "ask" && order) await ask(order);
  else if (command === "work") await work();
  else throw new Error("Usage: agent.ts ask ORDER | agent.ts work");
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

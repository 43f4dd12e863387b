// Two agents on the official TypeScript SDK share a key, and so their request ids too. Each waits
// on its own card. At a line of input the first gives up, and at the next it asks again.

import { Client } from "npm:@modelcontextprotocol/sdk@1.32.3/client/index.js";
import { StreamableHTTPClientTransport } from "npm:@modelcontextprotocol/sdk@1.32.3/client/streamableHttp.js";

const [url, key, ...sessionIds] = Deno.args;
const nextLine = () => Deno.stdin.read(new Uint8Array(1));
const errors = [];

async function connect() {
  const client = new Client({ name: "abort", version: "1" });
  client.onerror = (error) => errors.push(error.message);
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

async function consume(client, sessionId, timeout, signal) {
  const call = { name: "ggui_consume", arguments: { sessionId, timeout } };
  const result = await client.callTool(call, undefined, { signal });
  return result.structuredContent.events.map((event) => event.actionData);
}

const [quitter, bystander] = [await connect(), await connect()];
const controller = new AbortController();
const aborted = consume(quitter, sessionIds[0], 25, controller.signal).catch(() => "aborted");
const waiting = consume(bystander, sessionIds[1], 25);
await nextLine();
controller.abort();
await nextLine();
const heard = [await aborted, await consume(quitter, sessionIds[0], 0), await waiting];
console.log(JSON.stringify({ heard, errors }));
await Promise.all([quitter.close(), bystander.close()]);

// The SSE transport. It reads the response itself, because EventSource hides heartbeats and errors.

import { parseJson } from "../wire/json.ts";
import { overHttp } from "./transport.ts";
import { ANSWER_MS } from "./waiting.ts";

/** Two of the server's heartbeats, and a little more. */
const SILENCE_MS = 55_000;

export const eventStreamTransport = overHttp(async ({ api, cursors, receive, attempt }) => {
  // A proxy that buffers responses lets nothing through, so the first wait is short.
  let watchdog = setTimeout(() => attempt.abort(), ANSWER_MS);
  const query = { ...cursors, journal: true, patches: true };
  const response = await api.fetch("stream", query, { signal: attempt.signal });
  if (!response.ok || !response.body) return;

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop()!;
    for (const line of lines) {
      if (line.startsWith("data:")) receive(parseJson(line.slice("data:".length)));
    }
  }
});

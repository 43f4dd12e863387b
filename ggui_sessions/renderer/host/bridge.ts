// Talks to the chat application (the MCP Apps host) that shows this card in a frame, by JSON-RPC
// over `postMessage`. Messages from any window but the parent are ignored.

import { holdsBigInt, jsonText, parseJson, plainJson } from "../wire/json.ts";
import type { Values } from "../wire/types.ts";

const PROTOCOL_VERSION = "2026-01-26";
const TIMEOUT_MS = 15_000;
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

export type DisplayMode = "inline" | "fullscreen" | "pip";

export interface HostContext {
  theme?: string;
  styles?: { variables?: Record<string, string | undefined>; css?: { fonts?: string } };
  displayMode?: DisplayMode;
  availableDisplayModes?: DisplayMode[];
  containerDimensions?: { width?: number; maxWidth?: number; height?: number; maxHeight?: number };
  safeAreaInsets?: Record<"top" | "right" | "bottom" | "left", number>;
  platform?: string;
  deviceCapabilities?: Values;
  locale?: string;
  timeZone?: string;
}

export interface ToolResult {
  content?: { text?: string }[];
  structuredContent?: Values;
  isError?: boolean;
  _meta?: Values;
}

interface Greeting {
  hostContext?: HostContext;
  hostCapabilities?: Values;
}

interface Notices {
  "ui/notifications/tool-input": { arguments?: Values };
  "ui/notifications/tool-result": ToolResult;
  "ui/notifications/tool-cancelled": { reason?: string };
  "ui/notifications/host-context-changed": HostContext;
  "ui/resource-teardown": unknown;
  "ping": unknown;
}

interface Message {
  id?: string | number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string };
}

/** The host, or the server behind it, answered with an error. */
export class HostError extends Error {
  constructor(message: string, readonly code?: number) {
    super(message);
  }
}

/** The server turned a call down, and would do so again. */
export class ToolRefusal extends HostError {}

export class Host {
  context: HostContext = {};
  capabilities: Values = {};
  #handlers = new Map<string, (params: never) => unknown>();
  #waiting = new Map<unknown, (reply: Message) => void>();
  #requests = 0;
  /** What is asked before the handshake is over waits here. */
  #held?: Message[];

  constructor(private contextChanged: () => void) {
    addEventListener("message", ({ source, data }) => {
      if (source === parent && source !== self && data?.jsonrpc === "2.0") this.#receive(data);
    });
    this.on("ping", () => {});
    this.on("ui/notifications/host-context-changed", (change) => this.changeContext(change));
  }

  /** It waits without limit, as a host may be slow to listen; the caller says when that shows. */
  async initialize(): Promise<void> {
    const greeting = this.request<Greeting>("ui/initialize", {
      appInfo: { name: "ggui-sessions", version: "1" },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
      protocolVersion: PROTOCOL_VERSION,
    }, Infinity);
    const held: Message[] = this.#held = [];
    const { hostContext, hostCapabilities } = await greeting;
    this.capabilities = hostCapabilities ?? {};
    this.#held = undefined;
    this.notify("ui/notifications/initialized", {});
    held.forEach(post);
    this.changeContext(hostContext ?? {});
  }

  changeContext(change: HostContext): void {
    this.context = { ...this.context, ...change };
    this.contextChanged();
  }

  on<Method extends keyof Notices>(method: Method, handle: (params: Notices[Method]) => unknown) {
    this.#handlers.set(method, handle);
  }

  notify(method: string, params: object): void {
    post({ method, params });
  }

  request<Result>(method: string, params: object, timeoutMs = TIMEOUT_MS): Promise<Result> {
    const id = ++this.#requests;
    return new Promise<Result>((resolve, reject) => {
      const giveUp = () => reject(new Error("The chat did not answer."));
      const timer = timeoutMs === Infinity ? undefined : setTimeout(giveUp, timeoutMs);
      this.#waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        if (error) reject(new HostError(error.message, error.code));
        else resolve((result ?? {}) as Result);
      });
      if (this.#held) this.#held.push({ id, method, params });
      else post({ id, method, params });
    }).finally(() => this.#waiting.delete(id));
  }

  /** For what a host may decline. Says whether it was done. */
  ask(method: string, params: object): Promise<boolean> {
    return this.request<{ isError?: boolean }>(method, params)
      .then(({ isError }) => !isError, () => false);
  }

  /** Calls `ggui_runtime_<name>` on the server, with the host's credentials. */
  async call<Output>(name: string, input: object, waitMs = 0): Promise<Output> {
    // The host would round a long number, so an object that holds one goes as text.
    const exact = Object.entries(input)
      .map(([key, value]) => [key, holdsBigInt(value) ? jsonText(value) : value]);
    const params = { name: `ggui_runtime_${name}`, arguments: Object.fromEntries(exact) };
    const result = await this.request<ToolResult>("tools/call", params, TIMEOUT_MS + waitMs);
    const output = outputOf(result);
    if (result._meta?.["ggui-sessions/error"]) throw new ToolRefusal(textOf(result));
    if (result.isError || !output) throw new HostError(textOf(result));
    return output as Output;
  }

  async #receive({ id, method, params, ...reply }: Message): Promise<void> {
    if (!method) return this.#waiting.get(id)?.(reply);
    const handle = this.#handlers.get(method);
    await handle?.((params ?? {}) as never);
    if (id !== undefined) post(handle ? { id, result: {} } : { id, error: METHOD_NOT_FOUND });
  }
}

/** The last block of text is the output as JSON. Unlike `structuredContent`, no host has rounded it. */
export function outputOf(result: ToolResult): Values | undefined {
  try {
    return parseJson(result.content?.at(-1)?.text ?? "");
  } catch {
    return result.structuredContent;
  }
}

function textOf(result: ToolResult): string {
  return result.content?.[0]?.text ?? "";
}

function post(message: Message): void {
  // A host cannot pass on a `bigint`, which `plainJson` makes of a large double too.
  parent.postMessage(JSON.parse(jsonText(plainJson({ jsonrpc: "2.0", ...message }))), "*");
}

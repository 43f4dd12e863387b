// Carries out a card's file requests inside a chat host: over HTTP where the host allows that, and
// otherwise as tool calls.

import {
  type FileChannel,
  type FileReply,
  type FileRequest,
  UNREACHABLE,
} from "../files/channel.ts";
import { filesOverHttp } from "../files/http.ts";
import { mark } from "../language/mod.ts";
import { withQuery } from "../live/api.ts";
import { answerTimeFor } from "../live/waiting.ts";
import type { HostApi } from "./api.ts";
import { type Host, ToolRefusal } from "./bridge.ts";

/** Hosts relay a tool call as JSON, and some limit a message's size. */
const PART_BYTES = 512 * 1024;
/** A larger file is opened by its address, if the host opens links. */
const MAX_HANDED_OVER = 10_000_000;
const NOT_SAVED = { failure: { message: mark("This chat did not save the file.") } };

export function filesInHost(host: Host, sessionId: string, api?: HostApi): FileChannel {
  const overHttp = api?.token.wsToken && filesOverHttp(api.fetchFile);
  const overTools: FileChannel = (request) =>
    callTool(host, sessionId, request).catch((error) =>
      error instanceof ToolRefusal ? { failure: { message: error.message } } : UNREACHABLE
    );

  // The server knows an upload by who began it, so the first way that works is kept.
  let working: FileChannel | undefined;
  const channel: FileChannel = async (request) => {
    const ways = [overHttp, host.capabilities.serverTools && overTools];
    for (const way of working ? [working] : ways.filter(Boolean) as FileChannel[]) {
      const reply = await way(request);
      if (reply === UNREACHABLE) continue;
      working = way;
      return reply;
    }
    return UNREACHABLE;
  };

  // A host may ask the person first, so its answer can take any time.
  const ask = (method: string, params: object) =>
    host.request<{ isError?: boolean }>(method, params, Infinity)
      .then(({ isError }) => isError ? NOT_SAVED : {}, () => NOT_SAVED);

  return async (request) => {
    if (request.type !== "save") return channel(request);
    const { fileId, name, mediaType: mimeType, size } = request;
    const { downloadFile, openLinks } = host.capabilities;
    if (overHttp && openLinks && (!downloadFile || size > MAX_HANDED_OVER)) {
      await api.renewToken().catch(() => {});
      const url = withQuery(api.fileRoute(fileId), { wsToken: api.token.wsToken }).href;
      return ask("ui/open-link", { url });
    }
    if (!downloadFile) return NOT_SAVED;
    const { blob, failure } = await channel({ type: "read", fileId });
    if (!blob) return { failure };
    const uri = `file:///${encodeURIComponent(name)}`;
    const resource = { uri, mimeType, blob: await base64Of(blob) };
    const contents = [{ type: "resource", resource }];
    return ask("ui/download-file", { contents });
  };
}

type Result = FileReply & {
  ok: boolean;
  code: string;
  message: string;
  data: string;
  size: number;
};

async function callTool(host: Host, sessionId: string, request: FileRequest): Promise<FileReply> {
  const call = async (tool: string, input: object): Promise<Result> => {
    const result = await host.call<Result>(
      tool,
      { sessionId, ...input },
      answerTimeFor(PART_BYTES),
    );
    const { ok, code, message } = result;
    const mayPass = code === "UNAVAILABLE" || code === "RATE_LIMITED";
    return ok ? result : { ...result, failure: { code, message, mayPass } };
  };
  if (request.type === "begin") return call("begin_upload", request.upload);
  const { fileId } = request;
  if (request.type === "cancel") return call("cancel_upload", { fileId });
  if (request.type === "send") {
    const data = await base64Of(new Blob([request.data.slice(0, PART_BYTES)]));
    return call("upload_part", { fileId, offset: request.offset, data });
  }
  let blob = new Blob();
  while (true) {
    const { data, size, failure } = await call("read_file", { fileId, offset: blob.size });
    if (failure) return { failure };
    blob = new Blob([blob, Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
    if (blob.size >= size || !data) return { blob };
  }
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

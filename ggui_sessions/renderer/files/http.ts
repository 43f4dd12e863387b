// Carries out a card's file requests over HTTP.

import { t } from "../language/mod.ts";
import { LinkEnded, type Query, withQuery } from "../live/api.ts";
import { answerTimeFor, DOWNLOAD_MS } from "../live/waiting.ts";
import { type FileChannel, type FileReply, type FileRequest, UNREACHABLE } from "./channel.ts";

/** Without a `fileId`, the route is the one that begins an upload. */
export type FetchFile = (fileId: string, query: Query, init: RequestInit) => Promise<Response>;

export function filesOverHttp(fetchFile: FetchFile): FileChannel {
  return async (request) => {
    try {
      const response = await fetchFile(...httpRequestOf(request));
      if (!response.ok) return { failure: await failureOf(response) };
      if (request.type === "read") return { blob: await response.blob() };
      if (request.type !== "save") return await response.json();
      // This request showed that the file is there. The browser's own download streams it to disk.
      await response.body?.cancel();
      Object.assign(document.createElement("a"), { href: response.url, download: "" }).click();
      return {};
    } catch (error) {
      if (error instanceof LinkEnded) {
        return { failure: { message: t("This link no longer works.") } };
      }
      return UNREACHABLE;
    }
  };
}

/** For a page that reaches one gate and not its card: the inbox, or the admin. */
export function filesOfGate(route: string, access: Query, csrfToken: () => string): FileChannel {
  return filesOverHttp((file, query, init) =>
    fetch(withQuery(route, { ...access, ...query, file }), {
      ...init,
      headers: { "X-CSRFToken": csrfToken() },
    })
  );
}

function httpRequestOf(request: FileRequest): Parameters<FetchFile> {
  // The last part's reply waits until the whole file has been read back and hashed.
  const within = (bytes = 0) => AbortSignal.timeout(DOWNLOAD_MS + answerTimeFor(bytes));
  switch (request.type) {
    case "begin":
      return ["", {}, { method: "POST", body: JSON.stringify(request.upload), signal: within() }];
    case "send": {
      const { fileId, offset, data: body } = request;
      return [fileId, { offset }, { method: "PUT", body, signal: within(body.byteLength) }];
    }
    default:
      return [request.fileId, {}, { method: request.type === "cancel" ? "DELETE" : "GET" }];
  }
}

/** The server refuses in JSON or in plain text. A page of HTML comes from a proxy. */
async function failureOf(response: Response): Promise<FileReply["failure"]> {
  const { status, headers } = response;
  const type = headers.get("Content-Type") ?? "";
  const mayPass = [408, 429, 500, 502, 503, 504].includes(status);
  if (type.includes("json")) return { ...(await response.json()).error, mayPass };
  if (type.includes("text/plain")) return { message: await response.text(), mayPass };
  const message = t("The server answered {status}. Reload the page, and try again.", { status });
  return { message, mayPass: mayPass || status === 404 || status === 413 };
}

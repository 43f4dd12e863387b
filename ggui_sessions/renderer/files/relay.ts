// Passes file requests from a card's sandboxed frame to the page around it, and the replies back.

import { t } from "../language/mod.ts";
import { type FileChannel, type FileReply, type FileRequest, noFiles } from "./channel.ts";

export const throughParent: FileChannel = (request) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
    parent.postMessage({ type: "file", request }, "*", [port2]);
  });

/** A frame's code is untrusted: it uploads only for actions, and saves a file only on a click. */
export async function answerFrame(
  request: FileRequest | undefined,
  channel = noFiles,
): Promise<FileReply> {
  if (request?.type === "begin") {
    return await channel({ type: "begin", upload: { ...request.upload, gateId: undefined } });
  }
  const isUnasked = request?.type === "save" && navigator.userActivation?.isActive === false;
  if (!request || isUnasked || !/^[\w-]{1,64}$/.test(request.fileId)) {
    return { failure: { message: t("This file cannot be opened.") } };
  }
  return await channel(request);
}

// The requests with which a card moves files. A card holds no credential, so whatever shows it
// carries them out: the card page, a chat host's frame or the admin.

import { mark, t } from "../language/mod.ts";

/** What stands for a stored file in an action's data, or in props. */
export interface FileReference {
  fileId: string;
  name: string;
  mediaType: string;
  size: number;
  sha256: string;
  url: string;
}

/** What asks for a file, and the limits of the field that it is meant for. */
export interface Wanted {
  action?: string;
  gateId?: string;
  accept?: string;
  maxBytes?: number;
}

/** One file in a form's field. It is plain data, so its upload can go on in the next card. */
export interface Picked {
  key: string;
  /** A file that the field started with has only its `reference`. */
  file?: File;
  fileId?: string;
  reference?: FileReference;
  hasFailed?: boolean;
}

export type FileRequest =
  | { type: "begin"; upload: Wanted & Pick<FileReference, "name" | "mediaType" | "size"> }
  | { type: "send"; fileId: string; offset: number; data: ArrayBuffer }
  | { type: "cancel" | "read"; fileId: string }
  | { type: "save"; fileId: string; name: string; mediaType: string; size: number };

export interface FileReply {
  fileId?: string;
  offset?: number;
  partBytes?: number;
  file?: FileReference;
  blob?: Blob;
  /** One that `mayPass` came from the network or a busy server, and is no refusal. */
  failure?: { message: string; code?: string; mayPass?: boolean };
}

/** It never rejects. */
export type FileChannel = (request: FileRequest) => Promise<FileReply>;

export const UNREACHABLE: FileReply = {
  failure: { message: mark("The server is not answering."), mayPass: true },
};

export const noFiles: FileChannel = () =>
  Promise.resolve({ failure: { message: t("Files cannot be sent or opened here.") } });

export function isFileReference(value: unknown): value is FileReference {
  const { fileId, name, size, sha256 } = (value ?? {}) as FileReference;
  return [fileId, name, sha256].every((text) => typeof text === "string") && Number.isFinite(size);
}

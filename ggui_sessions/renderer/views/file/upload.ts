// Sends one file part by part, and goes on from where it was after a lost connection.

import type { FileChannel, FileReference, FileReply, Wanted } from "../../files/channel.ts";
import { t } from "../../language/mod.ts";
import { fromServer } from "../../language/server.ts";
import { pause } from "../../live/waiting.ts";

const MIN_PART_BYTES = 64 * 1024;
/** Parts grow while they take less than this, so that progress shows on a slow line too. */
const PART_MS = 1000;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;

export class Upload {
  sent = 0;
  reference?: FileReference;
  /** Why it has stopped. */
  failure?: string;
  /** The server cannot be reached just now. */
  isWaiting = false;
  changed?: () => void;
  #running?: AbortController;

  constructor(
    private channel: FileChannel,
    private file: File,
    private wanted: Wanted,
    public fileId?: string,
  ) {}

  /** Starts it, or takes it up again. */
  async run(): Promise<void> {
    if (this.#running || this.reference) return;
    const { signal } = this.#running = new AbortController();
    this.failure = undefined;
    // An empty part asks how far an upload has come.
    let partBytes = this.fileId ? 0 : 4 * MIN_PART_BYTES;
    let retryMs = FIRST_RETRY_MS;
    let mayBeginAgain = true;
    while (!this.reference && !this.failure) {
      this.changed?.();
      const startedAt = performance.now();
      const { failure, ...progress } = await this.#step(partBytes);
      this.fileId ??= progress.fileId;
      if (signal.aborted) return;
      this.isWaiting = !!failure?.mayPass;
      if (!failure) {
        [this.sent, this.reference, retryMs] = [progress.offset!, progress.file, FIRST_RETRY_MS];
        const growth = performance.now() - startedAt < PART_MS ? 2 : 1;
        partBytes = Math.min(Math.max(partBytes * growth, MIN_PART_BYTES), progress.partBytes!);
      } else if (failure.mayPass) {
        // A smaller part also gets through a proxy that limits the size of a request.
        partBytes = Math.max(partBytes >> 1, MIN_PART_BYTES);
        this.changed?.();
        await pause(retryMs, signal);
        if (signal.aborted) return;
        retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
      } else if (failure.code === "FILE_NOT_FOUND" && mayBeginAgain) {
        [this.fileId, this.sent, mayBeginAgain] = [undefined, 0, false];
      } else {
        this.failure = fromServer(failure.message);
      }
    }
    this.#running = undefined;
    this.changed?.();
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  /** Stops it, and has the server delete what it holds, unless an action has named the file. */
  cancel(): void {
    this.stop();
    if (this.fileId) this.channel({ type: "cancel", fileId: this.fileId });
  }

  async #step(bytes: number): Promise<FileReply> {
    const { file, fileId, sent: offset } = this;
    const { name, size, type: mediaType } = file;
    // It is read before the upload begins too, because a dropped folder looks like a file.
    const part = size ? file.slice(offset, offset + (fileId ? bytes : 1)) : file;
    const data = await part.arrayBuffer().catch(() => undefined);
    if (!data) {
      return {
        failure: {
          message: t("{name} cannot be read. It is a folder, or it has changed.", { name }),
        },
      };
    }
    return this.channel(
      fileId
        ? { type: "send", fileId, offset, data }
        : { type: "begin", upload: { ...this.wanted, name, size, mediaType } },
    );
  }
}

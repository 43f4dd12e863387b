// Gives the file fields and downloads of a card or a gate the channel that they move files through.

import { createContext } from "preact";
import { type FileChannel, noFiles } from "./channel.ts";

export const Files = createContext<{ channel: FileChannel; isLive: boolean }>({
  channel: noFiles,
  isLive: true,
});

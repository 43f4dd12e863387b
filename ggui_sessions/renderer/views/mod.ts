// The views of rows, which cards import as `@ggui-ai/views`.

export type * from "./types.ts";
export * from "./lazy/mod.tsx";
export type { FileReference } from "../files/channel.ts";
export { FileDownload, FilePicker } from "./lazy/files.tsx";
export { Chat } from "./plain/chat.tsx";
export { Checklist } from "./plain/checklist.tsx";
export { Figures } from "./plain/figures.tsx";
export { Gallery, List } from "./plain/list.tsx";
export { Steps, Timeline } from "./plain/timeline.tsx";
export { Tree } from "./plain/tree.tsx";
export { Compare, DataTable, Details, Document } from "./plain/values.tsx";

// The views of rows, which cards import as `@ggui-ai/views`.

export type * from "./types.ts";
export * from "./lazy/mod.tsx";

// Runs in a card page that `<ggui-card>` embeds: reports its height, and takes the outer theme.

import type { SizeMessage, ThemeMessage } from "./messages.ts";
import "./inside.css";

addEventListener("message", ({ source, data }: MessageEvent<ThemeMessage | undefined>) => {
  if (source !== parent || data?.type !== "ggui:theme") return;
  const { dataset } = document.documentElement;
  if (dataset.theme !== data.theme) dataset.theme = data.theme;
});

// The page's policy says who may frame it, and a height is no secret from them.
new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  parent.postMessage({ type: "ggui:size", height } satisfies SizeMessage, "*");
}).observe(document.body);

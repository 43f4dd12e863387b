// Runs in a card page that `<ggui-card>` embeds: reports its height, and takes the outer theme.
// On a notice that stands in for the card, it reports why.

import { t } from "../language/mod.ts";
import { pageTheme } from "../page/look.ts";
import { tellEmbedder } from "./embedder.ts";
import type { Failure, HelloMessage, SizeMessage, ThemeMessage } from "./messages.ts";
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

for (const warning of pageTheme.warnings) console.warn(warning);
parent.postMessage({ type: "ggui:hello", name: t("Card") } satisfies HelloMessage, "*");
const notice = document.querySelector<HTMLElement>("[data-failure]");
if (notice) {
  const message = notice.querySelector("h1")!.textContent!;
  tellEmbedder("ggui-failed", { reason: notice.dataset.failure as Failure, message });
}

// Fits a card's frame to its chat host: applies the host's theme, fonts and insets, and reports the
// card's height.

import type { Values } from "../wire/types.ts";
import type { Host, HostContext } from "./bridge.ts";

const TOKENS = {
  "--color-background-primary": "--ggui-color-surface",
  "--color-background-secondary": "--ggui-color-surfaceVariant",
  "--color-background-tertiary": "--ggui-color-container",
  "--color-background-danger": "--ggui-color-errorContainer",
  "--color-text-primary": "--ggui-color-onSurface",
  "--color-text-secondary": "--ggui-color-onSurfaceVariant",
  "--color-text-tertiary": "--ggui-color-neutral-500",
  "--color-text-danger": "--ggui-color-error-500",
  "--color-text-success": "--ggui-color-success-500",
  "--color-text-warning": "--ggui-color-warning-500",
  "--color-text-info": "--ggui-color-info-500",
  "--color-border-primary": "--ggui-color-outline",
  "--color-border-secondary": "--ggui-color-outlineVariant",
  "--font-sans": "--ggui-font-family-sans",
  "--font-mono": "--ggui-font-family-mono",
};

const page = document.documentElement;
const fonts = document.head.appendChild(document.createElement("style"));

export function applyHostTheme({ theme, styles, safeAreaInsets: inset }: HostContext): void {
  if (theme === "light" || theme === "dark") page.dataset.theme = theme;
  for (const [theirs, ours] of Object.entries(TOKENS)) {
    page.style.setProperty(ours, styles?.variables?.[theirs] ?? null);
  }
  const faces = styles?.css?.fonts ?? "";
  if (fonts.textContent !== faces) fonts.textContent = faces;
  const sides = inset ? [inset.top, inset.right, inset.bottom, inset.left] : [0];
  document.body.style.padding = sides.map((pixels) => `${pixels}px`).join(" ");
}

/**
 * Reports the content's height, which the frame's own height never changes, so it settles. The
 * width is the host's to choose. Returns the function that measures at once.
 */
export function reportHeight(host: Host): () => void {
  let reported = 0;
  const measure = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    const { displayMode = "inline", containerDimensions: room } = host.context;
    const limit = room?.height ?? room?.maxHeight ?? Infinity;
    page.toggleAttribute("data-scrolls", displayMode !== "inline" || height > limit);
    if (height !== reported) host.notify("ui/notifications/size-changed", { height });
    reported = height;
  };
  new ResizeObserver(measure).observe(document.body, { box: "border-box" });
  return measure;
}

/** What the agent is told of where its card is shown. */
export function describe(context: HostContext): Values {
  const { availableDisplayModes, displayMode: currentDisplayMode, containerDimensions } = context;
  const { platform, deviceCapabilities, locale, timeZone } = context;
  const display = { availableDisplayModes, currentDisplayMode, containerDimensions };
  return { ...display, platform, deviceCapabilities, locale, timeZone };
}

// What passes between a `<ggui-card>` element and the card page in its frame.

import type { Theme } from "../runtime/messages.ts";

export interface ThemeMessage {
  type: "ggui:theme";
  theme: Theme;
}

export interface SizeMessage {
  type: "ggui:size";
  height: number;
}

/** Another card on the same page has changed its height, and so moved this one down. */
export interface MovedMessage {
  type: "ggui:moved";
  by: number;
}

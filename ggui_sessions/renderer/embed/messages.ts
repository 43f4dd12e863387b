// What passes between a `<ggui-card>` element and the card page in its frame.

import type { GguiCardDetails } from "../../static/ggui_sessions/types/ggui-card.d.ts";
import type { Theme } from "../runtime/messages.ts";

export type { GguiFailure as Failure } from "../../static/ggui_sessions/types/ggui-card.d.ts";
export type Details = GguiCardDetails;

/** The frame holds one of our pages, and not the browser's own error page. */
export interface HelloMessage {
  type: "ggui:hello";
  name?: string;
}

export interface EventMessage {
  type: "ggui:event";
  name: keyof Details;
  detail: Details[keyof Details];
}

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

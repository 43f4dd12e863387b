// The types of the `postMessage` messages between a card's iframe and the page around it.

import type { FileRequest } from "../files/channel.ts";
import type { Language } from "../language/mod.ts";
import type { FromCard } from "../wire/port.ts";
import type { Packed } from "./packing.ts";

export type Theme = "light" | "dark";

/** The part of the frame that the page shows, in pixels from the frame's top. */
export interface Viewport {
  top: number;
  bottom: number;
}

/** The page answers `ready` with `language` and `theme`, then `show`. */
export type ToFrame =
  | (Packed & { viewport?: Viewport })
  | { type: "language"; language: Language }
  | { type: "theme"; theme: Theme }
  /** The frame has moved down on the screen by so many pixels, and not by the person's doing. */
  | { type: "moved"; by: number };

export type FromFrame =
  | FromCard
  | { type: "ready" }
  | { type: "used" }
  /** `shift` is how far the page must scroll to keep what is being read in its place. */
  | { type: "size"; height: number; shift: number }
  | { type: "open"; url: string }
  /** It comes with a port for the reply. */
  | { type: "file"; request?: FileRequest };

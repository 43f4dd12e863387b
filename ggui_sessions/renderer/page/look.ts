// The look that the server has put in the page's head: see pages/theming.py.

import type { Look } from "../kit/look.ts";

export interface PageTheme {
  look: Look;
  /** A `<ggui-card>` has chosen it, so frozen cards have it too. */
  isEmbedders: boolean;
  warnings: string[];
}

export const pageTheme: PageTheme = JSON.parse(document.getElementById("ggui-theme")!.textContent!);

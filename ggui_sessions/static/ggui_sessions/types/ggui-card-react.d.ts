// Types for `<ggui-card>` in the JSX of React 19 or later. Keep it beside ggui-card.d.ts.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { GguiCardAttributes, GguiCardElement, GguiCardEventMap } from "./ggui-card.d.ts";

type Handlers = {
  [Name in keyof GguiCardEventMap as `on${Name}`]?: (event: GguiCardEventMap[Name]) => void;
};

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "ggui-card":
        & DetailedHTMLProps<HTMLAttributes<GguiCardElement>, GguiCardElement>
        & GguiCardAttributes
        & Handlers;
    }
  }
}

// Runs inside a card's sandboxed iframe: draws the card that the outer page sends, and reports its
// height and actions back. It holds no credential.

import { throughParent } from "../files/relay.ts";
import { setLanguage, t } from "../language/mod.ts";
import type { CardPort, ToCard } from "../wire/port.ts";
import { CardStore } from "../wire/store.ts";
import type { CardView } from "../wire/types.ts";
import { Anchor } from "./anchor.ts";
import { absorbDoubleClicks, divertLinks } from "./clicks.ts";
import { isHeldBack } from "./first-sight.ts";
import { ClickGuard } from "./guard/mod.ts";
import type { FromFrame, ToFrame } from "./messages.ts";
import { type Card, mountCard } from "./mount.tsx";
import { unpacker } from "./packing.ts";
import { onFirstUse } from "./use.ts";

export function runFrame(cardFor: (view: CardView) => Card): void {
  const root = document.getElementById("card")!;
  const send = (message: FromFrame) => parent.postMessage(message, "*");
  const anchor = new Anchor();
  const unpack = unpacker();
  const reportSize = () => {
    if (isHeldBack(root)) return;
    send({ type: "size", height: root.getBoundingClientRect().height, shift: anchor.shift() });
  };

  let store: CardStore | undefined;
  const guard = new ClickGuard(() => store?.holdStill());
  let deliver: ((message: ToCard) => void) | undefined;
  const port: CardPort = { send, listen: (receive) => deliver = receive, files: throughParent };

  addEventListener("message", ({ source, data }: MessageEvent<ToFrame>) => {
    if (source !== parent) return;
    if (data.type === "language") {
      setLanguage(data.language);
      document.title = t("Card");
      return;
    } else if (data.type === "theme") {
      document.documentElement.dataset.theme = data.theme;
    } else if (data.type === "moved") {
      return guard.moved(data.by);
    } else if (deliver) {
      if (data.viewport) anchor.hold(data.viewport);
      deliver(unpack(data));
    } else if (data.type === "show") {
      const { view } = unpack(data) as typeof data;
      store = new CardStore(view, port);
      mountCard(root, store, cardFor(view), reportSize);
      absorbDoubleClicks(store);
      new ResizeObserver(reportSize).observe(root);
    }
    // Browsers run no observers in a frame that is out of sight.
    setTimeout(() => {
      if (deliver) reportSize();
      anchor.release();
    });
  });

  divertLinks((url) => send({ type: "open", url }));
  onFirstUse(() => send({ type: "used" }));
  send({ type: "ready" });
}

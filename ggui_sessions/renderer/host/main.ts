// The script of a card inside a chat host. That is a single frame, so it both draws the card and
// holds the connection to the server.

import { pause } from "../live/waiting.ts";
import { divertLinks, OPENABLE } from "../runtime/clicks.ts";
import { relayScriptsThrough } from "../views/lazy/relay.ts";
import { Host } from "./bridge.ts";
import { prepareDocument } from "./document.ts";
import { HostLanguage } from "./language.ts";
import { CardLoader } from "./loader.ts";
import { Screen } from "./screen.tsx";
import { sliceOfThisDocument } from "./slice.ts";
import { applyHostTheme, reportHeight } from "./appearance.ts";

/** A host waits for this answer before it removes the frame, but not for long. */
const TEARDOWN_MS = 2000;

prepareDocument((root) => {
  const host: Host = new Host(() => {
    applyHostTheme(host.context);
    language.follow(host.context.locale);
    screen.changed ??= reportHeight(host);
    screen.draw();
  });
  const screen = new Screen(root, host);
  const language = new HostLanguage(() => screen.draw());
  const loader = new CardLoader(host, screen, language);

  relayScriptsThrough(host);
  host.on("ui/resource-teardown", () => Promise.race([loader.card?.close(), pause(TEARDOWN_MS)]));
  divertLinks((url) => OPENABLE.test(url.trim()) && host.ask("ui/open-link", { url: url.trim() }));
  loader.start(sliceOfThisDocument());
});

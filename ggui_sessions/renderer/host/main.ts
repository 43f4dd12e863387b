// The script of a chat host's frame. There is only the one, so it holds card and connection both.

import { pause } from "../live/waiting.ts";
import { divertLinks, OPENABLE } from "../runtime/clicks.ts";
import { relayScriptsThrough } from "../views/lazy/relay.ts";
import { Host } from "./bridge.ts";
import { Opening } from "./opening.ts";
import { Screen } from "./screen.tsx";
import { sliceEmbeddedIn, sliceIn } from "./slice.ts";
import { applyLook, reportHeight } from "./surroundings.ts";

/** A host waits for this answer before it removes the frame, but not for long. */
const TEARDOWN_MS = 2000;

const host: Host = new Host(() => {
  applyLook(host.context);
  screen.changed ??= reportHeight(host);
  screen.draw();
});
const screen = new Screen(document.getElementById("card")!, host);
const opening = new Opening(host, screen);

relayScriptsThrough(host);
host.on("ui/resource-teardown", () => Promise.race([opening.card?.close(), pause(TEARDOWN_MS)]));
divertLinks((url) => OPENABLE.test(url.trim()) && host.ask("ui/open-link", { url: url.trim() }));
opening.start(
  sliceEmbeddedIn(document.head.innerHTML) ?? sliceIn(Reflect.get(globalThis, "__GGUI_META__")),
);

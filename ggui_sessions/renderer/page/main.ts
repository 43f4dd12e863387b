// The script of the page that a card's link opens. It connects to the session and shows its cards.

import { type Routes, SessionApi, type Token } from "../live/api.ts";
import { LiveSession, type Opening } from "../live/session.ts";
import { CardEvents } from "../embed/events.ts";
import type { MovedMessage } from "../embed/messages.ts";
import { ClickGuard } from "../runtime/guard/mod.ts";
import { parseJson } from "../wire/json.ts";
import { pageTheme } from "./look.ts";
import { Transcript } from "./transcript.ts";
import "./page.css";

const element = (id: string) => document.getElementById(id)!;

const routes: Routes & { frame: string } = JSON.parse(element("routes").textContent!);
const link = new URLSearchParams(location.search).get("k")?.trim() ?? "";
const opening: { token: Token; card: Opening | null } = parseJson(element("opening").textContent!);
const api = new SessionApi(routes, link, opening.token);
// Kept by link, so that one person's click is never sent with another's.
const storageKey = `${location.pathname}:${link.slice(-8)}`;

document.body.dataset.connection = "connecting";

const session: LiveSession = new LiveSession(api, storageKey, {
  openEpoch(view) {
    transcript.openEpoch({ ...view, look: pageTheme.look });
    events.openEpoch(view);
  },
  tell(epoch, message) {
    transcript.tell(epoch, message);
    events.toCard(epoch, message);
  },
  connectionChanged() {
    const { state, ending } = session.connection;
    document.body.dataset.connection = ending ?? state;
    events.connectionEnded(ending);
    if (state === "online") transcript.catchUp();
  },
  hostContext: () => ({
    platform: "web",
    availableDisplayModes: ["inline"],
    currentDisplayMode: "inline",
    containerDimensions: { width: element("transcript").clientWidth },
    deviceCapabilities: {
      touch: matchMedia("(any-pointer: coarse)").matches,
      hover: matchMedia("(any-hover: hover)").matches,
    },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }),
});
const events = new CardEvents(session.gates);
const guard = new ClickGuard();
const transcript = new Transcript(element("transcript"), routes.frame, api, session, guard, events);

addEventListener("message", ({ source, data }: MessageEvent<MovedMessage | undefined>) => {
  if (source === parent && data?.type === "ggui:moved") guard.moved(Number(data.by));
});

// A hidden page may be closed before a debounce ends.
document.addEventListener("visibilitychange", () => session.contextSync.sync());
session.start(opening.card ?? undefined);

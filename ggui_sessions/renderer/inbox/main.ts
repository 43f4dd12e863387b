// The script of a person's inbox. It follows the gates that wait for them, and sends their answers.

import { t } from "../language/mod.ts";
import "../views/markdown/included.ts";
import { filesOfGate } from "../files/http.ts";
import { type Query, withQuery } from "../live/api.ts";
import type { Actor, Gate, ServerFrame } from "../live/frames.ts";
import { GateStore, type Viewer } from "../live/gates.ts";
import { UnsentStorage } from "../live/unsent.ts";
import { ClickGuard } from "../runtime/guard/mod.ts";
import { jsonText } from "../wire/json.ts";
import type { Values } from "../wire/types.ts";
import { drawQuestions } from "./list.tsx";
import { fetchJson, Poller } from "./poller.ts";
import { type InboxPage, Questions } from "./questions.ts";
import "./inbox.css";

const POLL_MS = 2000;
/** The server will never take an answer that it refused with one of these. */
const FINAL_REFUSALS = ["gate_not_found", "limit_exceeded"];

interface Settings {
  routes: { gates: string; answer: string; files: string };
  query: Query;
  actor: Actor;
  canAct: boolean;
  mostFollowed: number;
}

const element = (id: string) => document.getElementById(id)!;
const { routes, query, actor, canAct, mostFollowed }: Settings = JSON.parse(
  element("settings").textContent!,
);
const list = element("questions");
let latest: InboxPage | undefined;

const questions = new Questions(newStore);
const poller: Poller<InboxPage> = new Poller(POLL_MS, {
  url() {
    const known = questions.known(latest?.order ?? [], mostFollowed);
    return withQuery(routes.gates, { ...query, known });
  },
  take(page) {
    latest = page;
    questions.take(page, !!document.activeElement?.closest(".gate[data-open]"));
    draw();
  },
  stateChanged() {
    for (const { store } of questions.all) store.setViewer(viewer());
    draw();
  },
});

function viewer(): Viewer {
  const { ending, state } = poller;
  return { actor, canAct: canAct && !ending, ending, offline: state === "offline" };
}

function newStore({ gateId }: Gate): GateStore {
  // Kept by reader, so that one person's click is never sent with another's link or login.
  const reader = String(query.k ?? "").slice(-8) || `login:${actor.subject}`;
  const storage = new UnsentStorage<never>(`ggui:inbox:${reader}:${gateId}:`);
  const store = new GateStore((payload) => send(gateId, payload), storage);
  store.files = filesOfGate(
    routes.files,
    { ...query, gate: gateId },
    () => latest?.csrfToken ?? "",
  );
  store.setViewer(viewer());
  queueMicrotask(() => store.resume()); // By then the store has its gate.
  return store;
}

async function send(gate: string, payload: Values): Promise<ServerFrame | undefined> {
  const reply = await fetchJson(withQuery(routes.answer, { ...query, gate }), {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": latest?.csrfToken ?? "" },
    body: jsonText({ type: "gate_response", payload }),
  });
  poller.askNow();
  if (!reply?.error) return reply;
  const { code, message } = reply.error;
  if (!FINAL_REFUSALS.includes(code)) return;
  return { type: "error", payload: { code: code.toUpperCase(), message } };
}

function draw(): void {
  const page = poller.ending ? undefined : latest;
  const count = page?.waiting ? `${page.waiting}${page.hasUncounted ? "+" : ""}` : "";
  drawQuestions(list, page ? questions.all : []);
  document.title = count ? `(${count}) ${t("Inbox")}` : t("Inbox");
  const badge = document.getElementById("count");
  if (badge && badge.textContent !== count) badge.textContent = count;
  element("empty").hidden = !page || questions.all.length > 0;
  document.getElementById("next")?.toggleAttribute("hidden", !page?.hasMore);
  const token = document.querySelector<HTMLInputElement>("[name=csrfmiddlewaretoken]");
  if (token && page?.csrfToken) token.value = page.csrfToken;
}

new ClickGuard();
poller.run();

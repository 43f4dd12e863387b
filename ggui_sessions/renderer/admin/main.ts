// The admin's script: loads each card when it scrolls near, and polls those that can still change.

import { CardFrame } from "../page/frame.ts";
import { parseJson } from "../wire/json.ts";
import type { CardView } from "../wire/types.ts";
import { drawAnswerForm } from "./answer.ts";
import { enhanceEditor } from "./editor.ts";
import { downloads } from "./files.ts";
import { drawPreview } from "./preview.ts";
import { showWhenStale } from "./stale.ts";
import { timeZoneNote } from "./time-zone.ts";

const POLL_MS = 1000;
const NEAR = "100% 0px";

const src = document.querySelector<HTMLMetaElement>("meta[name=ggui-frame]")!.content;

/** `version` is null once the card can no longer change, which ends the polling. */
interface Drawing {
  view: CardView;
  version: string | null;
  /** Shown in place of a card that has nothing to draw. */
  note?: string;
  personTimeZone?: string | null;
}

class LazyCard {
  #frame?: CardFrame;
  #version?: string | null;
  #near = false;
  #following = false;

  constructor(private box: HTMLElement) {
    const watch = (sightings: IntersectionObserverEntry[]) => {
      this.#near = sightings.at(-1)!.isIntersecting;
      if (!this.#following) this.#follow();
    };
    new IntersectionObserver(watch, { rootMargin: NEAR }).observe(box);
  }

  async #follow(): Promise<void> {
    this.#following = true;
    while (this.#near && this.#version !== null) {
      if (!document.hidden || !this.#frame) {
        await this.#refresh().catch(() => this.#report("The server is not answering."));
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.#following = false;
  }

  async #refresh(): Promise<void> {
    const url = new URL(this.box.dataset.card!, location.href);
    if (this.#version) url.searchParams.set("known", this.#version);
    const response = await fetch(url, { redirect: "manual" });
    if (response.status >= 500) throw new Error(response.statusText);
    if (!response.ok) {
      this.#version = null;
      const gone = response.status === 404;
      return this.#report(gone ? "This card is no longer kept." : "Sign in to see this card.");
    }
    this.#report();
    if (response.status === 200) this.#draw(parseJson(await response.text()));
  }

  #draw({ view, version, note, personTimeZone }: Drawing): void {
    this.#version = version;
    this.box.nextElementSibling!.textContent = note ?? timeZoneNote(view, personTimeZone);
    this.box.hidden = note !== undefined;
    if (this.box.hidden) return;
    if (this.#frame) return this.#frame.tell({ type: "show", view });
    const title = () => this.box.dataset.title!;
    this.#frame = new CardFrame(this.box, { src, title, view, files: downloads });
  }

  #report(problem?: string): void {
    if (problem) this.box.dataset.problem = problem;
    else delete this.box.dataset.problem;
  }
}

for (const box of document.querySelectorAll<HTMLElement>("[data-card]")) new LazyCard(box);

// A double click would send a form twice, and the browser would show only the second reply.
addEventListener("click", (event) => {
  const submits = (event.target as Element).closest("form[method=post] :is(button, [type=submit])");
  if (submits && event.detail > 1) event.preventDefault();
});

const stale = document.getElementById("ggui-stale");
if (stale) showWhenStale(stale);

const answer = document.querySelector<HTMLFormElement>("form#ggui-answer");
if (answer) drawAnswerForm(answer, src);

const preview = document.getElementById("ggui-preview");
if (preview) drawPreview(preview, src);

const source = document.querySelector<HTMLTextAreaElement>(".ggui-editor [name=source]");
if (source) enhanceEditor(source);

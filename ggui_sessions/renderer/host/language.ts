// Chooses the language of a chat host's frame. The render's own comes with the tool's result. The
// host's is fetched as soon as the host names it, which is usually while the tool still runs.

import { ENGLISH, type Language, setLanguage, t } from "../language/mod.ts";
import { pause } from "../live/waiting.ts";
import { loadScript, settings } from "../views/lazy/scripts.ts";

/** A card that is part of its document is shown even if the host never answers. */
const HOST_ANSWERS_MS = 300;
/** After this, a card in English is better than none. */
const LOADS_WITHIN_MS = 4000;

let isSet = false;

/** Until then, any word of ours might be in the wrong language. */
export function isLanguageSet(): boolean {
  return isSet;
}

export class HostLanguage {
  #loading?: Promise<void>;
  #hasCard = false;

  constructor(private changed: () => void) {}

  /** Only the first call counts: a card that changed its language would lose what was typed. */
  follow(asked = navigator.language): Promise<void> {
    return this.#loading ??= this.#load(asked);
  }

  whenSet(ofRender: Language | undefined, show: () => void): void {
    const start = () => {
      this.#hasCard = true;
      show();
    };
    if (ofRender) this.#set(ofRender);
    if (isSet) return start();
    (this.#loading ?? pause(HOST_ANSWERS_MS).then(() => this.follow())).then(start);
  }

  async #load(asked: string): Promise<void> {
    const locale = wellFormed(asked);
    const name = [locale, locale?.split("-")[0]].map((tag) => `language-${tag}`)
      .find((name) => settings().scripts?.[name]);
    const loaded = name && !this.#hasCard &&
      await Promise.race([loadScript(name), pause(LOADS_WITHIN_MS)]);
    if (!this.#hasCard) this.#set({ ...(loaded as Language || ENGLISH), locale });
  }

  #set(language: Language): void {
    isSet = true;
    setLanguage(language);
    document.title = t("Card");
    this.changed();
  }
}

function wellFormed(tag: string): string | undefined {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-")).baseName;
  } catch {
    return undefined;
  }
}

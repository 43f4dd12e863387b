// Translates our own words. A message is named by its English text, which `make messages` finds in
// calls of `t`, `tn`, `rich` and `mark`. A chat host learns its language late, so call the first
// three when drawing, and never when a module loads.

type Forms = Partial<Record<Intl.LDMLPluralRule, string>>;
type Values = Record<string, unknown>;

/** See `Language.for_browser` in components/languages.py. */
export interface Language {
  tag: string;
  dir: "ltr" | "rtl";
  /** For numbers and dates. Without it, they are written as the browser writes them. */
  locale?: string;
  messages: Record<string, string | Forms>;
  /** Each English wording that the server fills in and sends, and its key in `messages`. */
  fromServer: [string, string][];
}

export const ENGLISH: Language = { tag: "en", dir: "ltr", messages: {}, fromServer: [] };
export const PLACEHOLDER = /\{(\w+)\}/;

// Each script of a document has its own copy of this module, so they share a global.
const shared = globalThis as { gguiLanguage?: Language };

export function language(): Language {
  return shared.gguiLanguage ??=
    JSON.parse(globalThis.document?.getElementById?.("ggui-language")?.textContent ?? "null") ??
      ENGLISH;
}

export function setLanguage(chosen: Language): void {
  shared.gguiLanguage = chosen;
  Object.assign(document.documentElement, { lang: chosen.tag, dir: chosen.dir });
}

/** The first argument for `Intl` and `toLocaleString`. */
export function locale(): string | undefined {
  const asked = language().locale;
  // A bare "en" must not give American dates to a British browser.
  return asked && navigator.language.startsWith(`${asked}-`) ? navigator.language : asked;
}

/** Puts a message in the catalogues, for a later `t`. */
export function mark(message: string): string {
  return message;
}

/** `t("Remove {name}", { name })`. A number is written in the locale's way. */
export function t(message: string, values?: Values): string {
  return rich(message, values).join("");
}

/** As `t`, for a message that depends on `{count}`. */
export function tn(one: string, other: string, count: number, values?: Values): string {
  const forms = language().messages[one];
  const text = typeof forms === "object" &&
    (forms[new Intl.PluralRules(language().tag).select(count)] ?? forms.other);
  return fill(text || (count === 1 ? one : other), { count, ...values }).join("");
}

/** As `t`, but a value may be an element. */
export function rich<Part>(message: string, values?: Record<string, Part>): (string | Part)[] {
  const text = language().messages[message];
  return fill(typeof text === "string" ? text : message, values);
}

export function eitherOf(items: string[]): string {
  return new Intl.ListFormat(language().tag, { type: "disjunction" }).format(items);
}

/** A label as it stands inside a sentence. Other languages keep its capitals, as German must. */
export function inSentence(label: string): string {
  return language().tag === "en" ? label.toLowerCase() : label;
}

function fill<Part>(text: string, values?: Record<string, Part>): (string | Part)[] {
  if (!values) return [text];
  return text.split(PLACEHOLDER).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const value = values[piece];
    if (typeof value === "number") return value.toLocaleString(locale());
    // Isolated, a Latin name cannot reorder the Arabic sentence around it.
    return typeof value === "string" && language().dir === "rtl" ? `\u2068${value}\u2069` : value;
  });
}

/** A share as a percentage. One that is close to none or all is not rounded to that. */
export function percentText(share: number): string {
  const gap = Math.min(Math.abs(share), Math.abs(1 - share));
  const digits = gap && gap < 0.01 ? Math.min(Math.ceil(-Math.log10(gap)) - 1, 10) : 0;
  return share.toLocaleString(locale(), { style: "percent", maximumFractionDigits: digits });
}

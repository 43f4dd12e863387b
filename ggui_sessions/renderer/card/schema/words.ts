// Turns field names and enum values into labels, as `due_date` into "Due date".

import vocabulary from "../../../protocol/views/vocabulary.json" with { type: "json" };
import { t } from "../../language/mod.ts";
import { fromServer } from "../../language/server.ts";
import { jsonText } from "../../wire/json.ts";

const ACRONYMS = new RegExp(`^(${vocabulary.acronyms})(?=s?$)`);
const IRREGULAR_PLURALS = new Map(Object.entries(vocabulary.irregularPlurals));

export function wordsOf(key: string): string[] {
  const spaced = key.replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3 $2$4")
    .replace(/( [A-Z])(?=[A-Z][a-rt-uw-z]|M[23])/g, "$1 ");
  return spaced.toLowerCase().split(/[\s_-]+/).filter(Boolean);
}

/** `dueDate` and `due_date` are both "Due date". `GDP` and `AB-` stay as they are. */
export function plainWords(key: string): string {
  const isIdentifier = /^([\p{L}\d_]+|[\p{Ll}\d_]+( [\p{Ll}\d_]+|-\p{Ll}{2,})*)$/u.test(key);
  if (!isIdentifier || /^[A-Z]{2,5}$/.test(key)) return key;
  const text = wordsOf(key).map((word) => word.replace(ACRONYMS, (stem) => stem.toUpperCase()));
  return text.join(" ").replace(/^./u, (first) => first.toUpperCase()) || key;
}

/** Translates a field's title if it is ours, as it is for a step that the agent did not name. */
export function ownTitle(title: string): string {
  if (title === "Your answer") return t("Your answer");
  return /^Step \d+$/.test(title) ? fromServer(title) : title;
}

export function singular(noun: string): string {
  const irregular = IRREGULAR_PLURALS.get(noun.toLowerCase());
  if (irregular) return noun[0] + irregular.slice(1);
  return noun.replace(/ies$/, "y").replace(/(ss|x|ch|sh)es$|([^su])s$/, "$1$2");
}

/** Codes such as `en-US` or `v2.1` are shown as they are. */
export function optionLabel(value: unknown): string {
  if (value === null) return t("None");
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (typeof value !== "string") return jsonText(value);
  // A capital would change the meaning of a unit such as `µg`.
  const isWords =
    /^(?![µμ])(\p{Ll}+([_ ]\p{Ll}+)*|[a-z]{3,}(-[a-z]{3,}|[A-Z][a-z]+)+|[A-Z]{3,}(_[A-Z]+)+)$/u
      .test(value);
  return isWords ? plainWords(value) : value.trim() || t("(empty)");
}

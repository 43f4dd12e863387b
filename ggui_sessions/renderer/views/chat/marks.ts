// Tells whose a message is, and whether it is still being written.

import { plainText, valueOf } from "../lazy/fields.ts";
import type { Row } from "../types.ts";
import type { ChatProps } from "./main.tsx";

/** A row may carry this key: `writing` for text that still grows, or `typing` for none yet. */
export const ACTIVITY = "$activity";
/** This key marks a row as the person's own. */
export const OWN = "$own";

export function isOwn({ mine, author, me = [] }: Partial<ChatProps>, row: Row): boolean {
  const said = plainText(valueOf(row, mine ?? author)).toLowerCase();
  return row[OWN] === true || me.some((name) => `${name}`.toLowerCase() === said);
}

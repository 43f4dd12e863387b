// A card shows times in its reader's time zone, so an operator may read another hour than the
// person did.

import { jsonText } from "../wire/json.ts";
import type { CardView } from "../wire/types.ts";

const TIME_WITH_OFFSET = /\d\d:\d\d[\d:.]*(Z|[+-]\d\d)/i;

/** Empty for a card that shows no time. A component may show any. */
export function timeZoneNote(view: CardView, personTimeZone?: string | null): string {
  const shown = jsonText([view.props, view.context, view.streamItems]);
  if (!view.componentCode && !TIME_WITH_OFFSET.test(shown)) return "";
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const differs = personTimeZone && personTimeZone !== own;
  const theirs = differs ? ` It was last opened in ${personTimeZone}.` : "";
  return `Times in this card are in your browser's time zone, ${own}.${theirs}`;
}

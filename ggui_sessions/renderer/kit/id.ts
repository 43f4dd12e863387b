// Gives an element an id that no other in the document has.

import { useState } from "react";

let count = 0;

/** Preact's own starts again in each root, and a document may hold a card and several of gates. */
export function useId(): string {
  return useState(() => `ggui-id-${count++}`)[0];
}

// Notices that a person has begun to use a card, which may then hold something that is not yet sent.

/** Calls back at the first click, typing or dropped file in this window. */
export function onFirstUse(used: () => void): void {
  const listening = new AbortController();
  for (const type of ["click", "input", "drop"]) {
    addEventListener(type, () => {
      listening.abort();
      used();
    }, { capture: true, signal: listening.signal });
  }
}

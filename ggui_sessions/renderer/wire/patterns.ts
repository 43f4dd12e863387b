// Reads a schema's pattern as the server does in `protocol/contracts/patterns.py`.

const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\.|\(\?P</gs;
const ESCAPE = /\\[wWdDsS]-|\\./gs;
const WORD = "\\p{L}\\p{M}\\p{N}\\p{Pc}";
const NOT_WORD = "\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\p{S}\\p{Z}\\p{C}";

type Spellings = Record<string, string>;
const SPELLINGS: Spellings = { "\\A": "^", "\\z": "$", "\\Z": "$", "(?P<": "(?<" };
const ANY_ALPHABET: Spellings = {
  "\\w": `[${WORD}]`,
  "\\W": `[${NOT_WORD}]`,
  "\\b": `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`,
};

/** A source for the `u` flag, or nothing if this browser cannot run the pattern. */
export function patternSource(pattern: string): string | undefined {
  const [, flags, rest] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern)!;
  const plain = respell(rest, SPELLINGS, {});
  const widened = respell(rest, { ...SPELLINGS, ...ANY_ALPHABET }, {
    "\\w": WORD,
    "\\W": NOT_WORD,
  });
  const source = plain === widened ? plain : `${plain}|${widened}`;
  try {
    return new RegExp(flags ? `(?${flags}:${source})` : source, "u").source;
  } catch {
    // Python and Rust read a `]` that opens a class as a member of it.
    const escaped = pattern.replace(/(?<!\\)(\[\^?)\]/g, "$1\\]");
    return escaped === pattern ? undefined : patternSource(escaped);
  }
}

function respell(pattern: string, outside: Spellings, inside: Spellings): string {
  const member = (text: string) =>
    (inside[text.slice(0, 2)] ?? strictEscape(text.slice(0, 2))) + (text[2] ? "\\x2d" : "");
  return pattern.replace(
    TOKEN,
    (text) =>
      outside[text] ?? (text[0] === "[" ? text.replace(ESCAPE, member) : strictEscape(text)),
  );
}

/** The `u` flag refuses needless escapes, such as `\-` and `\_`. */
function strictEscape(text: string): string {
  if (!/[ -/:-@[-`{-~]/.test(text[1])) return text;
  return `\\x${text.charCodeAt(1).toString(16)}`;
}

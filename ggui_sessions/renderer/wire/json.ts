// Parses and writes JSON without rounding large integers, which are held as `bigint`.

/** Every whole number of up to 15 digits is safe in a double. */
const LONG_NUMBER = /(^|[\s,:[])-?\d{16}/;

/** Like `JSON.parse`, and it throws the same errors. */
// deno-lint-ignore no-explicit-any
export function parseJson(text: string): any {
  const rounded = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  // Each such number is read as a string with a mark that no text has.
  const mark = `bigint${Math.random()}`;
  const marked = replaceTokens(
    text,
    (token) => /^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(
    marked,
    (_, part) =>
      typeof part === "string" && part.startsWith(mark) ? BigInt(part.slice(mark.length)) : part,
  );
}

/** Replaces each number and each colon of valid JSON, apart from those inside its strings. */
export function replaceTokens(text: string, replace: (token: string) => string): string {
  let isQuoted = false;
  return text.replace(/\\.|[":]|-?\d[\d.e+-]*/gi, (token) => {
    if (token === '"') isQuoted = !isQuoted;
    return isQuoted || token === '"' ? token : replace(token);
  });
}

/** Like `JSON.stringify`, with a `bigint` written as a number. `undefined` is written as `null`. */
export function jsonText(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? "null";
  } catch {
    // It refuses a `bigint`, so each is written as a string with a mark that no text has.
    const mark = `bigint${Math.random()}`;
    const marked = (_: string, part: unknown) => typeof part === "bigint" ? mark + part : part;
    return JSON.stringify(value, marked, indent).replace(RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}

/** A copy that holds only what JSON can carry. */
// deno-lint-ignore no-explicit-any
export function plainJson(value: unknown): any {
  // Half of an emoji, as cutting a text can leave, is not JSON that the server takes. Only such
  // halves are written as escapes, and an escaped backslash is matched so that it is passed over.
  const mend = (escape: string) => escape === "\\\\" ? escape : "\ufffd";
  return parseJson(jsonText(value).replace(/\\\\|\\ud[89a-f][\da-f]{2}/g, mend));
}

/** Whether anyone else's JSON parser would round some part of `value`. */
export function holdsBigInt(value: unknown): boolean {
  return typeof value === "bigint" ||
    typeof value === "object" && Object.values(value ?? {}).some(holdsBigInt);
}

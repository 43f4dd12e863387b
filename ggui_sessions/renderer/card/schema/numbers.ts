// Parses numbers as people type them, in any locale, and refuses any that would lose a digit.

import vocabulary from "../../../protocol/views/vocabulary.json" with { type: "json" };
import { locale, t } from "../../language/mod.ts";
import { jsonText, parseJson, replaceTokens } from "../../wire/json.ts";
import { TYPE_LIST } from "./resolve.ts";
import type { SchemaNode } from "./schema-node.ts";
import type { Parsed } from "./typed.ts";

const markIn = (locale?: string) => (1.5).toLocaleString(locale).includes(",") ? "," : ".";
const decimalMark = () => markIn(locale());
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?$/i;
const NUMBER_LIKE = new RegExp(vocabulary.numberLike, "i");

/** For a number that may be sent as text. Pydantic writes a Decimal as a number or a string. */
export function numeralOf(node: SchemaNode): "decimal" | "number or text" | undefined {
  const { type, format, anyOf, default: preset } = node.schema;
  if (type === "string" && format === "decimal") return "decimal";
  if (anyOf?.map(({ type }) => type).join() !== "number,string") return;
  const asText = node.branches[1];
  if (asText.options.length || (asText.schema.format ?? "decimal") !== "decimal") return;
  if (["0.0", "0.5"].every((text) => asText.violations(text).length)) return;
  const isWords = (value: unknown) => isNaN(Number(value ?? 0));
  return TYPE_LIST in node.schema || [preset, node.example].some(isWords)
    ? "number or text"
    : "decimal";
}

export function numberText(value: unknown): string {
  const text = String(value);
  return NUMBER.test(text) ? text.replace(".", decimalMark()) : text;
}

export function parseNumber(node: SchemaNode, text: string): Parsed {
  const numeral = numeralOf(node);
  if (numeral === "number or text") {
    const digits = text.replace(decimalMark(), ".");
    const value = NUMBER.test(digits) ? exactNumber(digits) : undefined;
    return { value: value !== undefined && numberText(value) === text ? value : text };
  }
  if (numeral === "decimal") return parseDecimal(node, text);
  const read = readDigits(text, node.schema.type === "integer");
  if ("problem" in read) return read;
  const value = exactNumber(read.digits);
  return value === undefined
    ? { problem: t("This number has too many digits to send exactly.") }
    : { value };
}

/** Throws if the text is not JSON, or if reading it would lose a digit or a repeated key. */
export function parseExactJson(text: string): unknown {
  const value = parseJson(text);
  replaceTokens(text, (token) => {
    if (token === ":" || isExact(parseJson(token), token)) return token;
    throw new RangeError(t("{value} has too many digits to send exactly.", { value: token }));
  });
  if (countKeys(text) > countKeys(jsonText(value))) throw new SyntaxError(t("A key is repeated."));
  return value;
}

function countKeys(json: string): number {
  let count = 0;
  replaceTokens(json, (token) => {
    if (token === ":") count++;
    return token;
  });
  return count;
}

/** Sends a number if JSON would write it with the same digits, and otherwise sends text. */
function parseDecimal(node: SchemaNode, text: string): Parsed {
  const [asNumber, asText = asNumber] = node.branches.length ? node.branches : [undefined, node];
  // Other libraries write "a number or any text" just as Pydantic writes a Decimal.
  const takesWords = asNumber && !asText!.schema.pattern && !asText!.schema.format;
  const quoted = takesWords && /^\s*["“](.*)["”]\s*$/.exec(text);
  if (quoted) return { value: quoted[1] };

  const read = readDigits(text, false);
  if ("problem" in read) {
    if (takesWords && !NUMBER_LIKE.test(text)) return { value: text };
    const hint = takesWords && /[a-z]/i.test(text) ? ` ${t('Other text goes in "quotes".')}` : "";
    return { problem: read.problem + hint };
  }
  const { digits } = read;
  const value = exactNumber(digits);
  const [violation] = asNumber?.violations(value ?? Number(digits)) ?? [];
  if (violation) return { problem: violation.message };
  if (asText!.violations(digits).length) {
    return { problem: t("This has more digits, or other digits, than the field takes.") };
  }
  return { value: asNumber && String(value) === digits ? value : digits };
}

/** For text that the server reads. It takes `1.500` for 1.5, which in German is 1500. */
export function unclearPoint(typed: string): string | undefined {
  const text = typed.normalize("NFKC").trim();
  if (decimalMark() === "." && markIn() === ".") return;
  if (!/^[+\u2212-]?[1-9]\d{0,2}\.\d{3}$/.test(text)) return;
  return twoMeanings(text.replace(".", ""), `${text}0`);
}

function twoMeanings(digits: string, fraction: string): string {
  return t("This could mean two things. Write {digits} or {fraction}.", { digits, fraction });
}

/** Drops the marks between thousands, and writes the decimal mark as a point. */
function readDigits(typed: string, whole: boolean): { digits: string } | { problem: string } {
  const text = typed.normalize("NFKC").trim()
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/^([+\u2212\u2013-])\s*/, (_, sign) => sign === "+" ? "" : "-")
    .replace(/\u066b/, ",")
    .replace(/(\d)[\s'’_\u066c](?=\d{3}(?!\d))/g, "$1");
  const thousands = /^-?[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d*)?$/.exec(text)?.[1];
  const oneMark = text.replace(/[^.,]/g, "").length === 1;
  let digits = text;
  // A person may type as the card writes numbers, or as their browser does.
  const marksAgree = decimalMark() === markIn();
  const isDecimal = typed.includes("\u066b") || marksAgree && thousands === decimalMark();
  if (thousands && !(oneMark && isDecimal)) {
    digits = text.replaceAll(thousands, "");
    if (oneMark && (!whole || !marksAgree)) {
      // A fourth decimal cannot be taken for thousands.
      const fraction = marksAgree ? text.replace(thousands, decimalMark()) : `${text}0`;
      return { problem: twoMeanings(digits, fraction) };
    }
  }
  digits = digits.replace(",", ".");
  if (!NUMBER.test(digits)) {
    const value = `12${decimalMark()}5`;
    return {
      problem: whole ? t("Enter a whole number.") : t("Enter a number, like {value}.", { value }),
    };
  }
  return { digits: digits.replace(/^(-?)\./, "$10.").replace(/\.(?!\d)/, "") };
}

/** The number with exactly these digits, or `undefined` if JSON cannot hold it. */
function exactNumber(digits: string): number | bigint | undefined {
  const value = Number(digits);
  const whole = /^(-?\d+)(\.0*)?$/.exec(digits)?.[1];
  if (whole && Number.isFinite(value) && !Number.isSafeInteger(value)) return BigInt(whole);
  return isExact(value, digits.replace(/^(-?)\./, "$10.")) ? value : undefined;
}

function isExact(value: number | bigint, digits: string): boolean {
  return Number.isFinite(Number(value)) && normalForm(String(value)) === normalForm(digits);
}

/** Equal numbers give the same text: `120`, `120.0` and `1.2e2` are all `12e3`, for 0.12 × 10³. */
function normalForm(digits: string): string {
  const [, sign, whole, fraction, exponent = 0] = /^(-?)(\d*)\.?(\d*)(?:e(.*))?$/i.exec(digits)!;
  const significant = (whole + fraction).replace(/^0+/, "");
  const scale = +exponent + significant.length - fraction.length;
  return significant && `${sign}${significant.replace(/(?<!0)0+$/, "")}e${scale}`;
}

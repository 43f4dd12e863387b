// Parses the text typed in a form field into its JSON value, and writes a value as text to edit.

import { validate } from "@ggui-ai/wire";
import { t } from "../../language/mod.ts";
import { offsetText } from "../../views/lazy/times.ts";
import { jsonText } from "../../wire/json.ts";
import { durationText, readDuration } from "./durations.ts";
import { numberText, parseExactJson, parseNumber } from "./numbers.ts";
import type { SchemaNode } from "./schema-node.ts";

export type Parsed = { value: unknown } | { problem: string };

/** Stands for the text of a date control that is partly filled in, which browsers withhold. */
export const UNFINISHED = "unfinished";
export const OFFSET = /(Z|[+-]\d\d(:?\d\d)?)$/i;

/** Spaces are part of a text, but not of an address, a number or a date. */
export function keepsSpaces({ kind, schema }: SchemaNode): boolean {
  return /^(text|prose)$/.test(kind) && !/^(email|ur[il]|uuid)$/.test(schema.format ?? "");
}

export function parse(node: SchemaNode, text: string): Parsed {
  switch (node.kind) {
    case "number":
      return parseNumber(node, text);
    case "duration": {
      const value = readDuration(text);
      return value
        ? { value }
        : { problem: t("Enter a length of time, like 1 h 30 min or 2 days.") };
    }
    case "date":
    case "time":
    case "datetime-local":
      return parseMoment(text, node);
    case "json":
      try {
        return { value: parseExactJson(text) };
      } catch (error) {
        const { message } = error as Error;
        return {
          problem: error instanceof RangeError
            ? message
            : `${t("This is not valid JSON.")} ${message}`,
        };
      }
    default:
      return { value: keepsSpaces(node) ? text : text.trim() };
  }
}

export function textOf(node: SchemaNode, value: unknown): string {
  const text = String(value);
  switch (node.kind) {
    case "number":
      return numberText(value);
    case "duration":
      return durationText(text);
    case "datetime-local":
      return localMoment(text);
    case "time":
      return node.isClock ? text : localMoment(today() + text).slice(11);
    case "json":
      return jsonText(value, 2);
    default:
      return typeof value === "object" ? jsonText(value) : text;
  }
}

function parseMoment(text: string, node: SchemaNode): Parsed {
  const { kind, schema } = node;
  const incomplete = kind === "date"
    ? t("Enter a complete date that exists.")
    : kind === "time"
    ? t("Enter a complete time that exists.")
    : t("Enter a complete date and time that exists.");
  if (text === UNFINISHED) return { problem: incomplete };
  if (kind !== "time" && text < "1000") return { problem: t("Write the year with four digits.") };
  if (kind === "date") return { value: text };
  const exact = text.replace(/(^|T)\d\d:\d\d$/, "$&:00");
  if (node.isClock) return { value: node.violations(text).length ? exact : text };
  if (schema.format === "iso-time") return { value: exact };
  const moment = new Date(kind === "time" ? today() + text : text);
  if (isNaN(moment.getTime())) return { problem: incomplete };
  const east = -moment.getTimezoneOffset();
  const local = exact + (east ? offsetText(east) : "Z");
  // Zod's pattern takes UTC alone.
  const fraction = /\.\d+$/.exec(text) ?? "";
  const utc = `${moment.toISOString().slice(kind === "time" ? 11 : 0, 19)}${fraction}Z`;
  const fits = (value: string) => !validate({ pattern: schema.pattern }, value).length;
  const value = [local, utc, exact].find(fits) ?? local;
  // A browser moves a time that the clocks skip to the hour after it.
  if (kind !== "time" && value !== exact && !wallClock(moment).startsWith(text.slice(0, 16))) {
    const time = text.slice(11, 16);
    return {
      problem: t("{time} does not exist on that day, because the clocks go forward.", { time }),
    };
  }
  return { value };
}

/** The start of a timestamp, to put before a time of day. */
export function today(): string {
  return wallClock(new Date()).slice(0, 11);
}

/** As a date control takes it: in local time, and with seconds only if there are any. */
function localMoment(timestamp: string): string {
  const standard = timestamp.toUpperCase().replace(" ", "T").replace(/:.*[+-]\d\d$/, "$&:00");
  const local = OFFSET.test(standard) ? wallClock(new Date(standard)) : standard.slice(0, 23);
  return local.replace(/\.0+$/, "").replace(/(T\d\d:\d\d):00$/, "$1");
}

function wallClock(moment: Date): string {
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 23) ?? "";
}

// Fills in an action's field from the source that the card's view names, such as `row.id`,
// `props.order.id` or `now`, and converts the value to the type and format of the field.

import type { Schema } from "@ggui-ai/wire";
import { newUuid } from "../../wire/store.ts";
import type { ValueView } from "../../wire/views.ts";
import { valueOf } from "../../views/lazy/fields.ts";
import { clockText, isoMoment, momentOf, zonedText } from "../../views/lazy/times.ts";
import { type Fields, own } from "../schema/json.ts";
import type { SchemaNode } from "../schema/schema-node.ts";

export interface Sources {
  props: Fields;
  context: Fields;
  /** How each prop is shown. */
  views?: Record<string, ValueView>;
  /** What each channel that offers choices has brought. */
  streams?: Fields;
  /** With the change that a gesture has made to it. */
  row?: Fields;
  before?: Fields;
  /** The checked rows, for an action on several. */
  rows?: Fields[];
  index?: number;
  pick?: Fields;
}

/** The path of a payload that is a single value. */
export const WHOLE = "";

export function read(source: string, sources: Sources): unknown {
  const [origin, ...rest] = source.split(".");
  const path = rest.join(".");
  if (origin === "row" && sources.rows) return sources.rows.map((row) => valueOf(row, path));
  const holder = own(sources as unknown as Fields, origin);
  return (path ? holder && valueOf(holder as Fields, path) : holder) ?? undefined;
}

/** `now` and `uuid` are made as the action is sent. */
export function isGenerated(source?: string): boolean {
  return source === "now" || source === "uuid";
}

export function generatedValue(
  source: string,
  field?: SchemaNode,
  at = new Date(),
  id = newUuid(),
): unknown {
  if (source === "uuid") return id;
  const { type, examples, description } = field?.schema ?? {};
  if (type !== "number" && type !== "integer") return asField(field, at.toJSON());
  const inSeconds = /\bseconds\b/i.test(description ?? "") ||
    Number((examples as unknown[])?.[0]) < 1e11;
  return inSeconds ? Math.floor(+at / 1000) : +at;
}

export function fieldAt(node: SchemaNode, path: string): SchemaNode | undefined {
  const child = (outer: SchemaNode | undefined, key: string) =>
    outer?.fields.find((one) => one.key === key);
  return path === WHOLE ? node : child(node, path) ?? path.split(".").reduce(child, node);
}

/** `7` for a text field is `"7"`, and a time gets the offset that its field demands. */
export function asField(field: SchemaNode | undefined, value: unknown): unknown {
  const { type, format, pattern }: Schema = field?.schema ?? {};
  if (Array.isArray(value) && type === "array") {
    return value.map((one) => asField(field!.item, one));
  }
  if (type === "string" && /^(number|bigint)$/.test(typeof value)) {
    return format?.includes("date") ? asField(field, momentOf(value)?.date.toJSON()) : `${value}`;
  }
  if (typeof value !== "string") return value;
  if (type === "integer" || type === "number") {
    if (`${Number(value)}` === value) return Number(value);
    return /^-?[1-9]\d+$/.test(value) ? BigInt(value) : value;
  }
  const isClock = /^\d\d:\d\d(:\d\d)?$/.test(value) && format?.endsWith("time");
  const moment = isoMoment(isClock ? `${clockText(new Date()).slice(0, 11)}${value}` : value);
  if (!moment) return value;
  const local = clockText(moment.date).slice(0, 19);
  const zoned = pattern && !new RegExp(pattern).test(zonedText(moment.date))
    ? `${moment.date.toJSON().slice(0, 19)}Z`
    : zonedText(moment.date);
  const isExact = !moment.wallClock && /:\d\d:\d\d/.test(value) && !pattern;
  const forms: Fields = {
    "date": local.slice(0, 10),
    "time": zoned.slice(11),
    "iso-time": local.slice(11),
    "date-time": isExact ? value : zoned,
    "iso-date-time": local,
  };
  return own(forms, format ?? "") ?? value;
}

/** What was picked on a calendar or a map, in each form that a field may take it. */
export function partsOfPick(picked: Fields): Fields {
  const [start, end] = [isoMoment(picked.start), isoMoment(picked.end)];
  if (!start) return picked;
  const clock = (moment = start) =>
    moment.wholeDay ? undefined : clockText(moment.date).slice(11, 16);
  return {
    ...picked,
    date: clockText(start.date).slice(0, 10),
    time: clock(start),
    endTime: end && clock(end),
    minutes: end && !start.wholeDay ? (+end.date - +start.date) / 60_000 : undefined,
  };
}

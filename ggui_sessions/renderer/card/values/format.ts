// Formats a value as text in the person's locale, as its view says: as money, a date and so on. A
// value that does not suit its view is written as it is.

import { isFileReference } from "../../files/channel.ts";
import { locale, percentText, t } from "../../language/mod.ts";
import { jsonText } from "../../wire/json.ts";
import type { ValueView } from "../../wire/views.ts";
import { numberOf, valueOf } from "../../views/lazy/fields.ts";
import { momentOf } from "../../views/lazy/times.ts";
import { describeSize } from "../../views/file/sizes.ts";
import { durationText, readDuration } from "../schema/durations.ts";
import { type Fields, isObject, own } from "../schema/json.ts";
import { optionLabel, plainWords } from "../schema/words.ts";

/** A value with its view, and what that view may refer to. */
export interface Shown {
  view: ValueView;
  value: unknown;
  /** The object that holds it, which may hold its unit or currency too. */
  holder?: Fields;
  props?: Fields;
}

export const UNKNOWN: ValueView = { as: "text" };
const DATA_URL = /^data:([\w.+/-]*)[^,]{0,200};base64,/;
const CURRENCY_UNIT = /^([$£€]|USD|EUR|GBP|CAD|AUD|CHF|JPY)$/;
const SIGNS: Record<string, string> = { $: "USD", "£": "GBP", "€": "EUR" };
const NEAR = 8 * 86_400_000; // The same weekday next week is near, at any hour.
const MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

/** The view of a field, also at a dotted path. */
export function fieldView(view: ValueView, path: string): ValueView {
  const inside = (outer: ValueView | undefined, key: string) => own(outer?.fields, key);
  return inside(view, path) ?? path.split(".").reduce(inside, view) ?? UNKNOWN;
}

export function labelOf(view: ValueView, key: string): string {
  return view.label ?? plainWords(key);
}

/** How a value is written as the key of `labels` or `tones`. */
export function keyOf(value: unknown): string {
  return typeof value === "string" ? value : jsonText(value);
}

export function format(shown: Shown): string {
  const { view, value } = shown;
  if (isEmpty(value)) return "";
  if (view.as === "secret") return "••••••••";
  if (Array.isArray(value)) {
    return value.map((item) => format({ ...shown, view: view.item ?? UNKNOWN, value: item }))
      .join(", ");
  }
  if (isFileReference(value)) return value.name;
  if (isObject(value)) {
    const keys = view.title ? [view.title] : Object.keys(value);
    return keys.filter((key) => fieldView(view, key).as !== "hidden")
      .map((key) =>
        format({ ...shown, view: fieldView(view, key), value: value[key], holder: value })
      )
      .join(", ");
  }
  if (typeof value === "boolean" || view.as === "badge" || view.as === "status") {
    return own(view.labels, keyOf(value)) ?? optionLabel(value);
  }
  return formatted(shown) ?? String(value);
}

function formatted(shown: Shown): string | undefined {
  const { view, value, props = {} } = shown;
  switch (view.as) {
    case "number":
    case "money":
    case "rating":
      if (numberOf(value) !== undefined) return inLargerUnits(shown) ?? formatNumber(shown);
      // A measurement such as "98/60" is no number, but it has a unit.
      return /\d$/.test(String(value)) ? withUnit(String(value), shown) : undefined;
    case "progress": {
      const share = shareOf(view, value);
      return share === undefined ? undefined : percentText(share);
    }
    case "date":
      return formatDate(value, view.brief);
    case "time":
      return formatTime(String(value));
    case "duration":
      return durationText(String(value));
    case "file":
      return describeFile(String(value));
    case "lookup": {
      const rows = valueOf(props, view.in);
      const row = Array.isArray(rows) && indexOf(rows, view.id).get(`${value}`);
      const title = row ? String(valueOf(row, view.title) ?? value) : undefined;
      return /^\d{4}-\d\d-/.test(`${title}`) && formatDate(title, true) || title;
    }
  }
}

const indexes = new WeakMap<Fields[], Map<string | undefined, Map<string, Fields>>>();

/** A list's first row with each id. A table's filter looks up every cell. */
function indexOf(rows: Fields[], id?: string): Map<string, Fields> {
  if (!indexes.has(rows)) indexes.set(rows, new Map());
  const byField = indexes.get(rows)!;
  if (!byField.has(id)) {
    byField.set(id, new Map(rows.toReversed().map((row) => [`${valueOf(row, id)}`, row])));
  }
  return byField.get(id)!;
}

/** How much is done, from 0 to 1. With no `max`, a value over 1 is a percentage. */
export function shareOf(view: ValueView, value: unknown): number | undefined {
  const done = numberOf(value);
  return done === undefined ? undefined : done / (view.max ?? (done <= 1 ? 1 : 100));
}

function inLargerUnits({ view, value }: Shown): string | undefined {
  if (!view.scaled || view.signed || typeof value !== "number" || value < 60) return undefined;
  if (view.unit === "bytes") return describeSize(value);
  const duration = view.unit === "s" ? readDuration(`${value} s`) : undefined;
  return duration && durationText(duration).replaceAll(" ", "\u00a0");
}

function formatNumber(shown: Shown): string {
  const { view, value: amount, holder = {} } = shown;
  const unit = unitOf(shown);
  const isPriced = CURRENCY_UNIT.test(unit);
  // An amount with a fraction has its cents written in full, even among whole ones.
  const asked = view.decimals ?? (isPriced ? 0 : undefined);
  const decimals = asked === 0 && Number(amount) % 1 ? undefined : asked;
  const value = view.cents && Number.isInteger(amount)
    ? ((amount as number) / 100).toFixed(2)
    : amount;
  const named = String(isPriced ? unit : view.currency ?? valueOf(holder, view.currencyFrom));
  const currency = own(SIGNS, named) ?? named;
  const options: Intl.NumberFormatOptions = view.signed ? { signDisplay: "exceptZero" } : {};
  // An amount is never rounded, and a decimal text keeps the digits that it was given with.
  const given = typeof value === "string" ? value.split(".")[1]?.length ?? 0 : undefined;
  if (view.percent) options.style = "percent";
  if ((isPriced || view.as === "money") && /^[a-z]{3}$/i.test(currency)) {
    // A bare "$" does not say whose dollar it is.
    if (named !== currency) options.currencyDisplay = "narrowSymbol";
    Object.assign(options, { style: "currency", currency, minimumFractionDigits: decimals });
    options.maximumFractionDigits = Math.min(Math.max(6, given ?? 0, view.decimals ?? 0), 20);
  } else if (view.as === "money" || given !== undefined && view.decimals === undefined) {
    const cents = Number(value) % 1 ? 2 : 0;
    options.minimumFractionDigits = Math.min(decimals ?? given ?? cents, 20);
    options.maximumFractionDigits = Math.min(Math.max(6, given ?? 0, view.decimals ?? 0), 20);
  } else if (view.decimals !== undefined) {
    options.minimumFractionDigits = options.maximumFractionDigits = view.decimals;
  } else if (view.minDecimals && Number(Number(value).toFixed(view.minDecimals)) === value) {
    options.minimumFractionDigits = view.minDecimals;
  } else if (typeof value === "number") {
    // A fraction that fills a float, such as two thirds, came from a division and not from a person.
    const endless = !Number.isInteger(value) && Number(value.toPrecision(14)) !== value;
    const digits = endless ? Math.max(6, Math.abs(value).toFixed(2).length - 1) : 17;
    options.maximumSignificantDigits = Math.min(digits, 21);
  }
  const text = formatter(Intl.NumberFormat, options).format(value as number);
  return isPriced ? text : withUnit(text, shown);
}

function unitOf({ view, holder = {} }: Shown): string {
  return String(view.unit ?? valueOf(holder, view.unitFrom) ?? "");
}

function withUnit(text: string, shown: Shown): string {
  const unit = unitOf(shown).replace(/^(day|week|month|year)s$/, text === "1" ? "$1" : "$&");
  return unit ? text + (/^[%°]/.test(unit) ? "" : "\u00a0") + unit : text;
}

/** A date with no time, and a time with no offset, read the same in every time zone. */
export function formatDate(value: unknown, brief?: boolean): string | undefined {
  const isMonth = MONTH.test(String(value));
  const moment = momentOf(isMonth ? `${value}-01` : value);
  if (!moment) return undefined;
  const isNear = brief && !moment.wholeDay && Math.abs(+moment.date - Date.now()) < NEAR;
  const isToday = isNear && moment.date.toDateString() === new Date().toDateString();
  // By itself, a "3:12" could be a length of time, so it is written as a clock does: "03:12".
  if (isToday) return formatter(Intl.DateTimeFormat, { timeStyle: "short" }).format(moment.date);
  return formatter(Intl.DateTimeFormat, {
    ...isNear ? { weekday: "short" } : { year: "numeric" },
    month: "short",
    day: isMonth ? undefined : "numeric",
    ...moment.wholeDay ? {} : { hour: "numeric", minute: "2-digit" },
  }).format(moment.date);
}

export function formatTime(
  text: string,
  timeStyle: "short" | "medium" = "short",
): string | undefined {
  const moment = momentOf(text) ?? momentOf(`${new Date().toJSON().slice(0, 11)}${text}`);
  return moment && formatter(Intl.DateTimeFormat, { timeStyle }).format(moment.date);
}

function describeFile(text: string): string | undefined {
  const file = DATA_URL.exec(text);
  if (!file) return undefined;
  const kilobytes = Math.ceil((text.length - file[0].length) * 0.75 / 1000);
  return t("File ({type}, {size} kB)", { type: file[1] || t("unknown type"), size: kilobytes });
}

const formatters = new Map<string, unknown>();

/** Making a formatter is slow, and a table's filter formats every cell. */
function formatter<Options, Made>(
  kind: new (locale: string | undefined, options: Options) => Made,
  options: NoInfer<Options>,
): Made {
  const key = kind.name + locale() + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new kind(locale(), options));
  return formatters.get(key) as Made;
}

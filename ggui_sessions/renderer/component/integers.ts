// Wraps very large integers for an agent's component. A `bigint` would make its arithmetic and its
// `JSON.stringify` throw, and a plain number would send back a rounded id.

/** Computes as the nearest double, but is shown and sent with all of its digits. */
class LongInteger extends Number {
  constructor(readonly exact: bigint) {
    super(exact);
    Object.defineProperty(this, "exact", { enumerable: false });
  }

  override toString(radix?: number): string {
    return this.exact.toString(radix);
  }

  override toLocaleString(locales?: Intl.LocalesArgument, options?: object): string {
    return this.exact.toLocaleString(locales, options);
  }

  toJSON(): unknown {
    return Reflect.get(JSON, "rawJSON")?.(this.toString()) ?? this.valueOf();
  }
}
// Preact draws an object as text only if this is its constructor.
LongInteger.prototype.constructor = String;

/** One object for each value, so that `===`, `Set` and `Map` work as they do on numbers. */
const known = new Map<bigint, LongInteger>();
const converted = new WeakMap<object, unknown>();

/** `value` must never change. The same value gives the same result, as hooks' dependencies need. */
export function toComponent<Value>(value: Value): Value {
  if (typeof value === "bigint") {
    if (!known.has(value)) known.set(value, new LongInteger(value));
    return known.get(value) as Value;
  }
  if (!isData(value)) return value;
  if (!converted.has(value)) converted.set(value, mapMembers(value, toComponent));
  return converted.get(value) as Value;
}

export function fromComponent<Value>(value: Value): Value {
  if (value instanceof LongInteger) return value.exact as Value;
  return isData(value) ? mapMembers(value, fromComponent) as Value : value;
}

/** Preact's elements are plain objects too, which it tells by their having no constructor. */
function isData(value: unknown): value is object {
  return Array.isArray(value) ||
    !!value && Object.getPrototypeOf(value) === Object.prototype && value.constructor !== undefined;
}

/** Gives `data` itself if no member changes. */
function mapMembers(data: object, convert: (member: unknown) => unknown): object {
  const entries = Object.entries(data);
  const members = entries.map(([, member]) => convert(member));
  if (members.every((member, at) => Object.is(member, entries[at][1]))) return data;
  return Array.isArray(data)
    ? members
    : Object.fromEntries(entries.map(([key], at) => [key, members[at]]));
}

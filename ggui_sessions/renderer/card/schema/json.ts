// Small functions for JSON values of unknown type: safe key lookup, equality, and field paths.

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key such as `constructor` is an ordinary name in JSON. */
export function own<Value>(parent: Record<string, Value> | undefined, key: string) {
  return parent && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** Equality as JSON sees it: the order of keys does not count, nor how a number is held. */
export function same(a: unknown, b: unknown): boolean {
  if (typeof a === "bigint" || typeof b === "bigint") {
    return [a, b].every((one) => /^(number|bigint)$/.test(typeof one)) && a == b;
  }
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length &&
      a.every((item, at) => same(item, b[at]));
  }
  return Object.keys({ ...a, ...b })
    .every((key) => same(own(a as Fields, key), own(b as Fields, key)));
}

/** A path as violations write it: `items[0].id`. */
export function pathTo(parent: string, key: string | number): string {
  if (/^\d+$/.test(String(key))) return `${parent}[${key}]`;
  return parent ? `${parent}.${key}` : String(key);
}

export function isWithin(inner: string, outer: string): boolean {
  return !outer || inner === outer || inner.startsWith(`${outer}.`) ||
    inner.startsWith(`${outer}[`);
}

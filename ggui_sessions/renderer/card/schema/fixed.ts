// Handles the fixed fields of a form: those that the card fills in without asking the person. They
// are keyed by dotted paths, such as `payload.id`.

import { type Fields, isObject, own } from "./json.ts";

/** The fixed fields inside one field, by their paths from there. */
export function fixedInside(fixed: Fields, key: string): Fields {
  const inside = Object.entries(fixed).filter(([path]) => path.startsWith(`${key}.`));
  return Object.fromEntries(inside.map(([path, value]) => [path.slice(key.length + 1), value]));
}

/** The value with the fixed fields put into it. */
export function withFixed(value: unknown, fixed: Fields): Fields {
  return Object.entries(fixed).reduce((whole: Fields, [path, field]) => {
    const [key, ...rest] = path.split(".");
    const inner = rest.length ? withFixed(own(whole, key), { [rest.join(".")]: field }) : field;
    return { ...whole, [key]: inner };
  }, isObject(value) ? value : {});
}

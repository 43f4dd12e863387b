// Writes a number of bytes for people.

import { locale, tn } from "../../language/mod.ts";

export function describeSize(bytes: number): string {
  const power = [1, 2, 3].filter((power) => bytes >= 0.9995 * 1000 ** power).length;
  if (!power) return tn("{count} byte", "{count} bytes", bytes).replace(" ", "\u00a0");
  const amount = (bytes / 1000 ** power).toLocaleString(locale(), { maximumSignificantDigits: 3 });
  return `${amount}\u00a0${["kB", "MB", "GB"][power - 1]}`;
}

// Writes a number of bytes for people.

export function describeSize(bytes: number): string {
  const power = [1, 2, 3].filter((power) => bytes >= 0.9995 * 1000 ** power).length;
  const amount = (bytes / 1000 ** power).toLocaleString(undefined, { maximumSignificantDigits: 3 });
  return `${amount}\u00a0${[bytes === 1 ? "byte" : "bytes", "kB", "MB", "GB"][power]}`;
}

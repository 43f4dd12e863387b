// Converts durations between ISO 8601, which agents use, and text such as "1 h 30 min".

const UNITS = [
  { iso: "D", word: "d", seconds: 86_400, typed: /^(d|days?)$/ },
  { iso: "H", word: "h", seconds: 3600, typed: /^(h|hrs?|hours?)$/ },
  { iso: "M", word: "min", seconds: 60, typed: /^(m|mins?|minutes?)$/ },
  { iso: "S", word: "s", seconds: 1, typed: /^(s|secs?|seconds?)$/ },
];
const ISO = /^P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const PART = /(\d+(?:[.,]\d{1,2})?)\s*([a-z]+)[\s,]*(?:and\s+)?/g;

/** Months and years have no fixed length, so a duration with them is shown as it was written. */
export function durationText(iso: string): string {
  const amounts = ISO.exec(iso)?.slice(1) ?? [];
  return amounts.flatMap((amount, at) => amount ? `${amount} ${UNITS[at].word}` : []).join(" ") ||
    iso;
}

export function readDuration(typed: string): string | undefined {
  const text = typed.trim().toLowerCase();
  if (/^-?p[\dt]/.test(text)) return text.toUpperCase();
  let total = 0;
  const unread = text.replace(PART, (part, amount: string, word: string) => {
    const unit = UNITS.find(({ typed }) => typed.test(word));
    total += Number(amount.replace(",", ".")) * (unit?.seconds ?? 0);
    return unit ? "" : part;
  });
  if (unread) return;
  // Amounts have at most two decimals, so this only removes the error of adding them.
  const hundredths = Math.round(total * 100);
  if (!Number.isSafeInteger(hundredths)) return;
  const [days, ...clock] = UNITS.map(({ iso, seconds }, at) => {
    const rest = hundredths % ((UNITS[at - 1]?.seconds ?? Infinity) * 100) / 100;
    const amount = seconds === 1 ? rest : Math.floor(rest / seconds);
    return amount ? amount + iso : "";
  });
  const time = clock.join("") || (days ? "" : "0S");
  return `P${days}${time && `T${time}`}`;
}

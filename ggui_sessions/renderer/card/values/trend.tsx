// Draws a row's list of numbers as a small line, with the numbers under it.

import type { ValueView } from "../../wire/views.ts";
import { format } from "./format.ts";

export const MOST_POINTS = 60;
const MOST_WRITTEN = 4;

export function Trend({ view, numbers }: { view: ValueView; numbers: number[] }) {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const points = numbers.map((one, at) =>
    `${2 + 92 * at / (numbers.length - 1)},${22 - 20 * ((one - least) / (most - least) || 0)}`
  );
  const texts = numbers.map((value) => format({ view, value }));
  const whole = texts.join(" · ");
  return (
    <span className="card-trend" role="img" aria-label={whole} title={whole}>
      <svg viewBox="0 0 96 24">
        <polyline points={points.join(" ")} />
      </svg>
      {texts.length > MOST_WRITTEN ? `${texts[0]} → ${texts.at(-1)}` : whole}
    </span>
  );
}

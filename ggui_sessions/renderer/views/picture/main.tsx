// Draws a picture with a pin for each row, and lets a person pick a point on it.

import { t } from "../../language/mod.ts";
import { entriesOf, numberOf, textOf, valueOf } from "../lazy/fields.ts";
import type { PictureProps, Row } from "../types.ts";
import "./picture.css";

const STEP = 0.02;
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

export default function Picture(props: PictureProps) {
  const { src, width, height, whole, onPick } = props;
  const sharesOf = (point?: Row) => {
    const [x, y] = ["x", "y"].map((field) => point && numberOf(valueOf(point, field)));
    return x === undefined || y === undefined ? undefined : [x / width, y / height];
  };
  const placeOf = ([x, y]: number[]) => ({ left: `${100 * x}%`, top: `${100 * y}%` });
  const picked = sharesOf(props.picked);
  const pick = (x: number, y: number) => {
    const scaled = (share: number, size: number) =>
      Number((Math.min(Math.max(share, 0), 1) * size).toFixed(whole ? 0 : size > 1 ? 1 : 3));
    onPick?.({ x: scaled(x, width), y: scaled(y, height) });
  };
  const onClick = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    // Enter and Space click with no pointer, and start from the middle.
    if (!event.detail) return pick(picked?.[0] ?? 0.5, picked?.[1] ?? 0.5);
    pick((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [[x, y], [right, down]] = [picked ?? [0.5, 0.5], ARROWS[event.key]];
    pick(x + right, y + down);
  };
  return (
    <div class="ggui-picture">
      <button type="button" disabled={!onPick} {...{ onClick, onKeyDown }}>
        {/^(https:\/\/|data:image\/)/i.test(src) && (
          <img src={src} alt={props.label} referrerpolicy="no-referrer" draggable={false} />
        )}
        {entriesOf(props).map(({ row, key }) => {
          const shares = sharesOf(row);
          return shares?.every((share) => share >= 0 && share <= 1) && (
            <span key={key} style={placeOf(shares)} data-far={shares[0] > 0.6 || undefined}>
              <small dir="auto">{textOf(props, row, props.title)}</small>
            </span>
          );
        })}
        {picked && <span style={placeOf(picked)} data-picked />}
      </button>
      <small role="status">
        {picked
          ? t("Marked {across}% across, {down}% down.", {
            across: Math.round(100 * picked[0]),
            down: Math.round(100 * picked[1]),
          })
          : onPick && t("Choose a point on the picture. The arrow keys move it.")}
      </small>
    </div>
  );
}

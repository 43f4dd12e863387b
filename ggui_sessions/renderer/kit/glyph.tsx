// The few decorative symbols that the kit's own components draw.

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5";
const PATHS = {
  info: `${RING}M8 7.5V11M8 5v.01`,
  success: `${RING}M5.4 8.2l1.8 1.8l3.4-3.8`,
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
  error: `${RING}M8 4.8v3.7M8 11v.01`,
  close: "M4 4l8 8M12 4l-8 8",
  add: "M8 3v10M3 8h10",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8L6 12.5",
  expand: "M4 6l4 4l4-4",
  up: "M8 13V3M4 7l4-4l4 4",
  down: "M8 3v10M4 9l4 4l4-4",
  neutral: "M3.5 8h9",
  unsorted: "M5 6l3-3l3 3M5 10l3 3l3-3",
  external: "M5 11l6-6M6 5h5v5",
  picture: "M2 3h12v10H2zM2 11l4-4l3.5 3.5L11 9l3 3M10.5 6v.01",
  empty: "M2 9l2-5.5h8L14 9v3.5H2zM2 9h3.5l1 1.5h3l1-1.5H14",
};

export function Glyph({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="ggui-glyph" data-name={name} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

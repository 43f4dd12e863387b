// The browser's picker for a colour, which a form puts beside the hex code.

import "./color.css";

interface PickerProps {
  label: string;
  text?: string;
  disabled?: boolean;
  allows(text: string): boolean;
  onPick(text: string): void;
}

export default function Picker({ label, text = "", disabled, allows, onPick }: PickerProps) {
  const digits = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(text.trim())?.[1];
  const hex = digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  // The picker gives `#rrggbb`, and a pattern may want capitals or no `#`.
  const pick = (picked: string) => {
    const spellings = [picked, picked.toUpperCase()].flatMap((one) => [one, one.slice(1)]);
    onPick(spellings.find(allows) ?? picked);
  };
  return (
    <input
      type="color"
      aria-label={label}
      data-blank={!hex || undefined}
      disabled={disabled}
      value={hex?.toLowerCase() ?? "#808080"}
      onInput={(event) => pick(event.currentTarget.value)}
    />
  );
}

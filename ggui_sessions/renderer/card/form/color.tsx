// The form control for a colour: the browser's picker, beside the hex code that it sends.

import { t } from "../../language/mod.ts";
import type { ControlProps } from "./field.tsx";
import { TypedField } from "./typed.tsx";

export function ColorField(props: ControlProps) {
  const { node, draft, onChange, label, locked } = props;
  const digits = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(draft.text?.trim() ?? "")?.[1];
  const hex = digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  // The picker gives `#rrggbb`, and a pattern may want capitals or no `#`.
  const pick = (picked: string) => {
    const spellings = [picked, picked.toUpperCase()].flatMap((one) => [one, one.slice(1)]);
    onChange({ text: spellings.find((one) => !node.violations(one).length) ?? picked });
  };
  return (
    <div className="card-colour">
      <TypedField {...props} />
      <input
        type="color"
        aria-label={t("Pick {name}", { name: label })}
        data-blank={!hex || undefined}
        disabled={locked}
        value={hex?.toLowerCase() ?? "#808080"}
        onInput={(event) => pick(event.currentTarget.value)}
      />
    </div>
  );
}

// The form control for a colour: the browser's picker, beside the hex code that it sends.

import { t } from "../../language/mod.ts";
import type * as picker from "../../views/color/main.tsx";
import { useScript } from "../../views/lazy/scripts.ts";
import type { ControlProps } from "./field.tsx";
import { TypedField } from "./typed.tsx";

export function ColorField(props: ControlProps) {
  const { node, draft, onChange, label, locked } = props;
  const { exports } = useScript<typeof picker>("color");
  return (
    <div className="card-colour">
      <TypedField {...props} />
      {exports && (
        <exports.default
          label={t("Pick {name}", { name: label })}
          text={draft.text}
          disabled={locked}
          allows={(text) => !node.violations(text).length}
          onPick={(text) => onChange({ text })}
        />
      )}
    </div>
  );
}

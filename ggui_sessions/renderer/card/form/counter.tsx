// The form control for a count: a box to type in, between buttons that take one off and add one.

import { Button, FormField } from "@ggui-ai/design";
import { t } from "../../language/mod.ts";
import { parse, textOf } from "../schema/typed.ts";
import type { ControlProps } from "./field.tsx";
import { TypedField } from "./typed.tsx";

export function CounterField({ label, helperText, error, required, ...props }: ControlProps) {
  const { node, draft, onChange } = props;
  const { minimum = 0, maximum = Infinity, multipleOf = 1 } = node.schema;
  const read = draft.text ? parse(node, draft.text) : { value: 0 };
  const count = "value" in read ? Number(read.value) : NaN;
  const step = (by: number) => {
    // Below its least value a count is blank again, so that a slip can be undone.
    if (by < 0 && minimum > 0 && count === minimum) return onChange({ text: "" });
    const next = Math.min(Math.max(count + by * multipleOf, minimum), maximum);
    // A blank box can go down to 0, but no step goes the opposite way.
    const moves = (next - count) * by > 0 || !draft.text && !next;
    if (moves && Number.isSafeInteger(next)) onChange({ text: textOf(node, next) });
  };
  // A keyboard has the arrow keys, so the buttons add no tab stops.
  const button = (by: number, name: string, sign: string) => (
    <Button
      variant="outline"
      tabIndex={-1}
      aria-label={name}
      aria-description={label}
      onClick={() => step(by)}
    >
      {sign}
    </Button>
  );
  const onKeyDown = (event: KeyboardEvent) => {
    if (!/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  return (
    <FormField {...{ label, helperText, error, required }}>
      <div className="card-counter" onKeyDown={onKeyDown}>
        <TypedField {...props} label="" required={false} />
        {button(-1, t("Decrease"), "−")}
        {button(1, t("Increase"), "+")}
      </div>
    </FormField>
  );
}

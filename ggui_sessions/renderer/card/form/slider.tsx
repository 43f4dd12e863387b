// The form control for a number in a range. It holds no value until the person moves or presses it.

import { Slider } from "@ggui-ai/design";
import type { Draft } from "../schema/draft.ts";
import type { SchemaNode } from "../schema/schema-node.ts";
import type { ControlProps } from "./field.tsx";

/** With no value yet, a number is typed, unless the agent asked for a slider. */
export function isSlider({ schema }: SchemaNode, draft: Draft): boolean {
  const hasRange = typeof schema.minimum === "number" && typeof schema.maximum === "number";
  return schema["x-control"] === "slider" && hasRange &&
    (typeof draft.value === "number" || !!schema["x-asked"] && !draft.text);
}

export function SliderField({ node: { schema }, draft, onChange, ...labels }: ControlProps) {
  const { minimum = 0, maximum = 100 } = schema;
  const fineStep = 10 ** Math.floor(Math.log10((maximum - minimum) / 100));
  const step = schema.multipleOf ?? (schema.type === "integer" ? 1 : Math.min(1, fineStep) || 1);
  // A slider counts its steps from its start, and `multipleOf` from zero.
  const least = Number((Math.ceil(minimum / step - 1e-9) * step).toPrecision(12));
  const value = typeof draft.value === "number" ? draft.value : undefined;
  // The thumb of a blank slider rests at the start, so choosing that value fires no input event.
  const settle = ({ target }: { target: EventTarget | null }) => {
    if (value === undefined && target instanceof HTMLInputElement) {
      onChange({ value: target.valueAsNumber });
    }
  };
  return (
    <div
      className="card-slider"
      data-blank={value === undefined || undefined}
      onPointerUp={settle}
      onKeyUp={(event) => /^(Arrow|Home| )/.test(event.key) && settle(event)}
    >
      <Slider
        {...labels}
        min={least}
        max={maximum}
        step={step}
        value={value}
        aria-valuetext={value === undefined ? "–" : undefined}
        showValue
        onChange={(value) => onChange({ value })}
      />
    </div>
  );
}

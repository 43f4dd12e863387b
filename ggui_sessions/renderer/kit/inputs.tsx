// The design kit's text box, text area, select and slider. `onChange` gets the value, not an event.

import type { ComponentChildren, ComponentProps } from "preact";
import { locale } from "../language/mod.ts";
import { Field, type FieldProps, useField } from "./field.tsx";
import { Glyph } from "./glyph.tsx";
import { classes, type Native, type Size } from "./styling.ts";
import "./inputs.css";

export interface ValueProps<Value> extends FieldProps {
  value?: Value;
  onChange?(value: Value): void;
}

export interface Option {
  value: string;
  label: string;
  description?: ComponentChildren;
  disabled?: boolean;
}

type InputProps = Native<
  "input",
  Omit<ValueProps<string>, "value"> & { value?: string | number; type?: string; size?: Size }
>;

export function Input({ onChange, size, ...props }: InputProps) {
  const { field, aria, rest } = useField(props);
  return (
    <Field {...field}>
      <input
        dir="auto"
        {...aria}
        {...rest as ComponentProps<"input">}
        class="ggui-input"
        data-size={size}
        onInput={(event) => onChange?.(event.currentTarget.value)}
      />
    </Field>
  );
}

type TextAreaProps = Native<
  "textarea",
  ValueProps<string> & { rows?: number; showCount?: boolean; autoResize?: boolean }
>;

export function TextArea({ onChange, rows = 3, showCount, autoResize, ...props }: TextAreaProps) {
  const { field, aria, rest } = useField(props);
  return (
    <Field {...field}>
      <textarea
        dir="auto"
        {...aria}
        {...rest}
        class={classes("ggui-input", autoResize && "ggui-growing")}
        rows={rows}
        style={{ "--rows": `${rows}` }}
        onInput={(event) => onChange?.(event.currentTarget.value)}
      />
      {showCount && (
        <div class="ggui-help ggui-count">
          {props.value?.length ?? 0}
          {props.maxLength !== undefined && ` / ${props.maxLength}`}
        </div>
      )}
    </Field>
  );
}

type SelectProps = Native<
  "select",
  ValueProps<string> & { options: Option[]; placeholder?: string; size?: Size }
>;

/** The placeholder stands for `""`. Picking it clears a field that is not required. */
export function Select({ onChange, options, placeholder, value, size, ...props }: SelectProps) {
  const { field, aria, rest } = useField(props);
  const chosen = options.some((option) => option.value === value);
  const blank = !options.some((option) => option.value === "") &&
    (placeholder !== undefined || !chosen);
  return (
    <Field {...field}>
      <div class="ggui-select">
        <select
          {...aria}
          {...rest as ComponentProps<"select">}
          class={classes("ggui-input", blank && !chosen && "ggui-unchosen")}
          data-size={size}
          value={chosen ? value : ""}
          onChange={({ currentTarget: { selectedIndex } }) =>
            onChange?.(options[selectedIndex - Number(blank)]?.value ?? "")}
        >
          {blank && <option value="" disabled={field.required}>{placeholder}</option>}
          {options.map(({ value, label, disabled }) => (
            <option key={value} value={value} disabled={disabled} dir="auto">{label}</option>
          ))}
        </select>
        <Glyph name="expand" />
      </div>
    </Field>
  );
}

type SliderProps = Native<
  "input",
  ValueProps<number> & { min?: number; max?: number; showValue?: boolean }
>;

export function Slider(
  { onChange, min = 0, max = 100, value = min, showValue, ...props }: SliderProps,
) {
  const { field, aria, rest } = useField(props);
  return (
    <Field {...field}>
      <div class="ggui-slider">
        <input
          {...aria}
          aria-required={undefined}
          min={min}
          max={max}
          {...rest as object}
          type="range"
          value={value}
          style={{ "--share": `${(value - min) / (max - min) || 0}` }}
          onInput={(event) => onChange?.(event.currentTarget.valueAsNumber)}
        />
        {showValue && <span aria-hidden="true">{value.toLocaleString(locale())}</span>}
      </div>
    </Field>
  );
}

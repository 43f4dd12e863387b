// The design kit's checkbox, switch and radio buttons.

import type { ComponentChildren, Ref } from "preact";
import { type FieldProps, labelClass, Notes, useField } from "./field.tsx";
import type { Option, ValueProps } from "./inputs.tsx";
import { classes, type Native, type Size } from "./styling.ts";
import "./choices.css";

type CheckboxProps = Native<
  "input",
  FieldProps & {
    checked?: boolean;
    onChange?(checked: boolean): void;
    description?: ComponentChildren;
    indeterminate?: boolean;
    size?: Size;
  }
>;

export function Checkbox({ onChange, description, indeterminate, size, ...props }: CheckboxProps) {
  const { field, aria, rest } = useField({ ...props, helperText: description ?? props.helperText });
  return (
    <div class={classes("ggui-field ggui-tick", field.className)} style={field.style}>
      <input
        {...aria}
        {...rest as object}
        type="checkbox"
        data-size={size}
        indeterminate={Boolean(indeterminate)}
        onChange={(event) => onChange?.(event.currentTarget.checked)}
      />
      {field.label && (
        <label class={labelClass(field)} for={field.id} dir="auto">{field.label}</label>
      )}
      <Notes {...field} />
    </div>
  );
}

export function Toggle(props: Omit<CheckboxProps, "indeterminate">) {
  return <Checkbox {...props} role="switch" />;
}

type RadioGroupProps = Native<
  "fieldset",
  ValueProps<string> & {
    options: Option[];
    direction?: "vertical" | "horizontal";
    name?: string;
    /** The radio button that Tab would reach, so that `focus()` works as on any other control. */
    ref?: Ref<HTMLInputElement>;
  }
>;

export function RadioGroup(
  { options, value, onChange, direction, name, ref, ...props }: RadioGroupProps,
) {
  const { field, aria, rest } = useField(props);
  const entry = options.find((option) => option.value === value) ??
    options.find((option) => !option.disabled);
  return (
    <fieldset
      {...aria}
      {...rest}
      role="radiogroup"
      class={classes("ggui-field", field.className)}
      style={field.style}
    >
      {field.label && <legend class={labelClass(field)} dir="auto">{field.label}</legend>}
      <div class="ggui-options" data-direction={direction}>
        {options.map((option) => (
          <label key={option.value} class="ggui-tick">
            <input
              type="radio"
              ref={option === entry ? ref : undefined}
              name={name ?? field.id}
              value={option.value}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange?.(option.value)}
            />
            <span class="ggui-label" dir="auto">{option.label}</span>
            {option.description && <span class="ggui-help" dir="auto">{option.description}</span>}
          </label>
        ))}
      </div>
      <Notes {...field} />
    </fieldset>
  );
}

// Draws a form control's label, help and error, and links them to it for screen readers.

import { type ComponentChildren, createContext } from "preact";
import { useContext } from "react";
import { useId } from "./id.ts";
import { Glyph } from "./glyph.tsx";
import { classes, type Styled } from "./styling.ts";
import "./field.css";

export interface FieldProps extends Styled {
  id?: string;
  label?: ComponentChildren;
  error?: ComponentChildren;
  helperText?: ComponentChildren;
  required?: boolean;
  "aria-describedby"?: string;
}

interface AriaLinks {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
  "aria-required"?: true;
}

/** A control with no label of its own takes that of the FormField around it. */
const Surrounding = createContext<AriaLinks | undefined>(undefined);

/** Splits a control's props into those of its field, and the attributes of its element. */
export function useField<Props extends FieldProps>(props: Props) {
  const { id, label, error, helperText, required, className, style, ...more } = props;
  const { "aria-describedby": describedBy, ...rest } = more;
  const surrounding = useContext(Surrounding);
  const outer = label ? undefined : surrounding;
  const generated = useId();
  const field = { id: id ?? outer?.id ?? generated, label, error, helperText, required };
  const notes = [helperText && `${field.id}-help`, error && `${field.id}-error`] as string[];
  const aria: AriaLinks = {
    id: field.id,
    "aria-describedby": classes(...notes, describedBy, outer?.["aria-describedby"]) || undefined,
    "aria-invalid": error ? true : outer?.["aria-invalid"],
    "aria-required": required || outer?.["aria-required"],
  };
  return { field: { ...field, className, style }, aria, rest };
}

type WithChildren = FieldProps & { children?: ComponentChildren };

export function FormField({ children, ...props }: WithChildren) {
  const { field, aria } = useField(props);
  return (
    <Field {...field}>
      <Surrounding.Provider value={aria}>{children}</Surrounding.Provider>
    </Field>
  );
}

export function Field({ children, ...field }: WithChildren) {
  return (
    <div class={classes("ggui-field", field.className)} style={field.style}>
      {field.label && (
        <label class={labelClass(field)} for={field.id} dir="auto">{field.label}</label>
      )}
      {children}
      <Notes {...field} />
    </div>
  );
}

export function labelClass({ required }: FieldProps): string {
  return classes("ggui-label", required && "ggui-required");
}

export function Notes({ id, helperText, error }: FieldProps) {
  return (
    <>
      {helperText && <div class="ggui-help" id={`${id}-help`} dir="auto">{helperText}</div>}
      {error && (
        <div class="ggui-error" id={`${id}-error`} role="alert">
          <Glyph name="error" />
          <span dir="auto">{error}</span>
        </div>
      )}
    </>
  );
}

// Gives an agent's component the behaviour that forms have in React, where Preact's differs.

import { type FunctionComponent, options } from "preact";
import { useState } from "react";
import type { Values } from "../wire/types.ts";

const FIELDS = ["input", "select", "textarea"];

export function followReactForms(): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    if (vnode.type === "form") adaptForm(vnode.props as Values);
    else if (FIELDS.includes(vnode.type as string)) adaptField(vnode.props as Values);
    next?.(vnode);
  };
  const nextDiffed = options.diffed;
  options.diffed = (vnode) => {
    if (vnode.type === "input" && (vnode.props as Values).type === "number") restoreAfterDrawing();
    nextDiffed?.(vnode);
  };
  // The timer runs after the handlers, and after the redraw that they cause.
  addEventListener("input", (event) => {
    if (!(event as InputEvent).isComposing) setTimeout(() => restoreFields());
  }, { capture: true });
}

function adaptForm(props: Values): void {
  const { action, onSubmit } = props;
  if (typeof action !== "function") return;
  delete props.action;
  props.onSubmit = async (event: SubmitEvent) => {
    const form = event.currentTarget as HTMLFormElement;
    if (typeof onSubmit === "function") onSubmit(event);
    if (event.defaultPrevented) return;
    await action(new FormData(form, event.submitter));
    form.reset();
    restoreFields();
  };
}

function adaptField(props: Values): void {
  const { type, value, checked, multiple, onChange, onInput } = props;
  // The kit marks a required field for screen readers alone, but a form must check it too.
  if (props["aria-required"] === true) props.required = true;
  if (!onChange && !onInput) return;
  if (type === "checkbox" || type === "radio") {
    if (checked != null) props["data-ggui-checked"] = `${Boolean(checked)}`;
  } else if (value != null && !multiple && type !== "file") {
    props["data-ggui-value"] = Number.isNaN(value) ? "" : `${value}`;
    // Preact would write 1 over "1.0" as it is typed, so `restoreFields` sets this value instead.
    if (type === "number" && typeof value === "number") props.value = undefined;
  }
}

let isRestoreQueued = false;

function restoreAfterDrawing(): void {
  if (isRestoreQueued) return;
  isRestoreQueued = true;
  queueMicrotask(() => {
    isRestoreQueued = false;
    restoreFields('[type="number"]');
  });
}

/**
 * Puts back each field whose handler did not store what was entered. Otherwise the person would see
 * one value, and the agent would be sent another.
 */
function restoreFields(only = ""): void {
  for (const field of document.querySelectorAll<HTMLInputElement>(`${only}[data-ggui-checked]`)) {
    field.checked = field.dataset.gguiChecked === "true";
  }
  for (const field of document.querySelectorAll<HTMLInputElement>(`${only}[data-ggui-value]`)) {
    const value = field.dataset.gguiValue!;
    // "1.0" is on its way to "1.05", though the component holds it as 1.
    const isSameNumber = field.type === "number" && value !== "" && +value === field.valueAsNumber;
    if (field.value !== value && !isSameNumber) field.value = value;
  }
}

/** Lets a kit field that needs a `value` do without, as in a form that is read with `FormData`. */
export function withOwnValue(Field: FunctionComponent<Values>): FunctionComponent<Values> {
  return ({ defaultValue, ...props }) => {
    const [value, setValue] = useState(defaultValue);
    if ("value" in props) return Field(props);
    const onChange = (next: unknown) => {
      setValue(next);
      if (typeof props.onChange === "function") props.onChange(next);
    };
    return Field({ ...props, value, onChange });
  };
}

// The design kit's badge, alert, progress bar and spinner.

import type { ComponentChildren } from "preact";
import { percentText, t } from "../language/mod.ts";
import { useId } from "./id.ts";
import { Glyph } from "./glyph.tsx";
import { classes, color, length } from "./styling.ts";
import type { Native, Size, Status, Styled, Tone } from "./styling.ts";
import "./feedback.css";

type BadgeProps = Native<"span", {
  variant?: Status | "default" | "primary" | "secondary";
  size?: Size;
  pill?: boolean;
}>;

export function Badge({ variant, size, pill = true, className, ...rest }: BadgeProps) {
  return (
    <span
      dir="auto"
      {...rest}
      class={classes("ggui-badge", pill && "ggui-pill", className)}
      data-variant={variant}
      data-size={size}
    />
  );
}

type AlertProps = Native<"div", {
  variant?: Status;
  title?: ComponentChildren;
  closable?: boolean;
  onClose?(): void;
}>;

export function Alert(props: AlertProps) {
  const { variant = "info", title, closable, onClose, className, children, ...rest } = props;
  return (
    <div role="alert" {...rest} class={classes("ggui-alert", className)} data-variant={variant}>
      <Glyph name={variant} />
      <div class="ggui-alert-text">
        {title && <strong dir="auto">{title}</strong>}
        <div dir="auto">{children}</div>
      </div>
      {closable && (
        <button
          type="button"
          aria-label={t("Dismiss")}
          onClick={() => onClose?.()}
        >
          <Glyph name="close" />
        </button>
      )}
    </div>
  );
}

interface ProgressProps extends Styled {
  value?: number;
  max?: number;
  variant?: Status | "default" | "primary";
  size?: Size;
  label?: string;
  /** Shows the label and the percentage. Without it, the label is for screen readers alone. */
  showLabel?: boolean;
  indeterminate?: boolean;
}

export function Progress(props: ProgressProps) {
  const { value = 0, max = 100, label = t("Progress"), showLabel, indeterminate } = props;
  const share = Math.min(Math.max(value / max || 0, 0), 1);
  const id = useId();
  return (
    <div
      class={classes("ggui-progress", props.className)}
      style={props.style}
      data-variant={props.variant}
      data-size={props.size}
    >
      <div class="ggui-progress-label" hidden={!showLabel}>
        <span id={id} dir="auto">{label}</span>
        {!indeterminate && <span>{percentText(share)}</span>}
      </div>
      <div
        role="progressbar"
        aria-labelledby={id}
        aria-valuenow={indeterminate ? undefined : Math.round(share * 100)}
      >
        <div style={indeterminate ? undefined : { inlineSize: `${share * 100}%` }} />
      </div>
    </div>
  );
}

type SpinnerProps = Native<"span", { size?: number; tone?: Tone }>;

export function Spinner({ size = 24, tone = "loud", className, style, ...rest }: SpinnerProps) {
  return (
    <span
      role="img"
      aria-label={t("Loading")}
      {...rest}
      class={classes("ggui-spinner", className)}
      style={{ fontSize: length(size), color: color(tone), ...style }}
    />
  );
}

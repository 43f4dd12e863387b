// The design kit's button, with its variants, sizes and loading state.

import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { Spinner } from "./feedback.tsx";
import { classes, type Native, type Size } from "./styling.ts";
import "./button.css";

type ButtonProps = Native<"button", {
  variant?: "primary" | "secondary" | "outline" | "ghost" | "danger";
  size?: Size | "xs";
  /** Ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  loading?: boolean;
  fullWidth?: boolean;
  leftIcon?: ComponentChildren;
  rightIcon?: ComponentChildren;
  onPress?(): void;
}>;

export function Button(props: ButtonProps) {
  const { variant = "primary", size, loading, fullWidth, leftIcon, rightIcon, ...more } = props;
  const { onClick, onPress, className, children, ...rest } = more;
  const click = (event: TargetedMouseEvent<HTMLButtonElement>) => {
    if (loading) return event.preventDefault();
    if (onClick) onClick(event);
    else onPress?.();
  };
  return (
    <button
      type={onClick || onPress ? "button" : "submit"}
      aria-disabled={loading || undefined}
      aria-busy={loading || undefined}
      {...rest}
      class={classes("ggui-button", fullWidth && "ggui-full-width", className)}
      data-variant={variant}
      data-size={size}
      onClick={click}
    >
      {loading ? <Spinner size={14} tone="inherit" aria-hidden /> : leftIcon}
      {children != null && <span dir="auto">{children}</span>}
      {rightIcon}
    </button>
  );
}

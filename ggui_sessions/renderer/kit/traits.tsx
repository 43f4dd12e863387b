// Makes a Card, Box, Stack, Row or Grid clickable, hoverable or pressable, as in `as={Clickable}`.

import type { ComponentProps, CSSProperties, TargetedEvent } from "preact";
import { useEffect, useRef, useState } from "react";
import { classes } from "./styling.ts";

const LONG_PRESS_MS = 500;
const CONTROLS = "a[href], button, input, label, select, textarea, [role=button]";

type DivProps<Own> = Omit<ComponentProps<"div">, "style" | "class" | keyof Own> & Own & {
  class?: string;
  style?: CSSProperties;
};
type Activation = TargetedEvent<HTMLDivElement>;

/** Whether the event is for this element, and not for a button or other control inside it. */
function isOwnEvent({ target, currentTarget }: Activation): boolean {
  return (target as HTMLElement).closest(CONTROLS) === currentTarget;
}

type ClickableProps = DivProps<{ onClick?(event: Activation): void; disabled?: boolean }>;

export function Clickable({ onClick, disabled, ...rest }: ClickableProps) {
  return (
    <div
      role="button"
      tabIndex={disabled ? undefined : 0}
      aria-disabled={disabled || undefined}
      {...rest as object}
      class={classes("ggui-clickable", rest.class)}
      onClick={(event) => !disabled && isOwnEvent(event) && onClick?.(event)}
      onKeyDown={(event) => {
        rest.onKeyDown?.(event);
        if (disabled || !isOwnEvent(event) || (event.key !== "Enter" && event.key !== " ")) return;
        event.preventDefault();
        if (!event.repeat) onClick?.(event);
      }}
    />
  );
}

type HoverableProps = DivProps<{ hoverStyle?: CSSProperties; onHoverChange?(on: boolean): void }>;

export function Hoverable({ hoverStyle, onHoverChange, style, ...rest }: HoverableProps) {
  const [hovered, setHovered] = useState(false);
  const hover = (on: boolean) => {
    setHovered(on);
    onHoverChange?.(on);
  };
  return (
    <div
      {...rest as object}
      style={{ ...style, ...hovered && hoverStyle }}
      onPointerEnter={() => hover(true)}
      onPointerLeave={() => hover(false)}
    />
  );
}

type PressableProps = DivProps<{ onPress?(): void; onLongPress?(): void; disabled?: boolean }>;

/** A long press is not also a press. */
export function Pressable({ onPress, onLongPress, ...rest }: PressableProps) {
  const press = useRef({ timer: 0, long: false }).current;
  const release = () => clearTimeout(press.timer);
  useEffect(() => release, []);
  return (
    <Clickable
      {...rest}
      onPointerDown={(event) => {
        press.long = false;
        if (!onLongPress || rest.disabled || !isOwnEvent(event)) return;
        press.timer = Number(setTimeout(() => {
          press.long = true;
          onLongPress();
        }, LONG_PRESS_MS));
      }}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onClick={({ type }) => {
        const endsLongPress = type === "click" && press.long; // Enter and Space also come here.
        if (!endsLongPress) onPress?.();
      }}
    />
  );
}

// The design kit's tooltip, toast and modal dialog. Each is placed to fit inside the card's frame.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { t } from "../language/mod.ts";
import { useId } from "./id.ts";
import { Alert } from "./feedback.tsx";
import { FOCUSABLE, GAP, reserveRoom, within } from "./frame-space.ts";
import { Glyph } from "./glyph.tsx";
import { classes, type Size, type Status, type Styled } from "./styling.ts";

interface TooltipProps extends Styled {
  content: ComponentChildren;
  position?: "top" | "bottom" | "left" | "right";
  delay?: number;
  children?: ComponentChildren;
}

export function Tooltip({ content, position = "top", delay = 200, ...props }: TooltipProps) {
  const id = useId();
  const anchor = useRef<HTMLSpanElement>(null);
  const tip = useRef<HTMLSpanElement>(null);
  const [wanted, setWanted] = useState(false);

  useEffect(() => {
    anchor.current!.querySelector(FOCUSABLE)?.setAttribute("aria-describedby", id);
  });
  useEffect(() => {
    if (!wanted) return;
    const element = tip.current!;
    const dismiss = (event: KeyboardEvent) => event.key === "Escape" && setWanted(false);
    const timer = setTimeout(() => {
      element.showPopover();
      placeBeside(element, anchor.current!.getBoundingClientRect(), position);
    }, delay);
    addEventListener("keydown", dismiss);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", dismiss);
      if (element.matches(":popover-open")) element.hidePopover();
    };
  }, [wanted, position, delay]);

  return (
    <span
      ref={anchor}
      class={classes("ggui-tooltip", props.className)}
      style={props.style}
      onPointerEnter={() => setWanted(true)}
      onPointerLeave={() => setWanted(false)}
      onFocusIn={() => setWanted(true)}
      onFocusOut={() => setWanted(false)}
    >
      {props.children}
      <span ref={tip} id={id} role="tooltip" popover="manual" dir="auto">{content}</span>
    </span>
  );
}

/** On the other side where there is no room, and always inside the frame. */
function placeBeside(tip: HTMLElement, anchor: DOMRect, position: string): void {
  const { offsetWidth: width, offsetHeight: height } = tip;
  const side = (before: boolean, start: number, end: number, size: number, room: number) =>
    (before ? start >= size + GAP : end + size + GAP > room) ? start - size - GAP : end + GAP;
  const upright = position === "top" || position === "bottom";
  const left = upright
    ? anchor.left + (anchor.width - width) / 2
    : side(position === "left", anchor.left, anchor.right, width, innerWidth);
  const top = upright
    ? side(position === "top", anchor.top, anchor.bottom, height, innerHeight)
    : anchor.top + (anchor.height - height) / 2;
  tip.style.left = `${within(left, 0, innerWidth - width)}px`;
  tip.style.top = `${within(top, 0, innerHeight - height)}px`;
}

interface ToastProps extends Styled {
  message: ComponentChildren;
  title?: ComponentChildren;
  variant?: Status;
  /** In milliseconds; 0 stays until it is dismissed. */
  duration?: number;
  visible?: boolean;
  position?: `${"top" | "bottom"}${"" | "-left" | "-center" | "-right"}`;
  onClose?(): void;
}

export function Toast(props: ToastProps) {
  const { message, title, variant, duration = 5000, visible = true, position = "bottom" } = props;
  const [closed, setClosed] = useState(false);
  const [held, setHeld] = useState(false);
  const close = useRef(() => {});
  close.current = () => {
    setClosed(true);
    setHeld(false);
    props.onClose?.();
  };
  // An element is a new object on every render, so only a text counts as a new message.
  const text = typeof message === "string" && message;
  const shown = visible && !closed;
  useEffect(() => setClosed(false), [visible, text]);
  useEffect(() => {
    if (!shown || held || !duration) return;
    const timer = setTimeout(() => close.current(), duration);
    return () => clearTimeout(timer);
  }, [shown, held, duration, text]);

  if (!shown) return null;
  return (
    <div
      class={classes("ggui-toast", props.className)}
      style={props.style}
      data-position={position}
      data-ggui-reading
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <Alert variant={variant} title={title} closable onClose={() => close.current()}>
        {message}
      </Alert>
    </div>
  );
}

interface ModalProps extends Styled {
  open: boolean;
  onClose?(): void;
  title?: ComponentChildren;
  footer?: ComponentChildren;
  size?: Size | "xl";
  children?: ComponentChildren;
}

export function Modal({ open, ...props }: ModalProps) {
  return open ? <Dialog {...props} /> : null;
}

function Dialog({ onClose, title, footer, size, children, ...props }: Omit<ModalProps, "open">) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => showInFrame(dialog.current!), []);
  return (
    <dialog
      ref={dialog}
      class={classes("ggui-modal", props.className)}
      style={props.style}
      data-size={size}
      aria-labelledby={title ? id : undefined}
      onCancel={(event) => {
        event.preventDefault();
        if (event.target === dialog.current) onClose?.();
      }}
      onPointerDown={(event) => event.target === dialog.current && onClose?.()}
    >
      <div class="ggui-modal-head" data-ggui-reading>
        {title && <h2 id={id} dir="auto">{title}</h2>}
        {onClose && (
          <button type="button" aria-label={t("Close")} onClick={() => onClose()}>
            <Glyph name="close" />
          </button>
        )}
      </div>
      <div class="ggui-modal-body">{children}</div>
      {footer && <div class="ggui-modal-foot">{footer}</div>}
    </dialog>
  );
}

/**
 * A frame is as tall as its card, so its middle may be off the screen, and a short one would cut
 * the dialog. So it opens by the control that was used, and the card grows to hold it.
 */
function showInFrame(dialog: HTMLDialogElement): () => void {
  const opener = document.querySelector<HTMLElement>(":focus");
  const around = opener?.getBoundingClientRect().top ?? 0;
  const place = () => {
    const height = dialog.offsetHeight;
    const top = within(around - height / 2, 2 * GAP, innerHeight - height - 2 * GAP);
    dialog.style.top = `${top}px`;
    reserveRoom(dialog, top + height);
  };
  dialog.style.top = `${Math.max(around, 0)}px`;
  dialog.showModal();
  place();
  const observer = new ResizeObserver(() => requestAnimationFrame(() => dialog.open && place()));
  observer.observe(dialog);
  return () => {
    observer.disconnect();
    dialog.close();
    reserveRoom(dialog);
    opener?.focus({ preventScroll: true });
  };
}

// The design kit's dropdown: a menu of options that opens from a trigger.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "react";
import { FOCUSABLE, GAP, reserveRoom, within } from "./frame-space.ts";
import { Icon } from "./icon.tsx";
import type { Option } from "./inputs.tsx";
import { classes, type Styled } from "./styling.ts";

interface DropdownProps extends Styled {
  /** A button, or anything else, which then acts as one. */
  trigger: ComponentChildren;
  options: (Option & { icon?: ComponentChildren; danger?: boolean })[];
  value?: string;
  onChange?(value: string): void;
  placement?: `${"top" | "bottom"}-${"start" | "end"}`;
  disabled?: boolean;
}

export function Dropdown(props: DropdownProps) {
  const { trigger, options, value, onChange, placement = "bottom-start", disabled } = props;
  const [open, setOpen] = useState(false);
  const anchor = useRef<HTMLDivElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const opener = () => anchor.current!.querySelector<HTMLElement>(FOCUSABLE) ?? anchor.current!;
  const items = () => [...menu.current!.querySelectorAll<HTMLElement>("button:enabled")];

  useLayoutEffect(() => {
    const aria = { ariaHasPopup: "menu", ariaExpanded: `${open}`, ariaDisabled: disabled || null };
    Object.assign(opener(), aria, opener() === anchor.current && { role: "button", tabIndex: 0 });
  });
  useLayoutEffect(() => {
    if (!open) return;
    const element = menu.current!;
    element.showPopover();
    place(element, anchor.current!.getBoundingClientRect(), placement);
    const first = items().find((item) => item.ariaChecked === "true") ?? items()[0] ?? element;
    first.focus({ preventScroll: true });
    return () => reserveRoom(element);
  }, [open]);

  const close = () => {
    opener().focus({ preventScroll: true });
    setOpen(false);
  };
  const toggle = (event: Event) => {
    // Otherwise a trigger inside a form would submit it.
    event.preventDefault();
    if (open) close();
    else setOpen(!disabled);
  };
  const moveFocus = (event: KeyboardEvent) => {
    if (event.key === "Tab") return close();
    const at = items().indexOf(event.target as HTMLElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) items().at(to % items().length)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };

  return (
    <div
      class={classes("ggui-dropdown", props.className)}
      style={props.style}
      // Safari does not focus a pressed button, so the menu would close before the click.
      onMouseDown={(event) => open && event.preventDefault()}
    >
      <div
        ref={anchor}
        onClickCapture={toggle}
        onKeyDown={(event) => ["Enter", " ", "ArrowDown"].includes(event.key) && toggle(event)}
      >
        {trigger}
      </div>
      {open && (
        <div
          ref={menu}
          role="menu"
          popover="manual"
          tabIndex={-1}
          onKeyDown={moveFocus}
          onFocusOut={({ relatedTarget, currentTarget }) =>
            currentTarget.contains(relatedTarget as Node) || setOpen(false)}
        >
          {options.map((option) => (
            <button
              key={option.value}
              type="button"
              role={value === undefined ? "menuitem" : "menuitemradio"}
              aria-checked={value === undefined ? undefined : option.value === value}
              tabIndex={-1}
              disabled={option.disabled}
              data-danger={option.danger || undefined}
              onClick={() => {
                close();
                onChange?.(option.value);
              }}
            >
              {option.icon}
              <span dir="auto">{option.label}</span>
              {option.value === value && <Icon name="check" size={16} />}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** It opens upwards only where there is room, because a card can grow only downwards. */
function place(menu: HTMLElement, anchor: DOMRect, placement: string): void {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const above = anchor.top - height - GAP / 2;
  const top = scrollY +
    (placement.startsWith("top") && above >= 0 ? above : anchor.bottom + GAP / 2);
  const alignsRight = placement.endsWith("end") !== menu.matches(":dir(rtl)");
  const left = alignsRight ? anchor.right - width : anchor.left;
  menu.style.left = `${within(left, GAP, innerWidth - width - GAP)}px`;
  menu.style.top = `${top}px`;
  reserveRoom(menu, top + height);
}

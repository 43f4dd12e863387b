// The "Move" menu of a kanban card, so that a keyboard or a tap can do what dragging does.

import { type ReactNode, useLayoutEffect, useRef } from "react";
import { t } from "../../language/mod.ts";

export interface Move {
  label: string;
  choose(): void;
}

interface MovableProps {
  name: string;
  /** Given while the menu is open. */
  moves?: Move[];
  /** Without it, the card has no menu. */
  onToggle?(open: boolean): void;
  children: ReactNode;
}

export function Movable({ name, moves, onToggle, children }: MovableProps) {
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const items = () => [...menu.current?.querySelectorAll("button") ?? []];
  useLayoutEffect(() => items()[0]?.focus(), [!moves]);

  const close = () => {
    button.current!.focus();
    onToggle?.(false);
  };
  const step = (event: KeyboardEvent) => {
    if (event.key === "Escape") return close();
    const at = items().indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    items().at(to % items().length)?.focus();
  };
  return (
    <>
      {onToggle && (
        <button
          ref={button}
          type="button"
          class="ggui-board-grip"
          aria-label={t("Move {name}", { name })}
          aria-haspopup="menu"
          aria-expanded={!!moves}
          onClick={() => onToggle(!moves)}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M6 4h0M10 4h0M6 8h0M10 8h0M6 12h0M10 12h0" />
          </svg>
        </button>
      )}
      {children}
      {onToggle && !!moves?.length && (
        <div
          ref={menu}
          class="ggui-board-menu"
          role="menu"
          aria-label={t("Move {name}", { name })}
          onKeyDown={step}
        >
          {moves.map(({ label, choose }, index) => (
            <button
              key={index}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                choose();
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

// The design kit's tabs and pagination.

import type { ComponentChildren } from "preact";
import { useState } from "react";
import { t } from "../language/mod.ts";
import { useId } from "./id.ts";
import { Glyph } from "./glyph.tsx";
import { classes, type Native, type Styled } from "./styling.ts";
import "./navigation.css";

interface TabsProps extends Styled {
  items: {
    key: string;
    label: ComponentChildren;
    content?: ComponentChildren;
    disabled?: boolean;
  }[];
  activeKey?: string;
  onChange?(key: string): void;
  variant?: "line" | "pills" | "enclosed";
  "aria-label"?: string;
}

export function Tabs({ items, activeKey, onChange, variant = "line", ...props }: TabsProps) {
  const id = useId();
  const [picked, setPicked] = useState<string>();
  const active = items.find((item) => item.key === (activeKey ?? picked)) ?? items[0];
  const pick = (key: string) => {
    setPicked(key);
    onChange?.(key);
  };
  return (
    <div class={classes("ggui-tabs", props.className)} style={props.style}>
      <div role="tablist" aria-label={props["aria-label"]} data-variant={variant} onKeyDown={step}>
        {items.map((item, index) => (
          <button
            key={item.key}
            type="button"
            role="tab"
            id={`${id}-${index}`}
            aria-selected={item === active}
            aria-controls={item === active ? id : undefined}
            tabIndex={item === active ? 0 : -1}
            disabled={item.disabled}
            onClick={() => pick(item.key)}
          >
            <bdi>{item.label}</bdi>
          </button>
        ))}
      </div>
      <div
        role="tabpanel"
        key={active?.key}
        id={id}
        aria-labelledby={`${id}-${items.indexOf(active)}`}
      >
        {active?.content}
      </div>
    </div>
  );
}

function step(event: KeyboardEvent): void {
  const list = event.currentTarget as HTMLElement;
  const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]:enabled")];
  const at = tabs.indexOf(event.target as HTMLElement);
  const right = getComputedStyle(list).direction === "rtl" ? -1 : 1;
  const to = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  const tab = tabs.at(to % tabs.length);
  tab?.focus();
  tab?.click();
}

type PaginationProps = Native<"nav", {
  /** Counted from 1. */
  currentPage: number;
  totalPages: number;
  onPageChange?(page: number): void;
}>;

export function Pagination(props: PaginationProps) {
  const { currentPage, totalPages, onPageChange, className, ...rest } = props;
  // At either end an arrow is not `disabled`, which would drop the keyboard's focus.
  const button = (page: number, name: string, content: ComponentChildren, key = name) => {
    const missing = page < 1 || page > totalPages;
    return (
      <button
        key={key}
        type="button"
        aria-label={name}
        aria-current={page === currentPage ? "page" : undefined}
        aria-disabled={missing || undefined}
        onClick={() => missing || onPageChange?.(page)}
      >
        {content}
      </button>
    );
  };
  return (
    <nav aria-label={t("Pages")} {...rest} class={classes("ggui-pagination", className)}>
      {button(currentPage - 1, t("Previous page"), <Glyph name="previous" />)}
      {pagesAround(currentPage, totalPages).map((page, index) =>
        page
          ? button(page, t("Page {number}", { number: page }), page)
          : <span key={index} aria-hidden="true">…</span>
      )}
      {button(currentPage + 1, t("Next page"), <Glyph name="next" />)}
    </nav>
  );
}

/** At most seven places, where 0 is a gap: the first page, the last, and the current one's own. */
function pagesAround(current: number, total: number): number[] {
  if (total <= 7) return Array.from({ length: total }, (_, index) => index + 1);
  const middle = Math.min(Math.max(current, 4), total - 3);
  const [second, lastButOne] = [middle === 4 ? 2 : 0, middle === total - 3 ? total - 1 : 0];
  return [1, second, middle - 1, middle, middle + 1, lastButOne, total];
}

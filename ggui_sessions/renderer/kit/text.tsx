// The design kit's text, heading and link.

import { h } from "preact";
import { Glyph } from "./glyph.tsx";
import { classes, color, type Native, type Tone } from "./styling.ts";
import "./text.css";

export const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

type Align = "left" | "center" | "right" | "start" | "end";

type TextProps = Native<"p", {
  size?: "xs" | "sm" | "base" | "lg" | "xl" | "2xl" | "3xl" | "4xl";
  weight?: "normal" | "medium" | "semibold" | "bold";
  tone?: Tone;
  align?: Align;
  caps?: boolean;
  truncate?: boolean;
  is?: "p" | "span" | "div" | "label";
  htmlFor?: string;
}>;

export function Text(props: TextProps) {
  const { is = "p", size, weight, tone, align, caps, truncate, className, style, ...rest } = props;
  return h(is as string, {
    dir: "auto",
    ...rest,
    class: classes("ggui-text", caps && "ggui-caps", truncate && "ggui-truncate", className),
    style: {
      fontSize: size && `var(--ggui-font-size-${size})`,
      fontWeight: weight && `var(--ggui-font-weight-${weight})`,
      color: color(tone),
      textAlign: align,
      ...style,
    },
  });
}

type HeadingProps = Native<"h2", { level?: number; tone?: Tone; align?: Align }>;

export function Heading({ level = 2, tone, align, className, style, ...rest }: HeadingProps) {
  return h(`h${Math.min(Math.max(level, 1), 6)}`, {
    dir: "auto",
    ...rest,
    class: classes("ggui-heading", className),
    style: { color: color(tone), textAlign: align, ...style },
  });
}

type LinkProps = Native<"span", {
  href?: string;
  external?: boolean;
  tone?: Tone;
  underline?: "always" | "hover" | "none";
}>;

/** Anything but a web or mail address is shown as plain text. */
export function Link(props: LinkProps) {
  const { href = "", external, tone, underline, className, style, children, ...rest } = props;
  if (!SAFE_LINK.test(href.trim())) return <span class={className} dir="auto">{children}</span>;
  return h(
    "a" as string,
    {
      dir: "auto",
      ...rest,
      href: href.trim(),
      target: "_blank",
      rel: "noopener noreferrer",
      class: classes("ggui-link", className),
      "data-underline": underline,
      style: { color: color(tone), ...style },
    },
    children,
    external && <Glyph name="external" />,
  );
}

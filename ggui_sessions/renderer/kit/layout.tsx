// The design kit's layout components: containers, boxes, cards, stacks, grids and spacers.

import type { ComponentProps, JSX } from "preact";
import { classes, color, corners, length, space } from "./styling.ts";
import type { Native, Space, Step, Styled, Tone } from "./styling.ts";
import type { Hoverable, Pressable } from "./traits.tsx";
import "./layout.css";

/** `as` names a trait, whose props the element then takes. */
type Traits =
  & { as?: JSX.ElementType }
  & Pick<ComponentProps<typeof Hoverable>, "hoverStyle" | "onHoverChange">
  & Pick<ComponentProps<typeof Pressable>, "onPress" | "onLongPress" | "disabled">;

type Surface = "default" | "elevated" | "sunken" | "accent" | "inverted" | "transparent";

const WIDTHS: Record<string, string> = {
  xs: "320px",
  sm: "480px",
  md: "640px",
  lg: "768px",
  xl: "1024px",
  "2xl": "1280px",
  "3xl": "1536px",
  full: "100%",
};

type ContainerProps = Native<"div", { maxWidth?: Space; center?: boolean; padding?: Space }>;

export function Container(
  { maxWidth = "lg", center = true, padding, style, ...rest }: ContainerProps,
) {
  const own = {
    maxInlineSize: WIDTHS[maxWidth] ?? length(maxWidth),
    marginInline: center ? "auto" : undefined,
    padding: space(padding),
  };
  return <div {...rest} style={{ inlineSize: "100%", ...own, ...style }} />;
}

type BoxProps = Native<
  "div",
  Traits & {
    padding?: Space;
    paddingX?: Space;
    paddingY?: Space;
    margin?: Space;
    surface?: Surface;
    radius?: Step;
    /** A colour that no token names, such as a brand's. `assetSemantic` says what it stands for. */
    assetColor?: string;
    assetSemantic?: string;
  }
>;

export function Box(props: BoxProps) {
  const { padding, paddingX, paddingY, margin, surface, radius, ...more } = props;
  const { as: Tag = "div", assetColor, assetSemantic, className, style, ...rest } = more;
  const own = {
    padding: space(padding),
    ...(paddingX !== undefined && { paddingInline: space(paddingX) }),
    ...(paddingY !== undefined && { paddingBlock: space(paddingY) }),
    margin: space(margin),
    borderRadius: corners(radius),
    background: assetColor,
  };
  return (
    <Tag
      {...rest}
      class={classes("ggui-box", className)}
      data-surface={surface}
      data-asset={assetSemantic}
      style={{ ...own, ...style }}
    />
  );
}

type CardProps = BoxProps & { shadow?: Step; border?: boolean };

export function Card({ shadow, border = true, className, style, ...rest }: CardProps) {
  const own = {
    boxShadow: shadow === "none" ? shadow : shadow && `var(--ggui-shape-shadow-${shadow})`,
    borderColor: border ? undefined : "transparent",
  };
  return <Box {...rest} className={classes("ggui-card", className)} style={{ ...own, ...style }} />;
}

type StackProps = Native<
  "div",
  Traits & {
    direction?: "vertical" | "horizontal";
    gap?: Space;
    wrap?: boolean;
    align?: "start" | "center" | "end" | "stretch" | "baseline";
    justify?: "start" | "center" | "end" | "between" | "around" | "evenly";
  }
>;

export function Stack(props: StackProps) {
  const {
    as: Tag = "div",
    direction,
    gap = "sm",
    wrap,
    align,
    justify,
    className,
    style,
    ...rest
  } = props;
  const own = {
    flexDirection: direction === "horizontal" ? "row" : "column",
    flexWrap: wrap ? "wrap" : undefined,
    gap: space(gap),
    alignItems: align,
    justifyContent: justify?.replace(/between|around|evenly/, "space-$&"),
  };
  return <Tag {...rest} class={classes("ggui-stack", className)} style={{ ...own, ...style }} />;
}

export function Row({ align = "center", ...rest }: Omit<StackProps, "direction">) {
  return <Stack {...rest} align={align} direction="horizontal" />;
}

const BREAKPOINTS = ["base", "sm", "md", "lg", "xl"] as const;

type GridProps = Native<
  "div",
  Traits & {
    columns?: number | Partial<Record<typeof BREAKPOINTS[number], number>>;
    gap?: Space;
    minColumnWidth?: number | string;
  }
>;

export function Grid(props: GridProps) {
  const { as: Tag = "div", columns = 2, gap = "md", minColumnWidth, className, style, ...rest } =
    props;
  const own: Record<string, string | undefined> = { gap: space(gap) };
  let count = 1;
  for (const name of BREAKPOINTS) {
    count = typeof columns === "number" ? columns : columns[name] ?? count;
    own[`--columns-${name}`] = `${count}`;
  }
  if (minColumnWidth) {
    own.gridTemplateColumns = `repeat(auto-fit, minmax(min(${length(minColumnWidth)}, 100%), 1fr))`;
  }
  return <Tag {...rest} class={classes("ggui-grid", className)} style={{ ...own, ...style }} />;
}

/** A grid whose number of `columns` is the most that it shows: a narrow frame gets fewer. */
export function CardGrid({ columns = 3, ...rest }: GridProps) {
  const counts = typeof columns === "number" ? { sm: Math.min(columns, 2), md: columns } : columns;
  return <Grid {...rest} columns={counts} />;
}

interface DividerProps extends Styled {
  orientation?: "horizontal" | "vertical";
  margin?: Space;
  tone?: Tone;
}

export function Divider({ orientation, margin, tone, className, style }: DividerProps) {
  const side = orientation === "vertical" ? "marginInline" : "marginBlock";
  return (
    <hr
      class={classes("ggui-divider", className)}
      aria-orientation={orientation}
      style={{ [side]: space(margin), borderColor: color(tone), ...style }}
    />
  );
}

export function Spacer({ size = "md", className, style }: Styled & { size?: Space }) {
  const own = size === "flex"
    ? { flex: "1" }
    : { flex: "none", inlineSize: space(size), blockSize: space(size) };
  return <div class={className} style={{ ...own, ...style }} />;
}

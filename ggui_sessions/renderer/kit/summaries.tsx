// The design kit's `Stat`, which shows a headline figure, and `EmptyState`, for when there is no
// data.

import type { ComponentChildren } from "preact";
import { Glyph } from "./glyph.tsx";
import { classes, type Styled } from "./styling.ts";
import "./summaries.css";

interface StatProps extends Styled {
  label: ComponentChildren;
  value: ComponentChildren;
  delta?: ComponentChildren;
  trend?: "up" | "down" | "neutral";
}

export function Stat({ label, value, delta, trend, className, style }: StatProps) {
  return (
    <dl class={classes("ggui-stat", className)} style={style}>
      <dt dir="auto">{label}</dt>
      <dd class="ggui-stat-value">
        <bdi>{value}</bdi>
      </dd>
      {delta != null && (
        <dd class="ggui-stat-delta" data-trend={trend}>
          {trend && <Glyph name={trend} />}
          {trend && <span class="ggui-unseen">{trend}</span>}
          <bdi>{delta}</bdi>
        </dd>
      )}
    </dl>
  );
}

interface EmptyStateProps extends Styled {
  icon?: ComponentChildren;
  title: ComponentChildren;
  description?: ComponentChildren;
  action?: ComponentChildren;
}

export function EmptyState(props: EmptyStateProps) {
  const { icon, title, description, action } = props;
  // The kit has no set of named icons, so a name gets the stock one.
  const drawn = icon && !(typeof icon === "string" && /^[\w-]+$/.test(icon));
  return (
    <div class={classes("ggui-empty", props.className)} style={props.style}>
      <span class="ggui-empty-icon" aria-hidden="true">
        {drawn ? icon : <Glyph name="empty" />}
      </span>
      <strong dir="auto">{title}</strong>
      {description && <p dir="auto">{description}</p>}
      {action && <div>{action}</div>}
    </div>
  );
}

// Three small components of the design kit: a search box, a closable tag and a loading skeleton.

import type { ComponentProps } from "preact";
import { t } from "../language/mod.ts";
import { Badge, Spinner } from "./feedback.tsx";
import { Field, useField } from "./field.tsx";
import { Glyph } from "./glyph.tsx";
import { Icon } from "./icon.tsx";
import type { ValueProps } from "./inputs.tsx";
import { classes, length, type Native, type Size, type Styled } from "./styling.ts";

type SearchFieldProps = Native<
  "input",
  ValueProps<string> & { onSearch?(value: string): void; loading?: boolean; size?: Size }
>;

/** `onSearch` is called on Enter. */
export function SearchField({ onChange, onSearch, loading, size, ...props }: SearchFieldProps) {
  const { field, aria, rest } = useField(props);
  return (
    <Field {...field}>
      <div class="ggui-search">
        {loading ? <Spinner size={16} /> : <Icon name="search" size={16} tone="muted" />}
        <input
          dir="auto"
          aria-label={field.label ? undefined : t("Search")}
          {...aria}
          {...rest as object}
          type="search"
          class="ggui-input"
          data-size={size}
          onInput={(event) => onChange?.(event.currentTarget.value)}
          onKeyDown={({ key, isComposing, currentTarget }) =>
            key === "Enter" && !isComposing && onSearch?.(currentTarget.value)}
        />
      </div>
    </Field>
  );
}

type TagProps = ComponentProps<typeof Badge> & { closable?: boolean; onClose?(): void };

export function Tag({ closable, onClose, className, children, ...rest }: TagProps) {
  const label = typeof children === "string" ? t("Remove {name}", { name: children }) : t("Remove");
  return (
    <Badge pill={false} {...rest} className={classes("ggui-tag", className)}>
      {children}
      {closable && (
        <button type="button" aria-label={label} onClick={() => onClose?.()}>
          <Glyph name="close" />
        </button>
      )}
    </Badge>
  );
}

interface SkeletonProps extends Styled {
  variant?: "rect" | "text" | "circle";
  width?: number | string;
  height?: number | string;
}

export function Skeleton({ variant = "text", width, height, className, style }: SkeletonProps) {
  const round = variant === "circle";
  const own = {
    inlineSize: length(round ? width ?? height : width),
    blockSize: length(round ? height ?? width : height),
  };
  return (
    <span
      aria-hidden="true"
      class={classes("ggui-skeleton", className)}
      data-variant={variant}
      style={{ ...own, ...style }}
    />
  );
}

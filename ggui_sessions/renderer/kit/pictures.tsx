// Images and avatars, each with something to show when its picture does not load.

import type { ComponentChildren } from "preact";
import { useState } from "react";
import { t } from "../language/mod.ts";
import { Glyph } from "./glyph.tsx";
import { classes, corners, length, type Size, type Step, type Styled } from "./styling.ts";
import "./pictures.css";

export const SAFE_PICTURE = /^(https?:\/\/|data:image\/)/i;

interface ImageProps extends Styled {
  src?: string;
  alt?: string;
  width?: number | string;
  height?: number | string;
  objectFit?: "cover" | "contain" | "fill" | "none" | "scale-down";
  radius?: Step;
  fallback?: ComponentChildren;
}

export function Image(props: ImageProps) {
  const { src = "", alt = "", width, height, objectFit, radius, fallback, className } = props;
  const [failed, setFailed] = useState<string>();
  const style = {
    width: length(width),
    height: length(height),
    objectFit,
    borderRadius: corners(radius),
    ...props.style,
  };
  if (failed === src || !SAFE_PICTURE.test(src)) {
    return fallback
      ? <>{fallback}</>
      : (
        <span class={classes("ggui-image ggui-no-image", className)} style={style}>
          <Glyph name="picture" />
          {alt && <span dir="auto">{alt}</span>}
        </span>
      );
  }
  return (
    <img
      class={classes("ggui-image", className)}
      style={style}
      src={src}
      alt={alt}
      referrerpolicy="no-referrer"
      onError={() => setFailed(src)}
    />
  );
}

const DIAMETERS = { xs: 24, sm: 32, md: 40, lg: 48, xl: 64 };

interface AvatarProps extends Styled {
  src?: string;
  name?: string;
  size?: Size | "xs" | "xl" | number;
  shape?: "circle" | "square";
}

export function Avatar({ src, name = "", size = "md", shape, className, style }: AvatarProps) {
  const initials = name.trim().split(/\s+/).slice(0, 2)
    .map((word) => /[\p{L}\p{N}]/u.exec(word)?.[0] ?? [...word][0]).join("");
  return (
    <span
      class={classes("ggui-avatar", className)}
      data-shape={shape}
      role="img"
      aria-label={name || t("Avatar")}
      style={{ "--size": length(typeof size === "number" ? size : DIAMETERS[size]), ...style }}
    >
      <Image src={src} fallback={initials.toLocaleUpperCase() || "?"} />
    </span>
  );
}

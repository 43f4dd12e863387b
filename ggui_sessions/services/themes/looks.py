"""Turns a theme into its look: the design tokens that pages, frames, chat hosts and mail use."""

from functools import lru_cache

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.themes import Theme

DENSITIES = {"compact": "0.75", "spacious": "1.25"}
GENERIC_FONTS = {"serif", "sans-serif", "monospace", "cursive", "system-ui"}
GENERIC_FONTS |= {"ui-serif", "ui-sans-serif", "ui-monospace", "ui-rounded"}
FONT_FILE_FAMILY = "ggui-brand"
BUILT_IN_COLOR, BUILT_IN_RADIUS = "#4f46e0", 8


@lru_cache(maxsize=256)
def look_of(theme: Theme) -> Json:
    """A `Look` of renderer/kit/look.ts. It is empty for the built-in theme."""
    tokens = _color_tokens(theme.color) if theme.color else {}
    if (radius := theme.radius) is not None:
        # A checkbox has the small radius, and must not look like a radio button.
        radii = {"sm": min(radius / 2, 5), "md": radius, "lg": radius * 1.5, "xl": radius * 2}
        tokens |= {f"shape-radius-{step}": f"{pixels:g}px" for step, pixels in radii.items()}
    if theme.font or theme.font_url:
        tokens["font-family-sans"] = _font_stack(theme)
    if theme.density in DENSITIES:
        tokens["density"] = DENSITIES[theme.density]
    if not tokens:
        return {}
    look: Json = {"tokens": {f"--ggui-{name}": value for name, value in tokens.items()}}
    if theme.font_url:
        look["font"] = {"family": FONT_FILE_FAMILY, "url": theme.font_url}
    return look


def on_the_wire(theme: Theme) -> Json:
    return {"look": look} if (look := look_of(theme)) else {}


def stylesheet(theme: Theme) -> str:
    """For a page's head, so that its first paint has the theme."""
    if not (look := look_of(theme)):
        return ""
    # The doubled selector wins over the built-in tokens, which later stylesheets repeat.
    rules = f":root:root{{{';'.join(map(':'.join, look['tokens'].items()))}}}"
    if theme.font_url:
        source = f'src:url("{theme.font_url}")'
        rules += f"@font-face{{font-family:{FONT_FILE_FAMILY};{source};font-display:swap}}"
    return rules


def for_mail(theme: Theme) -> Json:
    """Mail programs know no variables, and darken a light mail by themselves."""
    from .palette import palette

    radius = BUILT_IN_RADIUS if theme.radius is None else theme.radius
    scale = float(DENSITIES.get(theme.density, 1))
    return {
        "colors": palette(theme.color or BUILT_IN_COLOR, "light"),
        "font": _font_stack(theme),
        "logo": theme.logo,
        "button_radius": f"{radius}px",
        "card_radius": f"{radius * 1.5:g}px",
        "padding": f"{16 * scale:g}px",
    }


def _color_tokens(color: str) -> dict[str, str]:
    from .palette import palette  # Its library is slow to import, and many servers never need it.

    light, dark = palette(color, "light"), palette(color, "dark")
    return {f"color-{name}": f"light-dark({light[name]}, {dark[name]})" for name in light}


def _font_stack(theme: Theme) -> str:
    names = [FONT_FILE_FAMILY] if theme.font_url else []
    names += theme.font.split(", ") if theme.font else []
    if not names or names[-1] not in GENERIC_FONTS:
        names += ["system-ui", "sans-serif"]
    return ", ".join(name if name in GENERIC_FONTS else f"'{name}'" for name in names)

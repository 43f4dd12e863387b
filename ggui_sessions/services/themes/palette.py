"""Derives all of a theme's colours from its brand colour, with readable contrast."""

from typing import Literal

from coloraide import Color

Scheme = Literal["light", "dark"]

# WCAG asks 4.5 of text. The rest allows for rounding, and for a chat host's own surfaces.
TEXT_CONTRAST = 4.7
SHAPE_CONTRAST = 3.0
GREY_BELOW = 0.03  # Of OKLCH's chroma.
WHITE, BLACK = Color("white"), Color("black")

# The lightness and the largest chroma of each grey, which takes the brand's hue.
GREYS: dict[Scheme, dict[str, tuple[float, float]]] = {
    "light": {
        "surface": (1, 0),
        "surfaceVariant": (0.975, 0.005),
        "container": (0.951, 0.008),
        "onSurface": (0.22, 0.012),
        "onSurfaceVariant": (0.465, 0.016),
        "outline": (0.868, 0.01),
        "outlineVariant": (0.926, 0.008),
        "neutral-500": (0.52, 0.016),
    },
    "dark": {
        "surface": (0.224, 0.008),
        "surfaceVariant": (0.183, 0.006),
        "container": (0.278, 0.01),
        "onSurface": (0.947, 0.005),
        "onSurfaceVariant": (0.745, 0.014),
        "outline": (0.385, 0.014),
        "outlineVariant": (0.303, 0.011),
        "neutral-500": (0.68, 0.014),
    },
}
# The hues of a chart's later series in tokens.css, and the colour that stands in for one of them.
CHART_HUES = {"chart-2": 183, "chart-3": 65, "chart-4": 357, "chart-5": 246}
SPARE_CHART_COLOR: dict[Scheme, str] = {"light": "#7c4fe0", "dark": "#bba0ff"}


def palette(brand_color: str, scheme: Scheme) -> dict[str, str]:
    """Hex colours, by their names in renderer/kit/tokens.css."""
    brand = Color(brand_color).convert("oklch").normalize(nans=False)
    tint = 0 if brand["c"] < GREY_BELOW else min(brand["c"] / 0.1, 1)
    colors = {
        name: _shade(brand, lightness, chroma * tint)
        for name, (lightness, chroma) in GREYS[scheme].items()
    }
    surface = colors["surface"]
    primary = colors["primary"] = _text_color(brand, scheme, surface, colors["container"])
    colors["onPrimary"] = _label_on(primary)
    fill = _button_fill(brand, scheme, surface) or primary
    label = _label_on(fill)
    away_from_label = BLACK if label == WHITE else WHITE
    hover = fill.mix(away_from_label if fill.luminance() > 0.02 else WHITE, 0.14, space="srgb")
    colors |= {"brand": fill, "onBrand": label, "brandHover": hover}
    found = {name: color.convert("srgb").to_string(hex=True) for name, color in colors.items()}
    for name, hue in CHART_HUES.items():
        # The first series has the brand's colour, so no other may look like it.
        if tint and abs((brand["h"] - hue + 180) % 360 - 180) < 28:
            found[name] = SPARE_CHART_COLOR[scheme]
    return found


def _text_color(brand: Color, scheme: Scheme, surface: Color, container: Color) -> Color:
    """The nearest shade that can be read on every surface, and on the tint of itself."""
    lightness = brand["l"]
    if scheme == "dark":
        lightness = max(lightness, 0.92 if brand["c"] < GREY_BELOW else 0.74)
    while True:
        color = _shade(brand, lightness)
        grounds = [container, surface.mix(color, 0.15, space="srgb")]
        if min(map(color.contrast, grounds)) >= TEXT_CONTRAST:
            return color
        lightness += 0.02 if scheme == "dark" else -0.02


def _button_fill(brand: Color, scheme: Scheme, surface: Color) -> Color | None:
    """The brand's own colour where that can be, or None if it would vanish on a dark surface."""
    # A fill that is nearly white would not look like a button.
    lightness = min(brand["l"], 0.9)
    fill = _shade(brand, lightness)
    while SHAPE_CONTRAST + 0.5 <= fill.contrast(WHITE) < 4.5:
        lightness -= 0.01
        fill = _shade(brand, lightness)
    return None if scheme == "dark" and fill.contrast(surface) < 2.5 else fill


def _label_on(fill: Color) -> Color:
    return WHITE if fill.contrast(WHITE) >= 4.5 else Color("#111111")


def _shade(color: Color, lightness: float, chroma: float | None = None) -> Color:
    """It is rounded to a hex colour, so that contrast is measured on what will be shown."""
    shade = Color("oklch", [lightness, color["c"] if chroma is None else chroma, color["h"]])
    return Color(shade.convert("srgb").to_string(hex=True))

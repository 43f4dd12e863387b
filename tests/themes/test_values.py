"""A theme's values are checked, and what is derived from them can be read."""

import random
import re

import pytest
from coloraide import Color

from ggui_sessions.protocol.themes import BUILT_IN, PRESETS, Theme
from ggui_sessions.services.themes import looks

EXTREMES = ["#000", "#fff", "#777", "#fffde7", "#05051a", "#f00", "#0f0", "#00f", "#ff0", "#0ff"]
SURFACES = ["surface", "surfaceVariant", "container"]


def colors_of(brand, side):
    tokens = looks.look_of(Theme(color=brand))["tokens"]
    pairs = {name: re.findall(r"#\w+", value) for name, value in tokens.items()}
    return {name.removeprefix("--ggui-color-"): Color(pair[side]) for name, pair in pairs.items()}


@pytest.mark.parametrize("side", [0, 1], ids=["light", "dark"])
def test_every_brand_colour_gives_readable_text(side):
    chance = random.Random(1)
    brands = [*EXTREMES, *(f"#{chance.randrange(2**24):06x}" for _ in range(60))]
    for brand in [*brands, *filter(None, (preset.color for preset in PRESETS.values()))]:
        colors = colors_of(brand, side)
        colors["tint"] = colors["surface"].mix(colors["primary"], 0.15, space="srgb")
        texts = ["primary", "onSurface", "onSurfaceVariant", "neutral-500"]
        pairs = [(text, ground) for text in texts for ground in SURFACES]
        pairs += [("primary", "tint"), ("onSurfaceVariant", "tint"), ("onPrimary", "primary")]
        pairs += [("onBrand", "brand"), ("onBrand", "brandHover")]

        assert [p for p in pairs if colors[p[0]].contrast(colors[p[1]]) < 4.5] == [], brand


@pytest.mark.parametrize("brand", ["#c8102e", "#ffcf33", "#0a6c8f"])
def test_the_main_button_has_the_brands_own_colour(brand):
    assert colors_of(brand, 0)["brand"].to_string(hex=True) == brand


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("color", "red; background: url(x)"),
        ("color", "#12345"),
        ("radius", "8px"),
        ("radius", 17),
        ("density", "0"),
        ("font", "a'; color: red"),
        ("font", "</style><script>"),
        ("font", "a\\"),
        ("font", "a\nb"),
        ("logo", "javascript:alert(1)"),
        ("logo", "http://brand.example/a.png"),
        ("logo", "https://brand.example;script-src/a.png"),
        ("logo", "https://*/a.png"),
        ("logo", "https://brand.example/a.png\n"),
        ("font_url", 'https://brand.example/a");}'),
        ("css", "body {}"),
    ],
)
def test_css_and_markup_are_no_values(name, value):
    theme, faults = BUILT_IN.changed({name: value})

    assert (theme, list(faults)) == (BUILT_IN, [name])


def test_fonts_are_quoted_and_end_in_a_generic_one():
    look = looks.look_of(Theme(font='"Source Serif 4", ヒラギノ角ゴ, inherit'))

    stack = "'Source Serif 4', 'ヒラギノ角ゴ', 'inherit', system-ui, sans-serif"
    assert look == {"tokens": {"--ggui-font-family-sans": stack}}

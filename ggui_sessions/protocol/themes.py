"""A theme's values, their validation, and the presets.

Each value is so narrow that it is safe in a stylesheet, a content security policy and a mail.
"""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, ValidationError

from .wire_models import WireModel

Density = Literal["compact", "normal", "spacious"]

MAX_RADIUS = 16
_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
_FAMILY = re.compile(r"\w[\w .+-]{0,63}")
_ADDRESS = re.compile(
    r"https://[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,4}|:[1-5]\d{4})?/[\w.~%/?&=+,:@-]*",
    re.ASCII | re.IGNORECASE,
)


def _color(text: str) -> str:
    if not (match := _HEX.fullmatch(text.strip().lower())):
        raise ValueError("give a hex colour, such as #c8102e")
    return "#" + (match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1]))


def _families(text: str) -> str:
    names = [name.strip().strip("\"'") for name in text.split(",")]
    if len(names) > 8 or not all(map(_FAMILY.fullmatch, names)):
        raise ValueError("give up to 8 names of fonts, such as: Source Serif 4, Georgia, serif")
    return ", ".join(names)


def _address(text: str) -> str:
    if len(text) > 500 or not _ADDRESS.fullmatch(text):
        raise ValueError(
            "give a file's https:// address of up to 500 characters, "
            "with spaces, quotes and brackets percent-encoded"
        )
    return text


Address = Annotated[str, AfterValidator(_address)]


class Theme(WireModel):
    """What is left out keeps the built-in look."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    color: Annotated[str, AfterValidator(_color)] | None = None
    radius: Annotated[int, Field(ge=0, le=MAX_RADIUS)] | None = None
    font: Annotated[str, AfterValidator(_families)] | None = None
    font_url: Address | None = None
    density: Density = "normal"
    logo: Address | None = None

    def changed(self, values: dict[str, Any]) -> tuple["Theme", dict[str, str]]:
        """This theme with each valid value in `values`, and what is wrong with the others."""
        theme, faults = self, {}
        for name, value in values.items():
            if value in (None, ""):
                continue
            try:
                theme = Theme.model_validate(theme.model_dump() | {name: value})
            except ValidationError as error:
                faults[name] = error.errors()[0]["msg"].removeprefix("Value error, ")
        return theme, faults


BUILT_IN = Theme()
PRESETS = {
    "indigo": BUILT_IN,
    "ocean": Theme(color="#0a6c8f", radius=12),
    "forest": Theme(color="#1e6b45", radius=6),
    "sunny": Theme(color="#ffcf33", radius=16, density="spacious"),
    "graphite": Theme(color="#18181b", radius=3, density="compact"),
    "paper": Theme(color="#8f3b1f", radius=2, font="Charter, Georgia, Noto Serif, serif"),
}

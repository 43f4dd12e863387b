"""Helps to write error messages: shortens quoted input, lists names, and suggests a close match."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice
from typing import Any

from ..documents import dump_json

_MAX_LISTED = 20
_MAX_COMPARED = 200


def clip(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(value: Any) -> str:
    return clip(dump_json(value))


def comma_list(names: Collection[str]) -> str:
    shown = ", ".join(clip(name, 40) for name in islice(names, _MAX_LISTED)) or "none"
    return shown if len(names) <= _MAX_LISTED else f"{shown} and {len(names) - _MAX_LISTED} more"


def nearest(name: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name of which `name` is probably a misspelling, ignoring case."""
    folded = {known[:40].lower(): known for known in islice(names, _MAX_COMPARED)}
    matches = get_close_matches(name[:40].lower(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def undeclared(name: str, declared: Collection[str]) -> str:
    meant = nearest(name, declared)
    guess = f"; did you mean {clip(meant)}?" if meant else "."
    return f"is not declared{guess} Declared: {comma_list(declared)}"

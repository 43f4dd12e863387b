"""Tells whether a repaint can keep the card's view, which saves making it again at each amend."""

from collections.abc import Hashable
from itertools import islice
from typing import Any

from ..documents import Json
from .nodes import MAX_DEPTH, MAX_FIELDS, SAMPLE_SIZE
from .props.scalars import SHORT_TEXT
from .words import is_plainly_markdown

_LENGTHS_THAT_RULES_TELL_APART = (0, 1, 6, 8, 20, 40)


def keeps_view(view: Json, before: Json, after: Json) -> bool:
    """True if each prop that changed has kept its keys, and the kinds of its values."""
    views = view.get("props", {})
    for key in before.keys() | after.keys():
        old, new = before.get(key), after.get(key)
        if old is new or (old == new and type(old) is type(new)):
            continue
        if key not in views or _outline(old, views[key]) != _outline(new, views[key]):
            return False
    return True


def _outline(value: Any, view: Json, depth: int = 1) -> Hashable:
    # The view may hold a copy of what it hides, such as a currency or the names of columns.
    if view.get("as") == "hidden" and depth <= 2:
        return repr(value)
    if isinstance(value, str):
        is_long = len(value) > SHORT_TEXT or "\n" in value
        is_markdown = is_long and depth == 1 and is_plainly_markdown(value)
        return (
            bool(value),
            value[:4].isdecimal(),
            value[:4] in ("http", "data"),
            is_long,
            is_markdown,
        )
    if isinstance(value, dict | list) and depth > MAX_DEPTH:
        return type(value)
    if isinstance(value, dict):
        fields = view.get("fields", {})
        parts = islice(value.items(), MAX_FIELDS)
        return tuple((key, _outline(part, fields.get(key, {}), depth + 1)) for key, part in parts)
    if isinstance(value, list):
        if "within" in view:  # The outer rows are a board's columns, whose names the view holds.
            names = [
                [part for part in row.values() if isinstance(part, str)]
                for row in value
                if isinstance(row, dict)
            ]
            return repr(names), _outline(value, {}, depth)
        size = sum(len(value) > length for length in _LENGTHS_THAT_RULES_TELL_APART)
        return size, frozenset(_outline(item, {}, depth + 2) for item in value[:SAMPLE_SIZE])
    number = value if isinstance(value, int | float) else 0
    return type(value).__name__, number > 1, number > 100

"""Tells whether a card's view still fits after its props changed, to save building it again."""

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

from ..documents import Json, same_json
from .nodes import MAX_DEPTH, MAX_FIELDS, SAMPLE_SIZE, Node
from .props.currencies import is_currency_key
from .props.scalars import SHORT_TEXT, is_date, text_traits
from .props.trees import tree_sample
from .props.values import is_unified_diff
from .rows import PARENT, each_row, value_at
from .words import is_plainly_markdown

_LENGTHS_THAT_RULES_TELL_APART = (0, 1, 4, 6, 8, 20, 40)


def copied_paths(by_views: Iterable[Node], by_forms: Iterable[Node]) -> list[str]:
    """The props whose values a view may hold, such as a currency, columns or questions.

    A view reads the fields of rows as it draws them, but a form may be made from those rows.
    """
    paths = set()
    for node in [*(one for one in by_views if not one.is_in_list), *by_forms]:
        chain = [node, *node.ancestors][-2::-1]
        end = next((at for at, one in enumerate(chain) if one.type == "array"), len(chain))
        paths.add(".".join(one.key for one in chain[: end + 1]))
    return sorted(paths)


def keeps_view(view: Json, before: Json, after: Json) -> bool:
    """True if each prop that changed has kept its keys, and the kinds of its values."""
    copied = view.get("copies", ())
    if not all(same_json(value_at(before, path), value_at(after, path)) for path in copied):
        return False
    views = view.get("props", {})
    for key in before.keys() | after.keys():
        old, new = before.get(key), after.get(key)
        if old is new or (old == new and type(old) is type(new)):
            continue
        if key not in views or _of_field(key, old, views) != _of_field(key, new, views):
            return False
    return True


def _of_field(key: str, value: Any, views: Json, depth: int = 1) -> Hashable:
    currency = value if is_currency_key(key) and not isinstance(value, int | float) else None
    return key, repr(currency), _signature(value, views.get(key, {}), depth)


def _signature(value: Any, view: Json, depth: int = 1) -> Hashable:
    """All that the view rules could notice about a value. Equal signatures give equal views."""
    # Whether an id is hidden depends on its exact value.
    if view.get("as") == "hidden" and depth <= 2:
        return repr(value)
    if "children" in view:
        rows = tree_sample(each_row(view, value, {}))
        return _signature([row | {PARENT: None} for row in rows], {}, depth)
    if isinstance(value, str):
        is_passage = depth == 1 and (len(value) > SHORT_TEXT or "\n" in value)
        return text_traits(value), is_passage and (
            is_plainly_markdown(value),
            is_unified_diff(value),
        )
    if isinstance(value, dict | list) and depth > MAX_DEPTH:
        return type(value)
    if isinstance(value, dict):
        fields = view.get("fields", {})
        parts = dict(islice(value.items(), MAX_FIELDS))
        inside = tuple(_of_field(key, part, fields, depth + 1) for key, part in parts.items())
        return inside, _order_of_dates(parts.values())
    if isinstance(value, list):
        if "within" in view:  # The outer rows are a board's columns, whose names the view holds.
            names = [
                [part for part in row.values() if not isinstance(part, list)]
                for row in value
                if isinstance(row, dict)
            ]
            return repr(names), _signature(value, {}, depth)
        size = sum(len(value) > length for length in _LENGTHS_THAT_RULES_TELL_APART)
        return size, frozenset(_signature(item, {}, depth + 2) for item in value[:SAMPLE_SIZE])
    number = value if isinstance(value, int | float) else 0
    return type(value).__name__, number > 1, number > 100


def _order_of_dates(values: Iterable[Any]) -> tuple[int, ...]:
    """Which of a row's dates comes first decides which is its start."""
    dates = [one for one in values if isinstance(one, str) and is_date(one)]
    return tuple(map(sorted(dates).index, dates))

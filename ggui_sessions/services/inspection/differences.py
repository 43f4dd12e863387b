"""How two versions of a card's props differ, value by value."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from ggui_sessions.protocol.documents import dump_json, same_json

ABSENT = object()


@dataclass(frozen=True)
class Difference:
    """One changed value. `before` and `after` are JSON text, or empty where it is absent."""

    path: str
    before: str
    after: str


def differences(before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    if same_json(before, after):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            inner = f"{path}.{key}" if path else key
            yield from differences(before.get(key, ABSENT), after.get(key, ABSENT), inner)
    elif isinstance(before, list) and isinstance(after, list):
        for old, new in _changed_positions(before, after):
            yield from differences(
                ABSENT if old is None else before[old],
                ABSENT if new is None else after[new],
                f"{path}[{old if new is None else new}]",
            )
    else:
        yield Difference(path, _text(before), _text(after))


def _changed_positions(before: list[Any], after: list[Any]) -> Iterator[tuple[Any, Any]]:
    """Items are matched up first, so that one new row does not change every row after it."""
    matcher = SequenceMatcher(None, list(map(dump_json, before)), list(map(dump_json, after)))
    for verb, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if verb != "equal":
            yield from zip_longest(range(old_start, old_end), range(new_start, new_end))


def _text(value: Any) -> str:
    return "" if value is ABSENT else dump_json(value)

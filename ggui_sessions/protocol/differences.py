"""Finds what a change touched, so that a small change to large props is quick to measure and check.

Applying a change copies only the objects and lists on the way to what it changes. So a part that
is the very same Python object before and after is known to be unchanged, without reading it.
"""

from collections.abc import Iterable
from itertools import compress, count
from operator import is_not
from typing import Any

from .documents import json_size


def size_change(before: Any, after: Any) -> int:
    """How many bytes longer the JSON of `after` is than that of `before`."""
    if before is after:
        return 0
    if isinstance(before, dict) and isinstance(after, dict) and before and after:
        kept = before.keys() & after.keys()
        change = sum(size_change(before[k], after[k]) for k in kept if before[k] is not after[k])
        change += sum(json_size({key: after[key]}) - 1 for key in after.keys() - kept)
        return change - sum(json_size({key: before[key]}) - 1 for key in before.keys() - kept)
    if isinstance(before, list) and isinstance(after, list) and before and after:
        removed, added = list_difference(before, after)
        return _size_with_commas(added) - _size_with_commas(removed)
    return json_size(after) - json_size(before)


def list_difference(before: list[Any], after: list[Any]) -> tuple[list[Any], list[Any]]:
    """The items that were taken out, and those that were put in. An edited row is in both."""
    shorter = min(len(before), len(after))
    start = _first_difference(before, after, shorter)
    end = min(_first_difference(reversed(before), reversed(after), shorter), shorter - start)
    before, after = before[start : len(before) - end], after[start : len(after) - end]
    old, new = set(map(id, before)), set(map(id, after))
    if len(old) < len(before) or len(new) < len(after):  # One object is there twice.
        return before, after
    return [one for one in before if id(one) not in new], [x for x in after if id(x) not in old]


def _first_difference(before: Iterable[Any], after: Iterable[Any], otherwise: int) -> int:
    return next(compress(count(), map(is_not, before, after)), otherwise)


def _size_with_commas(items: list[Any]) -> int:
    return json_size(items) - 1 if items else 0

"""Applies a change of `kind: "rows"`, which edits, adds or removes single rows of a list prop."""

from contextlib import suppress
from operator import itemgetter
from typing import Any, Literal, NoReturn, TypedDict

from .documents import Json, dump_json, merge_patch
from .errors import Code, GguiError, Violation


class Rows(TypedDict):
    kind: Literal["rows"]
    prop: str
    key: str
    upsert: list[Any]
    remove: list[Any]


def apply_rows(props: Json, *changes: Rows) -> Json:
    """Apply changes that all name the same `prop` and `key`.

    In each, removals come first. A changed row keeps its place, and a new one goes at the end.
    """
    rows, prop, key = _keyed_rows(props, changes[0]), changes[0]["prop"], changes[0]["key"]
    for change in changes:
        for name in _removed_names(change):
            rows.pop(name, None)
        for index, sent in enumerate(change["upsert"]):
            name = _name_of(sent, key, "upsert", index)
            old = rows.get(name, {})
            rows[name] = merge_patch(old, {**sent, key: old.get(key, sent[key])})
    return {**props, prop: list(rows.values())} if rows or props.get(prop) else props


def unknown_rows(props: Json, change: Rows) -> str:
    known = _keyed_rows(props, change) if change["remove"] else {}
    return ", ".join([name[:50] for name in _removed_names(change) if name not in known][:10])


def _keyed_rows(props: Json, change: Rows) -> dict[str, Json]:
    prop, key = change["prop"], change["key"]
    if (listed := props.get(prop)) is None:
        return {}
    if not isinstance(listed, list):
        arrays = ", ".join(name for name, value in props.items() if isinstance(value, list))
        _refuse(prop, f"is not an array, so it has no rows. Array props: {arrays or 'none'}")
    with suppress(KeyError, TypeError):  # The usual keys need no Python code for each row.
        keys = list(map(itemgetter(key), listed))
        if set(map(type, keys)) <= {str, int}:
            rows = dict(zip(map(str, keys), listed, strict=True))
            if len(rows) == len(listed):
                return rows
    rows = {}
    for index, row in enumerate(listed):
        if (name := _name_of(row, key, prop, index)) in rows:
            _refuse(f"{prop}[{index}]", f"has the same `{key}` as an earlier row: {name[:50]}")
        rows[name] = row
    return rows


def _removed_names(change: Rows) -> list[str]:
    key = change["key"]
    return [
        _name_of(item if isinstance(item, dict) else {key: item}, key, "remove", index)
        for index, item in enumerate(change["remove"])
    ]


def _name_of(row: Any, key: str, listed_in: str, index: int) -> str:
    """The row's key as text, because models write 7, 7.0 and "7" for the same row."""
    if not isinstance(row, dict):
        _refuse(f"{listed_in}[{index}]", f"must be an object with the key `{key}`")
    if (value := row.get(key)) is None:
        message = f"lacks its key `{key}`. Add it, or name another field in `key`"
        _refuse(f"{listed_in}[{index}]", message)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value) if type(value) in (str, int) else dump_json(value)


def _refuse(field: str, message: str) -> NoReturn:
    advice = "Nothing was changed. `rows` needs an array of objects, each with a key of its own."
    raise GguiError(Code.CONTRACT_VIOLATION, advice, violations=[Violation(field, message)])

"""Converts a prop's value to the rows that a list view draws, and reads values by dotted path.

The browser does the same in `card/rows/reshape.ts`. Change both together.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ..documents import Json

PARENT = "$parent"


def value_at(value: Any, path: str | None) -> Any:
    """The value at a dotted path, or None. A key that has a dot in it is found too."""
    if path is None or not isinstance(value, dict | list):
        return None
    if isinstance(value, dict) and path in value:
        return value[path]
    key, dot, rest = path.partition(".")
    if isinstance(value, dict):
        return value_at(value.get(key), rest) if dot else None
    item = value[int(key)] if key.isdecimal() and int(key) < len(value) else None
    return value_at(item, rest) if dot else item


def rows_of(view: Json, value: Any, props: Json) -> list[Json]:
    return list(each_row(view, value, props))


def each_row(view: Json, value: Any, props: Json) -> Iterator[Json]:
    """Objects are rows as they are. A bare value becomes the row `{name, value}`.

    The view's `entries`, `header`, `names`, `within` and `children` describe other forms of lists.
    `against` names the prop that a text is compared with.
    """
    items: Iterable[Any] = (
        value if isinstance(value, list) else [] if value in (None, "") else [value]
    )
    header, names = (_list(value_at(props, view.get(key))) for key in ("header", "names"))
    if isinstance(value, dict) and view.get("entries"):
        items = ({"name": name, "value": item} for name, item in value.items() if item is not names)

    def as_rows(items: Iterable[Any]) -> Iterator[Json]:
        for at, item in enumerate(items):
            yield _as_row(item, header, names[at : at + 1] or [at + 1])

    def with_descendants(row: Json) -> Iterator[Json]:
        yield (alone := {key: part for key, part in row.items() if key != view["children"]})
        for inner in as_rows(_list(row.get(view["children"]))):
            yield from with_descendants(inner | {PARENT: alone})

    rows = as_rows(items)
    if against := view.get("against"):
        return (row | {"before": value_at(props, against)} for row in rows)
    if view.get("children"):
        return (one for row in rows for one in with_descendants(row))
    if not (within := view.get("within")):
        return rows
    return (row | {PARENT: outer} for outer in rows for row in as_rows(_list(outer.get(within))))


def _as_row(item: Any, header: list[Any], name: list[Any]) -> Json:
    if isinstance(item, dict):
        return item
    if isinstance(item, list) and header:
        return dict(zip(map(str, header), item, strict=False))
    return {"name": name[0], "value": item}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []

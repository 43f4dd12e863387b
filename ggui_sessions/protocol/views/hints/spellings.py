"""Rewrites the other ways in which models spell parts of a `view` argument to the usual one."""

import re
from collections.abc import Collection
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.reshaping import SERIES
from .reader import HintReader

_NAME_KEYS = ("key", "field", "id", "name", "accessor")
_GROUPS = {"board": "column", "chart": "series", "calendar": "category"}
_LANES = ("row", "lane", "resource")
_LABEL_KEYS = ("label", "title", "header")


def with_nested_paths(entries: Json, names: Collection[str]) -> Json:
    """`{"order.items": "table"}` is short for `{"order": {"fields": {"items": "table"}}}`."""
    nested = {name: hint for name, hint in entries.items() if name in names or "." not in name}
    for name in [name for name in entries if name not in nested]:
        key, _, rest = name.partition(".")
        outer = nested.get(key) or {}
        outer = outer if isinstance(outer, dict) else {"as": outer}
        fields = outer["fields"] if isinstance(outer.get("fields"), dict) else {}
        nested[key] = outer | {"fields": fields | with_nested_paths({rest: entries[name]}, ())}
    return nested


def with_heatmap_as_grid(given: Any) -> Any:
    """A heatmap is a grid, whose `x` is its `column` and whose `y` or `series` is its `row`."""
    hint = {"as": given} if isinstance(given, str) else given
    if not isinstance(hint, dict) or not {"heatmap", "grid"} & {
        str(hint.get(key)) for key in ("as", "kind")
    }:
        return given
    roles = {"x": "column", "y": "value" if "series" in hint else "row", "series": "row"}
    hint = hint | ({"y": hint["y"][0]} if isinstance(hint.get("y"), list) and hint["y"] else {})
    return {roles.get(key, key): one for key, one in hint.items() if key != "kind"} | {"as": "grid"}


def with_spans_as_gantt(given: Any) -> Any:
    """A timeline whose rows have an end or a lane is a Gantt chart."""
    is_timeline = isinstance(given, dict) and given.get("as") == "timeline"
    if not (is_timeline and given.keys() & {"end", *_LANES}):
        return given
    return {"start" if key == "time" else key: one for key, one in given.items()} | {"as": "gantt"}


def with_chart_on_series(given: Any, node: Node) -> Any:
    """The chart of an object such as `{labels, datasets}` is that of the series in it."""
    hint = {"as": given} if isinstance(given, str) else given
    series = node.field_named(SERIES)
    if not (isinstance(hint, dict) and hint.get("as") == "chart" and series) or series.is_scalar:
        return given
    inner = {key: one for key, one in hint.items() if key in ("as", "kind", "label", "title")}
    # What it says of the object's other fields may hide or mask them.
    fields = hint["fields"] if isinstance(hint.get("fields"), dict) else {}
    return {"as": "record", "fields": {series.key: inner} | fields}


def with_compare_as_record(given: Any) -> Any:
    """An object is not compared by itself, but with the objects beside it."""
    hint = {"as": given} if isinstance(given, str) else given
    is_compared = isinstance(hint, dict) and hint.get("as") == "compare"
    return hint | {"as": "record", "compared": True} if is_compared else given


def with_plain_roles(hint: Json, roles: Collection[str]) -> Json:
    """`groupBy` is `group` and `xKey` is `x`. Some views have their own word for `group`."""

    def role_of(key: str) -> str:
        name = re.sub("(By|Field|Key|_by|_field|_key)$", "", key)
        name = "group" if hint.get("as") == "gantt" and name in _LANES else name
        name = _GROUPS.get(hint.get("as", ""), name) if name == "group" else name
        return name if name in roles and (name == key or name not in hint) else key

    return {role_of(key): value for key, value in hint.items()}


def with_within_as_group(hint: Json, node: Node, roles: Collection[str]) -> Json:
    """`within` should name a list inside each row. One that names a plain value means `group`."""
    field = node.item.fields.get(str(hint.get("within")))
    if not field or field.type not in ("string", "number", "boolean"):
        return hint
    group = with_plain_roles({"as": hint.get("as", ""), "group": field.key}, roles)
    rest = {key: value for key, value in hint.items() if key != "within"}
    return {role: key for role, key in group.items() if role in roles} | rest


def with_title_as_label(hint: Json, holder: Node | None = None) -> Json:
    """`title` should name a field. If it is plainly a caption instead, treat it as the `label`."""
    title = hint.get("title")
    if not isinstance(title, str) or (holder and not _is_wording(title, holder)):
        return hint
    return {"label": title} | {key: value for key, value in hint.items() if key != "title"}


def with_label_as_title(hint: Json, row: Node) -> Json:
    """`label` should be a heading. One that is the key of a field means the rows' `title`."""
    field = row.fields.get(str(hint.get("label")))
    if not field or not field.is_scalar or field.is_secret or not field.key[:1].islower():
        return hint
    return {"title": field.key} | {key: value for key, value in hint.items() if key != "label"}


def _is_wording(text: str, holder: Node) -> bool:
    is_written_as_key = text.isascii() and " " not in text and not text[:1].isupper()
    if holder.at(text) or is_written_as_key:
        return False
    # An open list that is empty may get a field of that name.
    return bool(holder.fields) or " " in text


def listed_fields(reader: HintReader, path: str, holder: Node, given: list[Any]) -> Json:
    """The known fields of a list such as `["name", {"key": "due", "label": "By"}]`, with views."""
    fields = {}
    for one in given:
        name, view = one, {}
        if isinstance(one, dict):
            key = next((key for key in _NAME_KEYS if key in one), None)
            name = one[key] if key else one
            view = {"label" if k in _LABEL_KEYS else k: v for k, v in one.items() if k != key}
        if reader.has_field(path, holder, name):
            fields[name] = view
    return fields


def showing_only(hint: Json, listed: Json, holder: Node) -> Json:
    """`owner.name` shows the field `owner`, and only the `name` in it."""
    fields = dict(hint["fields"]) if isinstance(hint.get("fields"), dict) else {}
    inner: dict[str, Json] = {}
    shown = []
    for name, view in listed.items():
        key, _, rest = (name, "", "") if name in holder.fields else name.partition(".")
        shown.append(key)
        if rest:
            inner.setdefault(key, {})[rest] = view
        elif view:
            fields.setdefault(key, view)
    for key, parts in inner.items():
        if key not in listed:
            first, *others = parts.values()
            label = {"label": first["label"]} if "label" in first and not others else {}
            columns = [view | {"key": name} for name, view in parts.items()]
            fields.setdefault(key, {"fields": columns} | label)
    return hint | {"show": list(dict.fromkeys(shown))} | ({"fields": fields} if fields else {})

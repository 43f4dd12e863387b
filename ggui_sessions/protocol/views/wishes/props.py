"""Reads the wishes for props and for channels."""

from collections.abc import Collection
from typing import Any

from ...contracts.wording import clip, listing
from ...documents import Json
from ..nodes import Node
from ..props.lists import LIST_VIEWS
from ..props.tables import Table
from ..streams import LANDINGS, stream_node
from .reader import Reader

TONES = ("info", "success", "warning", "error")
_DIGITS = range(11)
_BADGE = {"options": list, "labels": dict, "tones": dict}
# The options of each view of a single value, with their types or their choices.
SCALAR_VIEWS: dict[str, Json] = {
    **{name: {} for name in ("text", "prose", "document", "title", "subtitle", "secret")},
    **{name: {} for name in ("date", "time", "duration", "link", "image", "file")},
    "code": {"language": str},
    "number": {"unit": str, "unitFrom": str, "decimals": _DIGITS, "signed": bool},
    "money": {"currency": str, "currencyFrom": str, "decimals": _DIGITS, "cents": bool},
    "progress": {"max": float},
    "rating": {"max": range(1, 11)},
    "badge": _BADGE,
    "status": _BADGE,
    "alert": {"tone": TONES},
    "lookup": {"in": str, "id": str, "title": str},
}
_EVERY_VIEW = {"as": str, "label": str}
_FIELDS = {"fields": dict, "show": list}
_RESHAPING = {"entries": bool, "header": str, "names": str, "within": str}
_LANDING = dict.fromkeys(("into", "text", "key", "id", "row", "verb"), str) | {"paths": dict}


def read_prop(reader: Reader, path: str, name: str, given: Any) -> Json:
    return _value(reader, path, reader.card.root.fields[name], given)


def read_stream(reader: Reader, path: str, name: str, given: Any) -> Json:
    wish = given if isinstance(given, dict) else {"as": given}
    if "into" not in wish and wish.get("as") not in ("log", "document", "text"):
        node = stream_node(name, reader.contract.streams[name], reader.card.root)
        return _value(reader, path, node, given)
    kinds = LANDINGS if "into" in wish else ("log", "document", "text")
    wish = reader.options(path, reader.entry(path, wish, kinds), _EVERY_VIEW | _LANDING)
    reader.labels(f"{path}.paths", wish.get("paths", {}))
    if wish.get("into"):
        reader.has_field(f"{path}.into", reader.card.root, wish["into"])
    return wish | ({"as": "document"} if "into" not in wish and wish.get("as") == "text" else {})


def with_nested_paths(entries: Json, names: Collection[str]) -> Json:
    """`{"order.items": "table"}` is short for `{"order": {"fields": {"items": "table"}}}`."""
    nested = {name: wish for name, wish in entries.items() if name in names or "." not in name}
    for name in [name for name in entries if name not in nested]:
        key, _, rest = name.partition(".")
        outer = nested.get(key) or {}
        outer = outer if isinstance(outer, dict) else {"as": outer}
        fields = outer["fields"] if isinstance(outer.get("fields"), dict) else {}
        nested[key] = outer | {"fields": fields | with_nested_paths({rest: entries[name]}, ())}
    return nested


def _value(reader: Reader, path: str, node: Node, given: Any) -> Json:
    wish = reader.entry(path, given, [*_views_for(node), "hidden"])
    name = wish.get("as")
    if name == "hidden":
        return {"as": name}
    if name in SCALAR_VIEWS or (not name and node.is_scalar and "fields" not in wish):
        return _scalar(reader, path, wish)
    if name in ("tags", "bullets") or (not name and "item" in wish):
        wish = reader.options(path, wish, _EVERY_VIEW | {"item": object})
        if "item" in wish:
            wish["item"] = _value(reader, f"{path}.item", node.item, wish["item"])
        return wish
    # People think of a table's fields as its columns, and list those that they want to see.
    if name != "board" and "columns" in wish:
        wish["fields"] = wish.pop("columns")
    if isinstance(wish.get("fields"), list):
        wish["show"] = wish.pop("fields")
    if name == "record" or (node.type == "object" and name in (None, "figures")):
        roles = {"title": str, "image": str}
        wish = reader.options(path, wish, _EVERY_VIEW | _FIELDS | roles)
        return _with_fields(reader, path, node, wish, roles)
    return _rows(reader, path, node, wish)


def _views_for(node: Node) -> list[str]:
    for_lists = [*LIST_VIEWS, "tags", "bullets"]
    if node.type == "array":
        return for_lists
    if node.type == "object":
        return ["record", *LIST_VIEWS]
    if node.type is None:
        return [*for_lists, "record", *SCALAR_VIEWS]
    return [*SCALAR_VIEWS, *(["diff"] if node.type == "string" else [])]


def _scalar(reader: Reader, path: str, wish: Json) -> Json:
    views = [SCALAR_VIEWS[wish["as"]]] if wish.get("as") else SCALAR_VIEWS.values()
    allowed = {option: kind for view in views for option, kind in view.items()}
    wish = reader.options(path, wish, _EVERY_VIEW | allowed)
    reader.labels(f"{path}.labels", wish.get("labels", {}))
    for value, tone in wish.get("tones", {}).items():
        reader.is_among(f"{path}.tones.{clip(value)}", tone, TONES)
    currency = wish.get("currency", "USD")
    if not (len(currency) == 3 and currency.isascii() and currency.isalpha()):
        reader.fault(f"{path}.currency", "must be a code of three letters, such as EUR")
    if wish.get("max", 1) <= 0:
        reader.fault(f"{path}.max", "must be more than 0")
    return wish


def _rows(reader: Reader, path: str, node: Node, wish: Json) -> Json:
    name = wish.get("as")
    views = [LIST_VIEWS[name]] if name else list(LIST_VIEWS.values())
    roles = {role: list if role == "y" else str for view in views for role in view.roles}
    settings = {option: kind for view in views for option, kind in view.settings.items()}
    wish |= {key: [wish[key]] for key in ("y", "me") if isinstance(wish.get(key), str)}
    wish = reader.options(path, wish, _EVERY_VIEW | roles | settings | _FIELDS | _RESHAPING)
    if "columns" in wish:
        _check_columns(reader, f"{path}.columns", wish["columns"])
    shape = {key: wish[key] for key in ("as", "column", "x", "y", *_RESHAPING) if key in wish}
    row = Table(node, reader.card, shape).row
    wish = _with_fields(reader, path, row, wish, roles)
    if name and row.fields and not reader.faults:
        known = LIST_VIEWS[name].rule(Table(node, reader.card, wish)).options | wish
        for role in [role for role in LIST_VIEWS[name].needs if not known.get(role)]:
            message = f"is needed for a {name}. Name one of the fields: {listing(row.fields)}"
            reader.fault(f"{path}.{role}", message)
    return wish


def _check_columns(reader: Reader, path: str, columns: Any) -> None:
    def is_column(one: Any) -> bool:
        return not isinstance(one, dict) or ("value" in one and isinstance(one.get("label"), str))

    if isinstance(columns, str):
        reader.has_field(path, reader.card.root, columns)
    elif not isinstance(columns, list) or not all(map(is_column, columns)):
        reader.fault(path, "must name a prop, or list values or objects with `value` and `label`")


def _with_fields(
    reader: Reader, path: str, holder: Node, wish: Json, roles: Collection[str]
) -> Json:
    """Checks each option that names a field, and reads the wishes for the fields themselves."""
    for option in [option for option in (*roles, "show") if option in wish]:
        for name in wish[option] if isinstance(wish[option], list) else [wish[option]]:
            reader.has_field(f"{path}.{option}", holder, name)
    fields = {}
    for key, given in wish.get("fields", {}).items():
        place = f"{path}.fields.{clip(key)}"
        if given is not None and reader.has_field(place, holder, key):
            field = holder.fields.get(key) or Node(key, holder.schema.other_fields, parent=holder)
            fields[key] = _value(reader, place, field, given)
    return wish | ({"fields": fields} if "fields" in wish else {})

"""Reads the wishes for props and for channels."""

from collections.abc import Collection
from typing import Any

from ...contracts.wording import clip, listing
from ...documents import Json
from ..nodes import Node
from ..props.boards import column_from
from ..props.lists import LIST_VIEWS
from ..props.scalars import scalar_view
from ..props.tables import Table
from ..streams import LANDINGS, stream_node
from .reader import Reader
from .spellings import listed_fields, showing_only, with_nested_paths, with_title_as_label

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
    wish = with_title_as_label(reader.entry(path, wish, kinds))
    wish = reader.options(path, wish, _EVERY_VIEW | _LANDING)
    reader.labels(f"{path}.paths", wish.get("paths", {}))
    if wish.get("into"):
        reader.has_field(f"{path}.into", reader.card.root, wish["into"])
    return wish | ({"as": "document"} if "into" not in wish and wish.get("as") == "text" else {})


def _value(reader: Reader, path: str, node: Node, given: Any) -> Json:
    wish = reader.entry(path, given, [*_views_for(node), "hidden"])
    if wish.get("as") == "figures" and node.type == "number":  # A number is a figure already.
        wish["as"] = "money" if "currency" in wish or _is_money(node) else "number"
    name = wish.get("as")
    if name == "hidden":
        return {"as": name}
    has_parts = wish.keys() & {"fields", "show"}
    if name in SCALAR_VIEWS or (not name and node.is_scalar and not has_parts):
        is_lookup = name == "lookup" or "in" in wish
        return _scalar(reader, path, wish if is_lookup else with_title_as_label(wish))
    if name in ("tags", "bullets") or (not name and "item" in wish):
        wish = reader.options(path, with_title_as_label(wish), _EVERY_VIEW | {"item": object})
        if "item" in wish:
            wish["item"] = _value(reader, f"{path}.item", node.item, wish["item"])
        return wish
    if name == "record" or (node.type == "object" and name in (None, "figures")):
        return _record(reader, path, node, wish)
    return _rows(reader, path, node, wish)


def _is_money(node: Node) -> bool:
    return bool(scalar_view(node)["as"] == "money")


def _record(reader: Reader, path: str, node: Node, wish: Json) -> Json:
    wish = _with_listed_fields(reader, path, node, with_title_as_label(wish, node))
    if wish.get("as") == "figures" and "value" in wish:
        # The roles of a list's figures say which fields of one object to show.
        listed: Json = {}
        for role in [role for role in ("title", "value", "change", "trend") if role in wish]:
            names = wish[role] if role == "title" else wish.pop(role)
            names = names if isinstance(names, list) else [names]
            listed |= listed_fields(reader, f"{path}.{role}", node, names)
        wish = showing_only(wish, listed, node)
    roles = {"title": str, "image": str}
    wish = reader.options(path, wish, _EVERY_VIEW | _FIELDS | roles)
    return _with_fields(reader, path, node, wish, roles)


def _with_listed_fields(reader: Reader, path: str, holder: Node, wish: Json) -> Json:
    """People think of a table's fields as its columns, and list those that they want to see."""
    for option in (
        ("fields", "show") if wish.get("as") == "board" else ("fields", "columns", "show")
    ):
        if isinstance(wish.get(option), list):
            listed = listed_fields(reader, f"{path}.{option}", holder, wish[option])
            rest = {key: value for key, value in wish.items() if key != option}
            return showing_only(rest, listed, holder)
        if option == "columns" and isinstance(wish.get(option), dict):
            wish = {"fields" if key == option else key: value for key, value in wish.items()}
    return wish


def _views_for(node: Node) -> list[str]:
    for_lists = [*LIST_VIEWS, "tags", "bullets"]
    if node.type == "array":
        return [*for_lists, "secret"]
    if node.type == "object":
        return ["record", *LIST_VIEWS, "secret"]
    if node.type is None:
        return [*for_lists, "record", *SCALAR_VIEWS]
    return [*SCALAR_VIEWS, *{"string": ["diff"], "number": ["figures"]}.get(node.type, [])]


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
    kinds = {"as": str, "column": str, "x": str, "y": list} | _RESHAPING
    shape = {key: wish[key] for key, kind in kinds.items() if isinstance(wish.get(key), kind)}
    table = Table(node, reader.card, shape)
    row = table.row
    wish = _with_listed_fields(reader, path, row, with_title_as_label(wish, row))
    if "series" in roles and isinstance(wish.get("series"), list):
        wish = _with_listed_series(reader, f"{path}.series", row, wish)
    wish = reader.options(path, wish, _EVERY_VIEW | roles | settings | _FIELDS | _RESHAPING)
    if "columns" in wish:
        _check_columns(reader, f"{path}.columns", wish["columns"])
    wish = _with_fields(reader, path, row, wish, roles)
    are_all_open = name == "checklist" and table.has_bare_values
    if name and row.fields and not reader.faults and not are_all_open:
        known = LIST_VIEWS[name].rule(Table(node, reader.card, wish)).options | wish
        for role in [role for role in LIST_VIEWS[name].needs if not known.get(role)]:
            message = f"is needed for a {name}. Name one of the fields: {listing(row.fields)}"
            reader.fault(f"{path}.{role}", message)
    return wish


def _with_listed_series(reader: Reader, path: str, row: Node, wish: Json) -> Json:
    """Chart libraries call the plotted numbers `series`. Here that is the field that names them."""
    listed = listed_fields(reader, path, row, wish.pop("series"))
    fields = [row.at(name) for name in listed]
    if len(fields) == 1 and fields[0] and fields[0].type == "string":
        return wish | {"series": next(iter(listed))}
    labels = {name: {"label": view["label"]} for name, view in listed.items() if "label" in view}
    return ({"y": list(listed)} if listed else {}) | ({"fields": labels} if labels else {}) | wish


def _check_columns(reader: Reader, path: str, columns: Any) -> None:
    def is_column(one: Any) -> bool:
        return one is None or isinstance(column_from(one)["value"], str | int | float)

    if isinstance(columns, str):
        places = reader.card.root.walk()
        reader.is_among(path, columns, [at for at, node in places if node.type in ("array", None)])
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
    for key, given in with_nested_paths(wish.get("fields", {}), holder.fields).items():
        place = f"{path}.fields.{clip(key)}"
        if given is not None and reader.has_field(place, holder, key):
            field = holder.fields.get(key) or Node(key, holder.schema.other_fields, parent=holder)
            fields[key] = _value(reader, place, field, given)
    return wish | ({"fields": fields} if "fields" in wish else {})

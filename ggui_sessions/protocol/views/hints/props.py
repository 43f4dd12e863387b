"""Validates and normalises the `props` and `streams` parts of an agent's `view` argument."""

from collections.abc import Collection
from typing import Any

from ...contracts.wording import clip, comma_list
from ...documents import Json
from ..nodes import Node
from ..props.boards import column_from
from ..props.currencies import SOME_DOLLAR, is_currency
from ..props.fallbacks import missing_role
from ..props.lists import LIST_VIEWS
from ..props.reshaping import RESHAPING
from ..props.scalars import scalar_view
from ..props.tables import Table
from ..props.targets import targets_among
from ..streams import STREAM_EFFECTS, stream_node
from .reader import HintReader
from .spellings import (
    listed_fields,
    showing_only,
    with_chart_on_series,
    with_compare_as_record,
    with_heatmap_as_grid,
    with_label_as_title,
    with_nested_paths,
    with_plain_roles,
    with_spans_as_gantt,
    with_title_as_label,
    with_within_as_group,
)

TONES = ("info", "success", "warning", "error")
_DIGITS = range(11)
_BADGE = {"options": list, "labels": dict, "tones": dict}
_WARNINGS = {"warn": ("any", "positive", "negative"), "warnAbove": str, "warnBelow": str}
# The options of each view of a single value, with their types or their choices.
SCALAR_VIEWS: dict[str, Json] = {
    **{name: {"warn": ("any",), "tones": dict} for name in ("text", "prose")},
    **{name: {} for name in ("document", "title", "subtitle", "secret")},
    **{name: {} for name in ("time", "duration", "link", "image", "file", "color")},
    "date": {"countdown": bool, "brief": bool},
    "code": {"language": str},
    "number": {"unit": str, "unitFrom": str, "decimals": _DIGITS, "signed": bool, "of": str}
    | {"scaled": bool, "gauge": bool, "percent": bool, "minDecimals": _DIGITS, "ofLabel": str}
    | _WARNINGS,
    "money": {"currency": str, "currencyFrom": str, "decimals": _DIGITS, "cents": bool, "of": str}
    | {"ofLabel": str, **_WARNINGS},
    "progress": {"max": float},
    "rating": {"max": range(1, 11)},
    "badge": _BADGE,
    "status": _BADGE,
    "alert": {"tone": TONES},
    "lookup": {"in": str, "id": str, "title": str},
}
_EVERY_VIEW = {"as": str, "label": str}
_FIELDS = {"fields": dict, "show": list}
_STREAM_OPTIONS = dict.fromkeys(("into", "text", "key", "id", "row", "verb"), str) | {"paths": dict}


def read_prop(reader: HintReader, path: str, name: str, given: Any) -> Json:
    return _value(reader, path, reader.card.root.fields[name], given)


def read_stream(reader: HintReader, path: str, name: str, given: Any) -> Json:
    hint = given if isinstance(given, dict) else {"as": given}
    if "into" not in hint and hint.get("as") not in ("log", "document", "text"):
        node = stream_node(name, reader.contract.streams[name], reader.card.root)
        if isinstance(key := hint.get("key"), str) and node.holds_rows:
            reader.has_field(f"{path}.key", node.item, key)
            rest = {option: value for option, value in hint.items() if option != "key"}
            return _value(reader, path, node, rest) | {"key": key}
        return _value(reader, path, node, given)
    kinds = STREAM_EFFECTS if "into" in hint else ("log", "document", "text")
    hint = with_title_as_label(reader.entry(path, hint, kinds))
    hint = reader.options(path, hint, _EVERY_VIEW | _STREAM_OPTIONS)
    reader.labels(f"{path}.paths", hint.get("paths", {}))
    if hint.get("into"):
        reader.has_field(f"{path}.into", reader.card.root, hint["into"])
    return hint | ({"as": "document"} if "into" not in hint and hint.get("as") == "text" else {})


def _value(reader: HintReader, path: str, node: Node, given: Any) -> Json:
    # An object such as a mail is a document to whoever wrote it, and a record shows its long text.
    if node.type == "object" and given in ("document", {"as": "document"}):
        given = "record"
    if node.type == "object":
        given = with_chart_on_series(with_compare_as_record(given), node)
    given = with_spans_as_gantt(given)
    hint = reader.entry(path, with_heatmap_as_grid(given), [*_views_for(node), "hidden"])
    # A number is a figure already, and one that has a target already shows its progress.
    if node.type == "number" and (hint.get("as") == "figures" or _progresses_to_target(node, hint)):
        hint["as"] = "money" if "currency" in hint or _is_money(node) else "number"
    name = hint.get("as")
    if name == "hidden":
        return {"as": name}
    has_parts = hint.keys() & {"fields", "show"}
    if name in SCALAR_VIEWS or (not name and node.is_scalar and not has_parts):
        if isinstance(hint.get("of"), str) and node.parent:
            reader.has_field(f"{path}.of", node.parent, hint["of"])
        for option in ("warnAbove", "warnBelow"):
            if isinstance(bound := hint.get(option), str) and not reader.card.root.at(bound):
                reader.has_field(f"{path}.{option}", node.parent or node, bound)
        is_lookup = name == "lookup" or "in" in hint
        return _scalar(reader, path, hint if is_lookup else with_title_as_label(hint))
    if name in ("tags", "bullets") or (not name and "item" in hint):
        allowed = _EVERY_VIEW | _WARNINGS | {"item": object, "line": bool}
        hint = reader.options(path, with_title_as_label(hint), allowed)
        if "item" in hint:
            hint["item"] = _value(reader, f"{path}.item", node.item, hint["item"])
        return hint
    if name == "record" or (node.type == "object" and name in (None, "figures")):
        return _record(reader, path, node, hint)
    return _rows(reader, path, node, hint)


def _progresses_to_target(node: Node, hint: Json) -> bool:
    if hint.get("as") != "progress" or "max" in hint or not node.parent:
        return False
    numbers = [one for one in node.parent.fields.values() if one.type == "number"]
    return "of" in hint or node in targets_among(numbers)


def _is_money(node: Node) -> bool:
    return bool(scalar_view(node)["as"] == "money")


def _record(reader: HintReader, path: str, node: Node, hint: Json) -> Json:
    hint = _with_listed_fields(reader, path, node, with_title_as_label(hint, node))
    if hint.get("as") == "figures" and "value" in hint:
        # The roles of a list's figures say which fields of one object to show.
        listed: Json = {}
        for role in [role for role in ("title", "value", "change", "trend") if role in hint]:
            names = hint[role] if role == "title" else hint.pop(role)
            names = names if isinstance(names, list) else [names]
            listed |= listed_fields(reader, f"{path}.{role}", node, names)
        hint = showing_only(hint, listed, node)
    roles = {"title": str, "image": str}
    roles |= {"lat": str, "lng": str}  # For the marker that it lends to the map `into`.
    settings = {"into": str, "compared": bool}
    hint = reader.options(path, hint, _EVERY_VIEW | _FIELDS | roles | settings)
    if "into" in hint:
        reader.has_field(f"{path}.into", reader.card.root, hint["into"])
    return _with_fields(reader, path, node, hint, roles)


def _with_listed_fields(reader: HintReader, path: str, holder: Node, hint: Json) -> Json:
    """People think of a table's fields as its columns, and list those that they want to see."""
    for option in (
        ("fields", "show") if hint.get("as") == "board" else ("fields", "columns", "show")
    ):
        if isinstance(hint.get(option), list):
            listed = listed_fields(reader, f"{path}.{option}", holder, hint[option])
            rest = {key: value for key, value in hint.items() if key != option}
            return showing_only(rest, listed, holder)
        if option == "columns" and isinstance(hint.get(option), dict):
            hint = {"fields" if key == option else key: value for key, value in hint.items()}
    return hint


def _views_for(node: Node) -> list[str]:
    for_lists = [*LIST_VIEWS, "tags", "bullets"]
    if node.type == "array":
        return [*for_lists, "secret"]
    if node.type == "object":
        return ["record", *LIST_VIEWS, "secret"]
    if node.type is None:
        return [*for_lists, "record", *SCALAR_VIEWS]
    return [*SCALAR_VIEWS, *{"string": ["diff"], "number": ["figures"]}.get(node.type, [])]


def _scalar(reader: HintReader, path: str, hint: Json) -> Json:
    views = [SCALAR_VIEWS[hint["as"]]] if hint.get("as") else SCALAR_VIEWS.values()
    allowed = {option: kind for view in views for option, kind in view.items()}
    hint = reader.options(path, hint, _EVERY_VIEW | allowed)
    reader.labels(f"{path}.labels", hint.get("labels", {}))
    for value, tone in hint.get("tones", {}).items():
        reader.is_among(f"{path}.tones.{clip(value)}", tone, (*TONES, "neutral"))
    if "currency" in hint and hint["currency"] != SOME_DOLLAR and not is_currency(hint["currency"]):
        reader.fault(f"{path}.currency", "must be a code of three letters, such as EUR")
    if hint.get("max", 1) <= 0:
        reader.fault(f"{path}.max", "must be more than 0")
    return hint


def _rows(reader: HintReader, path: str, node: Node, hint: Json) -> Json:
    name = hint.get("as")
    views = [LIST_VIEWS[name]] if name else list(LIST_VIEWS.values())
    roles = {role: list if role == "y" else str for view in views for role in view.roles}
    settings = {option: kind for view in views for option, kind in view.settings.items()}
    hint = with_within_as_group(with_plain_roles(hint, roles), node, roles)
    hint |= {key: [hint[key]] for key in ("y", "me") if isinstance(hint.get(key), str)}
    kinds = {"as": str, "column": str, "x": str, "y": list, "title": str} | RESHAPING
    layout = {key: hint[key] for key, kind in kinds.items() if isinstance(hint.get(key), kind)}
    # The fields that it names tell whether it is about a list's groups, or the rows in them.
    listed = [hint.get(key) for key in ("fields", "show", "columns")]
    layout["show"] = [key for one in listed if isinstance(one, dict | list) for key in one]
    table = Table(node, reader.card, layout)
    row = table.row
    hint = with_title_as_label(with_label_as_title(hint, row), row)
    hint = _with_listed_fields(reader, path, row, hint)
    if "series" in roles and isinstance(hint.get("series"), list):
        hint = _with_listed_series(reader, f"{path}.series", row, hint)
    hint = reader.options(path, hint, _EVERY_VIEW | roles | settings | _FIELDS | RESHAPING)
    if (heading := row.at(hint.get("group", ""))) and (heading.is_secret or not heading.is_scalar):
        reader.fault(f"{path}.group", "must name a field that holds one value, and no secret")
    for key in hint.get("branches", ()):
        reader.has_field(f"{path}.branches", row, str(key))
    if "within" in hint and node.holds_rows and node.item.samples:
        _check_within(reader, f"{path}.within", node.item, hint["within"])
    if "children" in hint:
        _check_children(reader, f"{path}.children", node, hint["children"])
        # Its rows name their parent by themselves, though none may have one yet.
        hint.pop("parent", None)
    for option in hint.keys() & {"against", "across"}:
        reader.has_field(f"{path}.{option}", reader.card.root, hint[option])
    reader.labels(f"{path}.limits", hint.get("limits", {}))
    for key in hint.get("limits", ()):
        reader.has_field(f"{path}.limits", reader.card.root, key)
    if hint.get("progressMax", 1) <= 0:
        reader.fault(f"{path}.progressMax", "must be more than 0")
    if "columns" in hint:
        _check_columns(reader, f"{path}.columns", hint["columns"])
    hint = _with_fields(reader, path, row, hint, roles)
    if name and not reader.faults and (role := missing_role(name, Table(node, reader.card, hint))):
        message = f"is needed for a {name}. Name one of the fields: {comma_list(row.fields)}"
        reader.fault(f"{path}.{role}", message)
    return hint


def _with_listed_series(reader: HintReader, path: str, row: Node, hint: Json) -> Json:
    """Chart libraries call the plotted numbers `series`. Here that is the field that names them."""
    listed = listed_fields(reader, path, row, hint.pop("series"))
    fields = [row.at(name) for name in listed]
    if len(fields) == 1 and fields[0] and fields[0].type == "string":
        return hint | {"series": next(iter(listed))}
    labels = {name: {"label": view["label"]} for name, view in listed.items() if "label" in view}
    return ({"y": list(listed)} if listed else {}) | ({"fields": labels} if labels else {}) | hint


def _check_within(reader: HintReader, path: str, row: Node, key: str) -> None:
    inner = row.fields.get(key)
    if reader.has_field(path, row, key) and inner and inner.type == "object":
        reader.fault(path, "must name a field that holds a list")


def _check_children(reader: HintReader, path: str, node: Node, key: str) -> None:
    held = node.single.fields.get(key)
    if node.schema.holds_secret:
        reader.fault(path, "cannot be used on rows that hold a secret")
    elif held and held.type not in ("array", None):
        reader.fault(path, "must name a field that holds a list")


def _check_columns(reader: HintReader, path: str, columns: Any) -> None:
    def is_column(one: Any) -> bool:
        return one is None or isinstance(column_from(one)["value"], str | int | float)

    if isinstance(columns, str):
        places = reader.card.root.walk()
        reader.is_among(path, columns, [at for at, node in places if node.type in ("array", None)])
    elif not isinstance(columns, list) or not all(map(is_column, columns)):
        reader.fault(path, "must name a prop, or list values or objects with `value` and `label`")


def _with_fields(
    reader: HintReader, path: str, holder: Node, hint: Json, roles: Collection[str]
) -> Json:
    """Checks each option that names a field, and reads the hints for the fields themselves."""
    for option in [option for option in (*roles, "show") if option in hint]:
        note = " `title` names a field, and `label` gives a heading." if option == "title" else ""
        for name in hint[option] if isinstance(hint[option], list) else [hint[option]]:
            reader.has_field(f"{path}.{option}", holder, name, note)
    fields = {}
    for key, given in with_nested_paths(hint.get("fields", {}), holder.fields).items():
        place = f"{path}.fields.{clip(key)}"
        if given is not None and reader.has_field(place, holder, key):
            field = holder.fields.get(key) or Node(key, holder.schema.other_fields, parent=holder)
            fields[key] = _value(reader, place, field, given)
    return hint | ({"fields": fields} if "fields" in hint else {})

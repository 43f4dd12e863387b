"""Reads the wishes for actions and for context slots."""

from collections.abc import Collection
from typing import Any

from ...contracts.wording import clip, quote
from ...documents import Json
from ..actions.fields import choices_in
from ..actions.forms import CONTROLS, form_of
from ..actions.names import Verb
from ..actions.plan import leaves_of, top_key
from ..actions.planning import ACTION_VIEWS
from ..nodes import Node
from ..props.lists import point_in
from ..props.tables import Table
from ..schemas import Schema
from ..slots import SLOT_VIEWS
from .reader import Reader

MAX_WAYS = 16
_ACTION = {
    **dict.fromkeys(("as", "on", "label", "help", "text"), str),
    **{"tone": ("danger",), "keep": bool, "to": bool, "fields": dict, "steps": list, "also": list},
}
_FIELD = {
    **dict.fromkeys(("from", "initial", "choices", "id", "title", "label", "help"), str),
    **{"value": object, "other": bool, "as": CONTROLS},
}
_SLOT = {
    **dict.fromkeys(("as", "on", "field", "action", "choices", "id", "title", "label"), str),
    "values": dict,
}
_PICKED = ("start", "end", "date", "time", "endTime", "minutes", "lat", "lng")
_SOURCES = "row.FIELD, props.PATH, context.SLOT, pick.PART, now, uuid, index, ask"


def read_action(reader: Reader, path: str, name: str, given: Any) -> Json:
    wish = reader.options(path, reader.entry(path, given, ACTION_VIEWS), _ACTION)
    leaves = leaves_of(form_of(reader.contract.actions[name], name, {}), Verb(()))
    lists = _rows_of_lists(reader)
    if "on" in wish:
        reader.is_among(f"{path}.on", wish["on"], lists)
    if "text" in wish:
        reader.is_among(f"{path}.text", wish["text"], leaves)
    if "fields" in wish:
        rows = [row for key, row in lists.items() if wish.get("on", key) == key]
        wish["fields"] = {
            key: _field(reader, place, leaves[key], one, rows)
            for key, one in wish["fields"].items()
            if one is not None
            and reader.is_among(place := f"{path}.fields.{clip(key)}", key, leaves)
        }
    if "steps" in wish:
        names = dict.fromkeys(map(top_key, leaves.values()))
        wish["steps"] = _steps(reader, f"{path}.steps", wish["steps"], names)
    if "also" in wish:
        ways = enumerate(wish["also"][:MAX_WAYS])
        wish["also"] = [read_action(reader, f"{path}.also[{at}]", name, one) for at, one in ways]
    return wish


def read_slot(reader: Reader, path: str, name: str, given: Any) -> Json:
    slot = Node(name, Schema(reader.contract.slots[name]["schema"]))
    wish = _with_named_choices(reader, path, slot, reader.entry(path, given, SLOT_VIEWS))
    wish = reader.options(path, wish, _SLOT)
    for key, names in (("on", _rows_of_lists(reader)), ("action", reader.contract.actions)):
        if key in wish:
            reader.is_among(f"{path}.{key}", wish[key], names)
    if "choices" in wish:
        wish["choices"] = _source(reader, f"{path}.choices", wish["choices"], [])
    return wish


def _rows_of_lists(reader: Reader) -> dict[str, Node]:
    """What a row looks like, for each prop that may be drawn as rows."""
    places = [(path, node) for path, node in reader.card.root.walk() if not node.is_scalar]
    tables = {path: Table(node, reader.card, {}) for path, node in places}
    return {
        path: table.row
        for path, table in tables.items()
        if table.node.type == "array" or table.reshaping or point_in(table.row)[0]
    }


def _field(reader: Reader, path: str, field: Node, given: Any, rows: list[Node]) -> Json:
    is_short = not isinstance(given, dict)
    wish = {"from": given} if is_short else _with_named_choices(reader, path, field, given)
    wish = reader.options(path, wish, _FIELD)
    for key in [key for key in ("from", "initial", "choices") if key in wish]:
        wish[key] = _source(reader, path if is_short else f"{path}.{key}", wish[key], rows)
    origin, _, rest = wish.get("choices", "").partition(".")
    holders = {"props": [reader.card.root], "row": rows}.get(origin, [])
    if options := next(filter(None, (holder.at(rest) for holder in holders)), None):
        return choices_in(wish["choices"], options, field, reader.card) | wish
    return wish


def _with_named_choices(reader: Reader, path: str, field: Node, wish: Json) -> Json:
    """Choices that are written out must be those of the field's enum, or of a prop."""
    if not isinstance(listed := wish.get("choices"), list):
        return wish
    if listed == [value for value, _ in field.single.schema.options]:
        return wish | {"choices": None}
    holder = next((at for at, node in reader.card.root.walk() if node.samples == [listed]), None)
    if holder is None:
        advice = 'must name a prop that lists them, such as "props.sizes". For a fixed list, '
        reader.fault(f"{path}.choices", advice + 'give the field an "enum" in its schema')
    return wish | {"choices": holder and f"props.{holder}"}


def _source(reader: Reader, path: str, source: str, rows: list[Node]) -> str:
    """`order.id` is short for `props.order.id`."""
    origin, _, rest = source.partition(".")
    if origin in ("row", "before") and rest and rows:
        reader.has_field(path, next((row for row in rows if row.at(rest)), rows[0]), rest)
    elif origin == "props" and rest:
        reader.has_field(path, reader.card.root, rest)
    elif origin in ("pick", "context") and rest:
        reader.is_among(path, rest, _PICKED if origin == "pick" else reader.contract.slots)
    elif source not in ("now", "uuid", "index", "ask"):
        if reader.card.root.at(source):
            return f"props.{source}"
        reader.fault(path, f"{quote(source)} is not a source. Choose from: {_SOURCES}")
    return source


def _steps(reader: Reader, path: str, given: list[Any], names: Collection[str]) -> list[Json]:
    """A step is a list of fields, or `{title, fields}`. Fields that none lists go in the last."""
    steps: list[Json] = []
    for at, one in enumerate(given):
        step = one if isinstance(one, dict) else {"fields": one}
        step = reader.options(f"{path}[{at}]", step, {"title": str, "fields": list})
        listed = step.get("fields", [])
        fields = [key for key in listed if reader.is_among(f"{path}[{at}].fields", key, names)]
        steps.append({"title": step.get("title", f"Step {at + 1}"), "fields": fields})
    if steps:
        placed = {key for step in steps for key in step["fields"]}
        steps[-1]["fields"] += [key for key in names if key not in placed]
    return steps

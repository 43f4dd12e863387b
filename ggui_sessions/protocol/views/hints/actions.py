"""Validates and normalises the `actions` and `context` parts of an agent's `view` argument."""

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
from .reader import HintReader

MAX_WAYS = 16
_ACTION = {
    **dict.fromkeys(("as", "on", "label", "help", "text"), str),
    **{
        "tone": ("danger", "quiet"),
        "keep": bool,
        "to": bool,
        "fields": dict,
        "steps": list,
        "also": list,
    },
    "unless": dict,
    "optional": bool,
}
_FIELD = {
    **dict.fromkeys(("from", "initial", "choices", "id", "title", "label", "help"), str),
    **{"value": object, "within": str, "children": str, "other": bool, "as": CONTROLS},
    "among": list,
}
_SLOT = {
    **dict.fromkeys(("as", "on", "field", "action", "choices", "id", "title", "label"), str),
    **dict.fromkeys(("values", "orders", "shows"), dict),
    **dict.fromkeys(("only", "without"), list),
    "when": bool,
    "limit": ("min", "max"),
}
_ORDER = {"key": str, "direction": ("asc", "desc")}
_PICKED = ("start", "end", "date", "time", "endTime", "minutes", "category", "lat", "lng", "x", "y")
_SOURCES = "row.FIELD, props.PATH, context.SLOT, pick.PART, now, uuid, index, ask"


def read_action(reader: HintReader, path: str, name: str, given: Any) -> Json:
    hint = reader.options(path, reader.entry(path, given, ACTION_VIEWS), _ACTION)
    leaves = leaves_of(form_of(reader.contract.actions[name], name, {}), Verb(()))
    lists = _rows_of_lists(reader)
    if "on" in hint:
        reader.is_among(f"{path}.on", hint["on"], lists)
    if "text" in hint:
        reader.is_among(f"{path}.text", hint["text"], leaves)
    rows = [row for key in lists if hint.get("on", key) == key for row in lists[key]]
    for key in hint.get("unless", ()) if rows else ():
        holder = next((row for row in rows if row.at(key)), rows[0])
        reader.has_field(f"{path}.unless.{clip(key)}", holder, key)
    if "unless" in hint:
        hint["unless"] = {
            key: values if isinstance(values, list) else [values]
            for key, values in hint["unless"].items()
        }
    if "fields" in hint:
        hint["fields"] = {
            key: _field(reader, place, leaves[key], one, rows)
            for key, one in hint["fields"].items()
            if one is not None
            and reader.is_among(place := f"{path}.fields.{clip(key)}", key, leaves)
        }
    if "steps" in hint:
        names = dict.fromkeys(map(top_key, leaves.values()))
        hint["steps"] = _steps(reader, f"{path}.steps", hint["steps"], names)
    # A view that is sent back may list a pick on a diff's line, which is always guessed afresh.
    also = [
        one for one in hint.pop("also", ()) if not isinstance(one, dict) or one.get("as") != "line"
    ]
    if also:
        ways = enumerate(also[:MAX_WAYS])
        hint["also"] = [read_action(reader, f"{path}.also[{at}]", name, one) for at, one in ways]
    return hint


def read_slot(reader: HintReader, path: str, name: str, given: Any) -> Json:
    slot = Node(name, Schema(reader.contract.slots[name]["schema"]))
    hint = _with_named_choices(reader, path, slot, reader.entry(path, given, SLOT_VIEWS))
    hint = reader.options(path, hint, _SLOT)
    for key, names in (("on", _rows_of_lists(reader)), ("action", reader.contract.actions)):
        if key in hint:
            reader.is_among(f"{path}.{key}", hint[key], names)
    if "choices" in hint:
        hint["choices"] = _source(reader, f"{path}.choices", hint["choices"], [])
    for choice, shown in hint.get("shows", {}).items():
        hint["shows"] = hint["shows"] | {choice: shown if isinstance(shown, list) else [shown]}
        for prop in hint["shows"][choice]:
            reader.is_among(f"{path}.shows.{clip(choice)}", str(prop), reader.card.root.fields)
    if "orders" in hint:
        hint["orders"] = {
            choice: _order(reader, f"{path}.orders.{clip(choice)}", one)
            for choice, one in hint["orders"].items()
        }
    return hint


def _order(reader: HintReader, path: str, given: Any) -> Json:
    """`"price"` is short for `{"key": "price"}`."""
    order = given if isinstance(given, dict) else {"key": given}
    if order.get("key") is None:
        reader.fault(f"{path}.key", "is needed. Name the field to order the rows by.")
    return reader.options(path, order, _ORDER)


def _rows_of_lists(reader: HintReader) -> dict[str, list[Node]]:
    """What a row may look like, for each prop that may be drawn as rows.

    The prop's own hint decides whether a list of groups is read as its outer or its inner rows.
    """
    card, found = reader.card, {}
    for path, node in card.root.walk():
        table = None if node.is_scalar else Table(node, card, {})
        if table and (node.type == "array" or table.reshaping or point_in(table.row)[0]):
            inner = [key for key, one in node.item.fields.items() if one.holds_rows][:1]
            others = [Table(node, card, {"within": key}).row for key in inner]
            found[path] = [table.row, *others, *([node.item] if inner else [])]
    return found


def _field(reader: HintReader, path: str, field: Node, given: Any, rows: list[Node]) -> Json:
    is_short = not isinstance(given, dict)
    hint = {"from": given} if is_short else _with_named_choices(reader, path, field, given)
    hint = reader.options(path, hint, _FIELD)
    if "among" in hint:
        holder = hint.get("choices", "row")
        for key in hint["among"]:
            _source(reader, f"{path}.among", f"{holder}.{key}", rows)
        hint |= {"choices": holder, "among": list(map(str, hint["among"]))}
    sources = ("from", "initial") if "among" in hint else ("from", "initial", "choices")
    for key in [key for key in sources if key in hint]:
        hint[key] = _source(reader, path if is_short else f"{path}.{key}", hint[key], rows)
    origin, _, rest = hint.get("choices", "").partition(".")
    holders = {"props": [reader.card.root], "row": rows}.get(origin, [])
    if options := next(filter(None, (holder.at(rest) for holder in holders)), None):
        return choices_in(hint["choices"], options, field, reader.card) | hint
    return hint


def _with_named_choices(reader: HintReader, path: str, field: Node, hint: Json) -> Json:
    """Choices that are written out must be those of the field's enum, or of a prop."""
    if not isinstance(listed := hint.get("choices"), list):
        return hint
    if listed == [value for value, _ in field.single.schema.options]:
        return hint | {"choices": None}
    holder = next((at for at, node in reader.card.root.walk() if node.samples == [listed]), None)
    if holder is None:
        advice = 'must name a prop that lists them, such as "props.sizes". For a fixed list, '
        reader.fault(f"{path}.choices", advice + 'give the field an "enum" in its schema')
    return hint | {"choices": holder and f"props.{holder}"}


def _source(reader: HintReader, path: str, source: str, rows: list[Node]) -> str:
    """`order.id` is short for `props.order.id`."""
    origin, dot, rest = source.partition(".")  # `rest` is empty for a field whose name is.
    if origin in ("row", "before") and dot and rows:
        reader.has_field(path, next((row for row in rows if row.at(rest)), rows[0]), rest)
    elif origin == "props" and dot:
        reader.has_field(path, reader.card.root, rest)
    elif origin in ("pick", "context") and rest:
        reader.is_among(path, rest, _PICKED if origin == "pick" else reader.contract.slots)
    elif source not in ("now", "uuid", "index", "ask"):
        if reader.card.root.at(source):
            return f"props.{source}"
        reader.fault(path, f"{quote(source)} is not a source. Choose from: {_SOURCES}")
    return source


def _steps(reader: HintReader, path: str, given: list[Any], names: Collection[str]) -> list[Json]:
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

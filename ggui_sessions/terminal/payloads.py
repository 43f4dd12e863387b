"""Works out an action's form and its payload from the action's view.

The view gives each field of the payload a source: the person, a selected row, a prop, a context
slot or a constant. The form asks only for what the card cannot fill in by itself.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, reduce
from typing import Any
from uuid import uuid4

from ggui_sessions.client.adapter import StreamItem
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.views import rows_of, value_at
from ggui_sessions.protocol.views.words import key_of, value_label

from .display import DisplayValue, parse_datetime
from .field_specs import SUGGESTIONS_KEY, FieldSpec
from .fields import ABSENT
from .lists import columns_of
from .stream_merging import with_value

Streams = Mapping[str, Sequence[StreamItem]]

LONGEST_NAME = 70
# These are the roles of the row fields that dragging or ticking changes in a browser.
DRAGGED_ROLES = ("column", "done", "start", "end", "day", "lat", "lng")


def action_variants(view: Json) -> dict[tuple[str, int], Json]:
    """Return each action's visible views (one for each verb it carries), by name and position."""
    return {
        (name, at): variant
        for name, first in view.get("actions", {}).items()
        for at, variant in enumerate([first, *first.get("also", ())])
        # A line is picked with a pointer. Such an action always has another view too.
        if variant["as"] not in ("hidden", "line")
    }


def keyed_rows(listing: DisplayValue) -> dict[str, DisplayValue]:
    """Key each row so that a repaint keeps the key: by its id if unique, else by its content."""
    rows, seen = listing.rows(), Counter[str]()
    ids = [dump_json(row.role("id").value) for row in rows]
    counts, keyed = Counter(ids), {}
    for row_id, row in zip(ids, rows, strict=True):
        key = row_id if counts[row_id] == 1 and row_id != "null" else dump_json(row.value)
        seen[key] += 1
        keyed[f"{key} {seen[key]}"] = row
    return keyed


def names_of(rows: list[DisplayValue]) -> list[str]:
    """Name each row for a picker. Equal titles get the other fields, and then a position, added."""
    names = [(row.role("title").text or row.summary()).plain[:LONGEST_NAME] for row in rows]
    counts = Counter(names)
    names = [
        row.summary().plain[: 2 * LONGEST_NAME] if counts[name] > 1 else name
        for name, row in zip(names, rows, strict=True)
    ]
    counts = Counter(names)
    return [
        f"{name} ({at})" if counts[name] > 1 or not name else name
        for at, name in enumerate(names, 1)
    ]


def _applies_to(action: Json, row: DisplayValue) -> bool:
    def spelt(value: Any) -> str:
        return "" if value is None else key_of(value).lower().replace("_", " ")

    states = action.get("unless", {}).items()
    return not any(spelt(row.at(key).value) in map(spelt, values) for key, values in states)


@dataclass(frozen=True)
class PayloadBuilder:
    view: Json
    entry: Json
    card: DisplayValue
    context: Json = field(default_factory=dict)
    chosen: tuple[str, ...] = ()  # These are the keys of the selected rows.
    streams: Streams = field(default_factory=dict)

    @cached_property
    def listing(self) -> DisplayValue | None:
        is_about_rows = self.view["as"] in ("row", "selection", "change") and "on" in self.view
        return self.card.at(self.view["on"]) if is_about_rows else None

    @cached_property
    def rows(self) -> dict[str, DisplayValue]:
        """The rows to pick from. An action that only ticks, or unticks, skips rows already so."""
        rows = keyed_rows(self.listing) if self.listing else {}
        to = self.view.get("to")
        rows = {key: row for key, row in rows.items() if _applies_to(self.view, row)}
        return {key: row for key, row in rows.items() if bool(row.role("done").value) != to}

    @property
    def picked(self) -> list[DisplayValue]:
        return [self.rows[key] for key in self.chosen if key in self.rows]

    def row_picker_spec(self) -> FieldSpec | None:
        if not self.listing:
            return None
        one = {"enum": list(self.rows), "enumNames": names_of(list(self.rows.values()))}
        schema: Json = {"type": "array", "items": one} if self.view["as"] == "selection" else one
        title = self.listing.label or "Row"
        if any(self._field_at(path).schema.get("x-control") == "order" for path in self._fields):
            schema |= {"x-control": "order", "description": "They are sent in the order ticked."}
        return FieldSpec.of({"schema": schema | {"title": title}}) if self.rows else None

    def form_spec(self) -> FieldSpec | None:
        """Return the form's schema, without the fields that the card fills in, and with choices."""
        if (whole := self._whole) is None:
            return None
        replaced: Json = {}
        for path, view in self._fields.items():
            part, role = self._field_at(path), self._dragged_role(view)
            if self._is_filled_by_card(view):
                replaced[path] = False
            elif role == "column" and self.listing:
                options = [(one["value"], one["label"]) for one in columns_of(self.listing)]
                replaced[path] = with_options(part, options)
            elif "choices" in view:
                replaced[path] = with_choices(part, view, self.read(view["choices"]))
        if self.view["as"] == "composer":  # A single-line input lets Enter send it.
            path = self.view.get("text", "")
            box = replaced.get(path, self._field_at(path).node)
            replaced[path] = {"allOf": [box], "x-control": "line"}
            replaced[path] |= {"title": self._field_at(path).label}
        if "" not in replaced:
            return replace(whole, replaced=replaced)
        return None if replaced[""] is False else replace(whole, node=replaced[""])

    def initial(self) -> Any:
        """Return the form's initial values. A "done" field starts as the opposite of its row's."""
        initial = ABSENT
        for path, view in self._fields.items():
            role = self._dragged_role(view)
            value = self.read(view["from"] if role else view.get("initial", ""))
            if role == "done" and self.picked:
                value = self.view.get("to", not value)
            if value is not None and not self._is_filled_by_card(view):
                initial = with_value(initial, path, coerce(self._field_at(path), value))
        return initial

    def payload(self, entered: Any) -> Any:
        """Add the card's values to the input. Raises `ValueError` if a required one is missing."""
        data = entered
        for path, view in self._fields.items():
            if not self._is_filled_by_card(view):
                continue
            part, source = self._field_at(path), view.get("from", "")
            if "value" in view:
                data = with_value(data, path, view["value"])
            elif (value := self._value_from(source, part, entered)) is not None:
                data = with_value(data, path, coerce(part, value))
            elif part.key in self._field_at(path.rpartition(".")[0]).schema["required"] or not path:
                raise ValueError(f"The card has no value for {part.label}.")
        return data

    def keys_in(self, slots: Json) -> list[str]:
        """Return the keys of the rows that are selected in these context slots."""
        return [
            key
            for name, slot in slots.items()
            if slot["as"] == "selection"
            for key, row in self.rows.items()
            if value_at(row.value, slot.get("id", "id")) in (self.context.get(name) or ())
        ]

    def fields_in(self, slots: Json) -> Json:
        """Return the values that these context slots hold for the form's fields."""
        held = {slot.get("field"): self.context.get(name) for name, slot in slots.items()}
        return {path: value for path, value in held.items() if path and value not in (None, "")}

    def read(self, source: str) -> Any:
        origin, _, path = source.partition(".")
        if origin in ("row", "before"):
            values = [value_at(row.value, path) if path else row.value for row in self.picked]
            return values if self.view["as"] == "selection" else next(iter(values), None)
        if origin == "streams":
            items = self.streams.get(path, ())
            shown = items[-1:] if items and items[-1].mode == "replace" else items
            return [row for item in shown for row in rows_of({}, item.payload, {})]
        holder = {"props": self.card.value, "context": self.context}.get(origin)
        return value_at(holder, path) if path else holder

    @cached_property
    def _whole(self) -> FieldSpec | None:
        schema = self.view.get("form", self.entry.get("schema"))
        return None if schema is None else FieldSpec.of({"schema": schema})

    @property
    def _fields(self) -> dict[str, Json]:
        return dict(self.view.get("fields", {}))

    def _field_at(self, path: str) -> FieldSpec:
        whole = self._whole or FieldSpec.of({})
        keys = [path] if path in whole.schema["properties"] else filter(None, path.split("."))
        return reduce(FieldSpec.field, keys, whole)

    def _dragged_role(self, view: Json) -> str | None:
        """Return the role that a gesture would set in a browser. Here, the form asks for it."""
        roles = self.listing.view if self.listing and self.view["as"] == "change" else {}
        return next(
            (x for x in DRAGGED_ROLES if x in roles and view.get("from") == f"row.{roles[x]}"), None
        )

    def _is_filled_by_card(self, view: Json) -> bool:
        source = view.get("from", "ask")
        is_asked = source == "ask" or source.startswith("pick.") or self._dragged_role(view)
        return "value" in view or not is_asked

    def _value_from(self, source: str, part: FieldSpec, entered: Any) -> Any:
        if source == "uuid":
            return str(uuid4())
        if source == "now":
            return _now(part)
        if source != "index" or not self.listing:
            return self.read(source)
        rows = keyed_rows(self.listing)
        for path, view in self._fields.items():
            if self._dragged_role(view) == "column":  # A moved card goes last in its column.
                column = key_of(value_at(entered, path))
                others = (row for key, row in rows.items() if key not in self.chosen)
                return sum(key_of(row.role("column").value) == column for row in others)
        places = [at for at, key in enumerate(rows) if key in self.chosen]
        return places if self.view["as"] == "selection" else next(iter(places), None)


def with_choices(part: FieldSpec, view: Json, items: Any) -> Any:
    """Return the field's schema, with the items of a list as its options."""
    if "among" in view:
        items = [value_at(items, key) for key in view["among"]]
    if view.keys() & {"within", "children"} or isinstance(items, dict):
        items = rows_of(view, items, {})
    one = part.item if part.type == "array" else part
    options = []
    for at, item in enumerate(items if isinstance(items, list) else []):
        value = value_at(item, view.get("id")) if isinstance(item, dict) else item
        if view.get("id") == "index" and not (isinstance(item, dict) and "index" in item):
            value = at + (one.schema.get("minimum") == 1)
        words = item if view.get("id") == "index" else value_label(item)
        title = value_at(item, view.get("title")) if isinstance(item, dict) else words
        options.append((value, key_of(value if title is None else title)))
    return with_options(part, options, other=bool(view.get("other")))


def with_options(part: FieldSpec, options: list[tuple[Any, str]], *, other: bool = False) -> Any:
    """Restrict the field to these options. With `other`, they are only suggestions."""
    one = part.item if part.type == "array" else part
    typed = [(coerce(one, value), name) for value, name in options if value is not None]
    fitting = {dump_json(value): (value, name) for value, name in typed if one.accepts(value)}
    if not fitting:
        return part.node
    values, names = map(list, zip(*fitting.values(), strict=True))
    title = {"title": re.sub(r" (?:ID|Id|id)(s?)$", r"\1", part.label)}
    if other:
        return {"allOf": [part.node], SUGGESTIONS_KEY: list(map(list, fitting.values()))} | title
    choice = {"enum": values + [None] * one.schema["nullable"]}
    choice["enumNames"] = names + [""] * one.schema["nullable"]
    kept = {key: part.schema[key] for key in ("description", "default") if key in part.schema}
    return (choice if one is part else {"type": "array", "items": choice}) | kept | title


def coerce(part: FieldSpec, value: Any) -> Any:
    """Convert a value to the field's type and format, such as `7` to `"7"` for a text field."""
    if isinstance(value, list) and part.type == "array":
        return [coerce(part.item, item) for item in value]
    form = part.schema.get("format")
    if part.type == "string" and not part.accepts(value) and (moment := parse_datetime(value)):
        zoned = moment.astimezone().isoformat(timespec="seconds")
        forms = {"date": zoned[:10], "time": zoned[11:], "iso-time": zoned[11:19]}
        value = (forms | {"date-time": zoned, "iso-date-time": zoned[:19]}).get(form or "", value)
    if part.type == "string" and type(value) in (int, float):
        return dump_json(value)
    if part.type in ("integer", "number") and isinstance(value, str):
        if re.fullmatch(r"0|-?[1-9][0-9]{0,400}", value):
            return int(value)
        if re.fullmatch(r"-?[0-9]+\.[0-9]+", value) and repr(float(value)) == value:
            return float(value)
    return value


def _now(part: FieldSpec) -> Any:
    now = datetime.now(UTC)
    if part.type not in ("integer", "number"):
        return now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    is_small = isinstance(part.example, int | float) and part.example < 1e11
    in_seconds = is_small or re.search(r"(?i)\bseconds\b", part.schema.get("description", ""))
    return int(now.timestamp() * (1 if in_seconds else 1000))

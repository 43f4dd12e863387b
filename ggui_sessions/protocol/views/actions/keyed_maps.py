"""Fits an object whose keys are rows' ids, as in `decisions: {e1: "approve"}`, to those rows."""

from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.tables import CardData
from ..schemas import Schema
from ..words import mentions
from .forms import flattened
from .held_keys import Keys, held_keys
from .key_matches import Match, holding, is_written, keys_for, lists_among, mentioned_in
from .plan import ActionPlan
from .row_lists import MAX_ENTRIES


def with_open_maps(form: Json, card: CardData) -> Json:
    """In a form that was made from an example, a key that names a row stands for every row."""

    def opened(schema: Any) -> Any:
        parts = {key: opened(part) for key, part in schema.get("properties", {}).items()}
        if not parts:
            return schema
        is_alike = len({part.get("type") for part in parts.values()}) == 1
        lists = (one for one in held_keys(card) if one.is_of_many and one.kind != "mention")
        if not (is_alike and any(parts.keys() <= one.names.keys() for one in lists)):
            return schema | {"properties": parts}
        key, value = next(iter(parts.items()))
        names = {"examples": [key]}
        return {"type": "object", "additionalProperties": value, "propertyNames": names}

    groups = {key: opened(part) for key, part in form.get("properties", {}).items()}
    return form | {"properties": groups} if groups else form


def match_of_keys(plan: ActionPlan, field: Node) -> Match:
    """The keys that a map's own keys may be. It is likely if they can be no others."""
    names, held = Schema(field.schema.get("propertyNames"), field.schema.root), keys_for(plan)
    if names.options:
        return Match([])
    by = field.name.partition(" by ")[2] or field.name.partition(" per ")[2]
    keyed_by = field.description.lower().partition("keyed by")[2] or field.description
    is_inner = bool(field.parent and field.parent.schema.is_map)
    named = holding(held, names.get("examples")) or mentioned_in(by, held)[:1]
    if named := named or ([] if is_inner else mentioned_in(keyed_by, held)[:1]):
        return Match(named, True, len(named) == 1 and not plan.listing)
    lists = lists_among(held)
    if is_written(field) and not mentions("ids?|codes?|skus?|keyed", field.description):
        return Match([])
    # Free texts may be any settings, but a verdict or an amount for each key is about some rows.
    value = field.schema.other_fields
    is_answer = bool(value.options) or value.type in ("number", "boolean")
    is_named_elsewhere = plan.listing or plan.references or is_inner or by
    is_only = len(lists) == 1 and lists[0].table is not None and lists[0].kind == "id"
    is_rating = field.ends_on("ratings|scores")  # These may be of one thing's aspects.
    is_sure = is_only and is_answer and not (is_named_elsewhere or is_rating or field.description)
    return Match(lists, is_likely=is_sure)


def field_for_each_key(field: Node, keys: Keys, value: Json) -> Json | None:
    """None of the fields is required, so only the rows that the person answers are sent."""
    if len(keys.names) > MAX_ENTRIES or field.schema.get("default"):
        return None
    kept = {word: one for word, one in flattened(field.schema).items() if word != "propertyNames"}
    fields = {str(key): value | {"title": name} for key, name in keys.names.items()}
    return kept | {"properties": fields, "additionalProperties": False}

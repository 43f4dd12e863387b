"""Fits an object whose keys are rows' ids, as in `decisions: {e1: "approve"}`, to those rows."""

from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.tables import CardData
from ..schemas import Schema
from ..words import mentions
from .forms import flattened
from .held_keys import Keys, held_keys, singular_name
from .key_matches import Match, holding, keys_for, lists_among, mentioned_in
from .key_words import WRITTEN
from .plan import ActionPlan
from .row_choices import MAX_ENTRIES
from .row_drafts import draft_column
from .row_lists import drafts_by_key

_FOR_EACH_ROW = (
    "(decision|verdict|approval|vote|grade|mark|count|amount|allocation|price|bid|assignment"
    "|resolution|result)s|quantities|statuses|attendance"
)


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
    if field.ends_on(WRITTEN) and not mentions("ids?|codes?|skus?|keyed", field.description):
        return Match([])
    table = lists[0].table if len(lists) == 1 and lists[0].kind == "id" else None
    # The keys of `preferences` or `ratings` may be anything, but `counts` are of the rows.
    columns = map(singular_name, table.fields.values()) if table else ()
    draft = table and draft_column(Node("", field.schema.other_fields), field, table, is_edit=True)
    is_of_rows = table and (
        field.ends_on(_FOR_EACH_ROW) or singular_name(field) in columns or draft
    )
    is_named_elsewhere = plan.listing or plan.references or is_inner or by or field.description
    is_sure = bool(is_of_rows and not is_named_elsewhere)
    return Match(lists, is_likely=is_sure)


def field_for_each_key(plan: ActionPlan, field: Node, keys: Keys, value: Json) -> Json | None:
    """None of the fields is required, so only the rows that show an answer are sent."""
    if len(keys.names) > MAX_ENTRIES or field.schema.get("default"):
        return None
    kept = {word: one for word, one in flattened(field.schema).items() if word != "propertyNames"}
    drafts = drafts_by_key(plan, field, keys.node)
    fields = {
        str(key): value | drafts.get(str(key), {}) | {"title": name}
        for key, name in keys.names.items()
    }
    return kept | {"properties": fields, "additionalProperties": False}

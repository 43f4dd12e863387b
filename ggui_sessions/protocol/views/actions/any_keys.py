"""The last resort for a field that may name something: copy all that it could be into its schema.

This reaches what `held_values` cannot: the keys of several lists, and fields at any depth. A field
gets a menu of `x-suggested` values, each under its row's name, and any other can be typed.
"""

from functools import partial
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, is_id, is_internal, noun_of
from ..rows import rows_of, value_at
from ..schemas import OPTION_NAME_KEYWORDS, Schema
from ..words import is_one_of, key_of, mentions, singular
from .forms import CONTROL, flattened, replacing_field
from .held_keys import LONGEST_NAME, MAX_OFFERED, Keys
from .key_matches import Match, holding, keys_for, lists_among, match_of, mentioned_in
from .key_words import WRITTEN
from .keyed_maps import field_for_each_key, match_of_keys
from .leading_fields import last_match
from .names import ANY_ROW
from .plan import ActionPlan

SUGGESTED = "x-suggested"
MAX_MENUS = 20  # For a whole card, since each holds a copy of its values.
MAX_FIELDS_READ = 100  # For each action, whose schema can unfold into far more fields than lines.
MAX_COPIED = 1000  # The offers in a map that has a field, and so a menu, for each row.


def offer_any_keys(plan: ActionPlan, fields: dict[str, Node]) -> None:
    for path, field in fields.items():
        if plan.form and (offered := _with_offers(plan, field)):
            plan.form = replacing_field(plan.form, path, lambda _: offered)
            if (group := field.parent) and group.parent:
                restore = partial(_nullable_as, group.schema)
                plan.form = replacing_field(plan.form, group.key, restore)


def _with_offers(plan: ActionPlan, field: Node) -> Json | None:
    """The field's schema with a menu for each key in it, or None if it has no such key."""
    schema = field.schema
    is_recursive = any(one.schema.keywords == schema.keywords for one in field.ancestors)
    if not _may_read_field(plan) or is_recursive or field.is_secret:
        return None
    if schema.options:
        return _with_row_names(plan, field)
    if field.type == "number" and field.ends_on("index|idx|indexes|indices"):
        return schema.written | {SUGGESTED: places} if (places := _places(plan, field)) else None
    if field.is_scalar and not schema.branches:
        match = match_of(plan, field)
        if not match.is_named:
            match = last_match(plan, field, by_role=match)
        menu = _menu(plan, field, match)
        return schema.written | menu if menu else None
    changed = _map_with_offers if schema.is_map else _parts_with_offers
    keywords = changed(plan, field)
    return _nullable_as(schema, keywords) if keywords else None


def _with_row_names(plan: ActionPlan, field: Node) -> Json | None:
    """An enum of one list's ids is offered by the rows' names, since the list may hide its ids."""
    schema, noun = field.schema, noun_of(field)
    if not schema.get("enum") or any(map(schema.get, OPTION_NAME_KEYWORDS)):
        return None
    values = [value for value, _ in schema.options if type(value) in (str, int)]
    held = [one for one in keys_for(plan) if one.kind == "id"]
    if not (is_id(field) or field.named(f"(.* )?sku|{CODES}")):
        # Under any other name, such as `keep`, only ids that are out of sight need a name.
        held = [one for one in held if is_internal(one.node)]
    if named := _with_record_names(plan, field, held):
        return named
    lists = [one for one in held if one.names.keys() >= {*values}]
    # Numbers are some list's ids by chance, unless the field is named after it.
    are_numbers = any(str(value).isdecimal() for value in values)
    lists = [one for one in lists if noun in one.nouns] or ([] if are_numbers else lists)
    if len(lists) != 1 or len({lists[0].names[value] for value in values}) != len(schema.options):
        return None
    plan.props_copied.add(lists[0].node)
    names = [lists[0].names[value] for value in values]
    # People know a row by the id that it shows, and its title may be only one of its facts.
    if not is_internal(lists[0].node):
        pairs = zip(map(str, values), names, strict=True)
        names = [name if key in name else f"{key} · {name}" for key, name in pairs]
    named = {"enumNames": names, "title": field.label.removesuffix(" ID")}
    return _nullable_as(schema, flattened(schema) | named)


def _with_record_names(plan: ActionPlan, field: Node, held: list[Keys]) -> Json | None:
    """An enum of the ids of single props, such as `recordA` and `recordB`, has their labels."""
    records = {key: one for one in held if one.table and not one.is_of_many for key in one.names}
    found = [records.get(value) for value, _ in field.schema.options if isinstance(value, str)]
    named = [one for one in found if one]
    if len(set(named)) != len(field.schema.options) or len(named) < 2:
        return None
    plan.props_copied |= {one.node for one in named}
    names = [f"{one.label} · {key}" for one in named for key in one.names]
    return _nullable_as(field.schema, flattened(field.schema) | {"enumNames": names})


def _nullable_as(old: Schema, new: Json) -> Json:
    """Writing a schema in place drops its "or null", which this puts back."""
    if old.branches or {"type": "null"} not in (*old.get("anyOf", ()), *old.get("oneOf", ())):
        return new
    outer = {word: new[word] for word in ("title", "description", "default") if word in new}
    inner = {word: value for word, value in new.items() if word not in outer}
    return outer | {"anyOf": [inner, {"type": "null"}]}


def _parts_with_offers(plan: ActionPlan, field: Node) -> Json | None:
    """For a union, a list or an object."""
    schema, whole = field.schema, flattened(field.schema)
    if schema.branches:
        word = "anyOf" if schema.get("anyOf") else "oneOf"
        nodes = [Node(field.key, Schema(one, schema.root), (), field) for one in schema.get(word)]
        branches = [_with_offers(plan, one) or one.schema.written for one in nodes]
        return whole | {word: branches} if branches != schema.get(word) else None
    if field.type == "array":
        item = None if schema.get("prefixItems") else _with_offers(plan, field.item)
        return item and whole | {"items": item}
    parts = {key: _with_offers(plan, part) for key, part in field.fields.items()}
    changed = {key: part for key, part in parts.items() if part}
    return whole | {"properties": schema.get("properties") | changed} if changed else None


def _map_with_offers(plan: ActionPlan, field: Node) -> Json | None:
    """A map gets a field for each row if its keys are sure, and otherwise a menu of keys."""
    schema, match = field.schema, match_of_keys(plan, field)
    if not match.keys:
        return None
    value = Node("", schema.other_fields, (), field)
    if value.single.type == "string" and not (value.single.schema.options or value.is_secret):
        each = _with_values_menu(plan, field, value, match)
    else:
        each = _with_offers(plan, value) or value.schema.written
    keys = match.keys[0]
    is_small = len(keys.names) * _count_offers(each) <= MAX_COPIED
    if match.is_likely and is_small and (fields := field_for_each_key(plan, field, keys, each)):
        plan.props_copied.add(keys.node)
        return fields
    names = Node("", Schema(schema.get("propertyNames"), schema.root))
    menu = names.schema.written | _menu(plan, names, match)
    return flattened(schema) | {"additionalProperties": each, "propertyNames": menu}


def _count_offers(schema: object) -> int:
    if isinstance(schema, dict):
        offers = schema.get(SUGGESTED)
        return len(offers) if isinstance(offers, list) else _count_offers([*schema.values()])
    return sum(map(_count_offers, schema)) if isinstance(schema, list) else 0


def _with_values_menu(plan: ActionPlan, field: Node, value: Node, keys: Match) -> Json:
    """The texts in a map, as in `seating: {guest: table}`, may be the keys of another list."""
    held = [one for one in keys_for(plan) if not (keys.is_likely and one in keys.keys)]
    named = holding(held, value.single.schema.get("examples"))
    named = named or mentioned_in(f"{field.name.partition(' by ')[0]} {field.description}", held)
    is_free = field.ends_on(WRITTEN) or value.single.schema.get("format") not in (None, "uuid")
    lists = [] if is_free else lists_among(held)
    match = Match(named, True, len(named) == 1) if named else Match(lists)
    offered = value.single.schema.written | _menu(plan, value.single, match)
    return flattened(value.schema) | {"items": offered} if value.type == "array" else offered


def _menu(plan: ActionPlan, field: Node, match: Match) -> Json:
    """The keywords that offer these keys. Keys from any list are listed under its label."""
    if not match.keys or not _may_make_menu(plan):
        return {}
    offered: dict[Any, str] = {}
    for keys in match.keys:
        plan.props_copied.add(keys.node)
        is_plain = match.is_named or match.is_likely
        for value, title in keys.names.items():
            value = str(value) if field.type != "number" else value
            if field.type != "number" or type(value) is int:
                offered.setdefault(value, title if is_plain else f"{keys.label}: {title}")
    menu: Json = {SUGGESTED: [list(pair) for pair in offered.items()][:MAX_OFFERED]}
    if match.is_likely:
        menu[CONTROL] = "choice"
        if field.label.endswith(" ID"):
            menu |= {"title": field.label.removesuffix(" ID"), "x-other": field.label}
    return menu if offered else {}


def _places(plan: ActionPlan, field: Node) -> list[list[Any]]:
    """An index is a key that nobody sees. It counts from 0, unless its schema says otherwise."""
    is_from_one = field.schema.get("minimum") == 1 or mentions("(1|one).based", field.description)
    lists = [one for one in plan.card.listings if one.table.node.type == "array"]
    lists = [
        one for one in lists if not (one.table.reshaping or one.table.is_secret(one.table.title))
    ]
    noun = singular("".join(field.words[-2:-1]))
    named = [one for one in lists if one.is_called(noun) or plan.verb.names(one)]
    if (
        not _may_make_menu(plan)
        or len(named or lists) != 1
        or (not named and noun and not is_one_of(ANY_ROW, noun))
    ):
        return []
    [listing] = named or lists
    plan.props_copied.add(listing.table.node)
    rows = rows_of({}, value_at(plan.card.props, listing.path), {})[:MAX_OFFERED]
    return [
        [at, key_of(value_at(row, listing.table.title) or at)[:LONGEST_NAME]]
        for at, row in enumerate(rows, int(is_from_one))
    ]


def _may_read_field(plan: ActionPlan) -> bool:
    plan.fields_read += 1
    return plan.fields_read <= MAX_FIELDS_READ


def _may_make_menu(plan: ActionPlan) -> bool:
    plan.card.menus_made += 1
    return plan.card.menus_made <= MAX_MENUS

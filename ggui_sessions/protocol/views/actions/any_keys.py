"""The fallback for an id or a code that no rule links to a list: offer all that the card holds.

The field stays a box to type in, and gets a menu of `x-suggested` values, each under its row's
name. Nothing is chosen for the person, so a wrong offer sends nothing wrong.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, is_id, noun_of
from ..props.scalars import key_of
from ..props.tables import CardData, Table
from ..rows import rows_of, value_at
from ..schemas import Schema
from ..words import is_one_of, mentions, singular
from .forms import flattened, replacing_field
from .names import ANY_ROW
from .plan import ActionPlan

SUGGESTED = "x-suggested"
MAX_OFFERED = 200
MAX_MENUS = 20  # For a whole card, since each holds a copy of its values.
MAX_FIELDS_READ = 100  # A schema can unfold into far more fields than it has lines.
LONGEST_NAME = 80
_KEYS = f"{CODES}|(.* )?(sku|slug|key)"
_NOT_A_KEY = "phone|mobile|telephone|fax|postal|post|zip|line|page|verification|security|api"


@dataclass(frozen=True)
class _Keys:
    """One column of keys on the card."""

    node: Node
    label: str
    # What its values are the keys of, such as `pupil`.
    nouns: frozenset[str]
    # False for another thing's id, such as the `customer_id` of each order.
    is_own: bool
    names: dict[Any, str]


def offer_any_keys(plan: ActionPlan) -> None:
    budget = iter(range(MAX_FIELDS_READ))
    for path, field in plan.asked.items():
        view = plan.fields.get(path, {})
        is_served = "choices" in view and not _may_be_wrong_list(plan, path)
        if not plan.form or is_served or ("initial" in view and not field.holds_rows):
            continue
        if offered := _with_offers(plan, field, budget):
            plan.form = replacing_field(plan.form, path, lambda _: offered)
            if (group := field.parent) and group.parent:
                restore = partial(_nullable_as, group.schema)
                plan.form = replacing_field(plan.form, group.key, restore)


def _may_be_wrong_list(plan: ActionPlan, path: str) -> bool:
    """Whether the choices are only the likeliest of several lists."""
    reference, field = plan.references.get(path), plan.leaves[path]
    if not (reference and plan.fields[path].get("other") and is_id(field)):
        return False
    others = (one for one in plan.card.listings if one is not reference.listing)
    has_rival = any(one.table.id in one.table.fields and one is not plan.listing for one in others)
    return has_rival and not reference.listing.is_called(noun_of(field))


def _with_offers(plan: ActionPlan, field: Node, budget: Iterator[int]) -> Json | None:
    """The field's schema with a menu for each key in it, or None if it has no such key."""
    schema = field.schema
    is_recursive = any(one.schema.keywords == schema.keywords for one in field.ancestors)
    if next(budget, None) is None or is_recursive or field.is_secret or schema.options:
        return None
    if field.is_scalar and not schema.branches:
        offered = _offers_for_value(plan, field)
        return schema.written | {SUGGESTED: offered} if offered else None
    if not (changed := _parts_with_offers(plan, field, budget)):
        return None
    return _nullable_as(schema, flattened(schema) | changed)


def _nullable_as(old: Schema, new: Json) -> Json:
    """Writing a schema in place drops its "or null", which this puts back."""
    if old.branches or {"type": "null"} not in (*old.get("anyOf", ()), *old.get("oneOf", ())):
        return new
    outer = {word: new[word] for word in ("title", "description", "default") if word in new}
    inner = {word: value for word, value in new.items() if word not in outer}
    return outer | {"anyOf": [inner, {"type": "null"}]}


def _parts_with_offers(plan: ActionPlan, field: Node, budget: Iterator[int]) -> Json | None:
    """The keywords of a union, a list or an object that change."""
    schema = field.schema
    if schema.branches:
        word = "anyOf" if schema.get("anyOf") else "oneOf"
        nodes = [Node(field.key, Schema(one, schema.root), (), field) for one in schema.get(word)]
        branches = [_with_offers(plan, one, budget) or one.schema.written for one in nodes]
        return {word: branches} if branches != schema.get(word) else None
    if field.type == "array":
        item = None if schema.get("prefixItems") else _with_offers(plan, field.item, budget)
        return item and {"items": item}
    if schema.is_map:
        is_keyed = mentions("ids?|codes?|skus?|keyed", field.description) or field.has_word("by")
        offered = is_keyed and not schema.get("propertyNames") and _offers(plan, field, True)
        return {"propertyNames": {SUGGESTED: offered}} if offered else None
    parts = {key: _with_offers(plan, part, budget) for key, part in field.fields.items()}
    changed = {key: part for key, part in parts.items() if part}
    return {"properties": schema.get("properties") | changed} if changed else None


def _offers_for_value(plan: ActionPlan, field: Node) -> list[list[Any]]:
    if field.type not in ("string", "number") or field.schema.get("format") not in (None, "uuid"):
        return []
    if field.type == "number" and field.ends_on("index|idx|indexes|indices"):
        return _places(plan, field)
    lists = [field.parent] if field.parent and field.parent.type == "array" else []
    is_described = any(mentions("ids?", one.description) for one in (field, *lists))
    wants_id = is_id(field) or field.ends_on("ids?") or is_described
    wants_code = is_one_of(_KEYS, _singular_name(field)) and not field.has_word(_NOT_A_KEY)
    is_wanted = (wants_id or wants_code) and not _is_new(plan, field)
    return _offers(plan, field, wants_id) if is_wanted else []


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
        not _may_make_menu(plan.card)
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


def _is_new(plan: ActionPlan, field: Node) -> bool:
    """`createPart {partCode}` and `rename {newCode}` ask for a key that is not there yet."""
    things = set(map(singular, plan.verb.words[1:]))
    is_its_own = field.depth == 1 and (len(field.words) == 1 or things & set(field.words[:-1]))
    is_new_code = field.words[:1] == ("new",) and not is_id(field)
    return is_new_code or bool(plan.verb.starts_with("create|new|register") and is_its_own)


def _offers(plan: ActionPlan, field: Node, wants_id: bool) -> list[list[Any]]:
    """Pairs of a value and its name. If some keys are named like the field, only those."""
    if not _may_make_menu(plan.card):
        return []
    filled = {view.get("from") for view in plan.fields.values()}
    held = [
        keys
        for path, keys in _keys_of(plan.card, plan.card.root, [plan.card.props], "props")
        if path not in filled
    ]
    name = _singular_name(field)
    noun = noun_of(field) if is_id(field) else name.split(" ")[0]
    alike = [one for one in held if noun in one.nouns or _singular_name(one.node) == name != "id"]
    chosen = alike or [one for one in held if one.is_own and (wants_id or _is_bare_code(one))]
    offered: dict[Any, str] = {}
    for keys in chosen:
        plan.props_copied.add(keys.node)
        for value, title in keys.names.items():
            value = str(value) if field.type != "number" else value
            if field.type != "number" or type(value) is int:
                offered.setdefault(value, title if alike else f"{keys.label}: {title}")
    return [list(pair) for pair in offered.items()][:MAX_OFFERED]


def _may_make_menu(card: CardData) -> bool:
    card.menus_tried += 1
    return card.menus_tried <= MAX_MENUS


def _is_bare_code(keys: _Keys) -> bool:
    """A list's `code` may be what any code means. Its `invoiceNumber` is no `badgeNumber`."""
    return keys.node.is_in_list and keys.node.named("id|code|sku|slug|key|ref|reference|number|no")


def _keys_of(
    card: CardData, holder: Node, records: list[Json], path: str
) -> Iterator[tuple[str, _Keys]]:
    """Each column of keys in these objects and below them, with its source."""
    table = Table(holder, card, {}, reshape=False) if holder.parent else None
    title = table.title if table and not table.is_secret(table.title) else None
    for key, node in holder.single.fields.items():
        if node.single.is_secret:
            continue
        cells = [
            (value, record)
            for record in records[:MAX_OFFERED]
            for value in (record[key] if isinstance(record.get(key), list) else [record.get(key)])
        ]
        if node.single.type == "object":
            inner = [value for value, _ in cells if isinstance(value, dict)]
            yield from _keys_of(card, node, inner, f"{path}.{key}") if inner else ()
            continue
        names_row = bool(table and key == table.id)
        if not (names_row or is_id(node) or is_one_of(_KEYS, _singular_name(node))):
            continue
        names = {
            value: key_of((names_row and record.get(title or "")) or value)[:LONGEST_NAME]
            for value, record in cells[:MAX_OFFERED]
            if type(value) in (str, int) and value != ""
        }
        nouns = {noun_of(node)} if is_id(node) else set(node.words[:-1])
        nouns |= table.nouns if table and names_row else set()
        label = holder.label if names_row else node.label
        is_own = names_row or (not holder.single.is_in_list and is_id(node))
        yield f"{path}.{key}", _Keys(node, label, frozenset(nouns - {""}), is_own, names)


def _singular_name(node: Node) -> str:
    return " ".join(map(singular, node.words))

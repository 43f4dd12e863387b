"""The fallback for an id or a code that no rule links to a list: offer all that the card holds.

The field stays a box to type in, and gets a menu of `x-suggested` values, each under its row's
name. Nothing is chosen for the person, so a wrong offer sends nothing wrong.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, is_id, noun_of
from ..props.scalars import key_of
from ..props.tables import CardData, Table
from ..words import is_one_of, mentions, singular
from .forms import flattened, replacing_field
from .plan import ActionPlan

SUGGESTED = "x-suggested"
MAX_OFFERED = 200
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
    for path, field in plan.asked.items():
        view = plan.fields.get(path, {})
        is_served = "choices" in view and not _may_be_wrong_list(plan, path)
        if not plan.form or is_served or ("initial" in view and not field.holds_rows):
            continue
        if offered := _with_offers(plan, field):
            plan.form = replacing_field(plan.form, path, lambda _: offered)


def _may_be_wrong_list(plan: ActionPlan, path: str) -> bool:
    """Whether the choices are only the likeliest of several lists."""
    reference, field = plan.references.get(path), plan.leaves[path]
    if not (reference and plan.fields[path].get("other") and is_id(field)):
        return False
    others = (one for one in plan.card.listings if one is not reference.listing)
    has_rival = any(one.table.id in one.table.fields and one is not plan.listing for one in others)
    return has_rival and not reference.listing.is_called(noun_of(field))


def _with_offers(plan: ActionPlan, field: Node) -> Json | None:
    """The field's schema with a menu for each key in it, or None if it has no such key."""
    schema = field.schema
    if field.is_secret or schema.options or schema.branches or schema.get("prefixItems"):
        return None
    whole = flattened(schema)
    if field.type == "array":
        item = _with_offers(plan, field.item)
        return item and whole | {"items": item}
    if schema.is_map:
        is_keyed = mentions("ids?|codes?|skus?|keyed", field.description) or field.has_word("by")
        offered = is_keyed and not schema.get("propertyNames") and _offers(plan, field, True)
        return whole | {"propertyNames": {SUGGESTED: offered}} if offered else None
    if field.type == "object":
        parts = {
            key: one for key, part in field.fields.items() if (one := _with_offers(plan, part))
        }
        return whole | {"properties": whole["properties"] | parts} if parts else None
    if field.type not in ("string", "number") or schema.get("format") not in (None, "uuid"):
        return None
    described = f"{field.description} {field.parent.description if field.parent else ''}"
    is_item = field.parent is not None and field.parent.type == "array"
    wants_id = is_id(field) or field.ends_on("ids?")
    wants_id = wants_id or mentions("ids?", described if is_item else field.description)
    wants_code = is_one_of(_KEYS, _singular_name(field)) and not field.has_word(_NOT_A_KEY)
    offered = (
        (wants_id or wants_code) and not _is_new(plan, field) and _offers(plan, field, wants_id)
    )
    return schema.written | {SUGGESTED: offered} if offered else None


def _is_new(plan: ActionPlan, field: Node) -> bool:
    """`createPart {partCode}` and `rename {newCode}` ask for a key that is not there yet."""
    things = set(map(singular, plan.verb.words[1:]))
    is_its_own = field.depth == 1 and (len(field.words) == 1 or things & set(field.words[:-1]))
    is_new_code = field.words[:1] == ("new",) and not is_id(field)
    return is_new_code or bool(plan.verb.starts_with("create|new|register") and is_its_own)


def _offers(plan: ActionPlan, field: Node, wants_id: bool) -> list[list[Any]]:
    """Pairs of a value and its name. If some keys are named like the field, only those."""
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
            yield from _keys_of(card, node, inner, f"{path}.{key}")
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

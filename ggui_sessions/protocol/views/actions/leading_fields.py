"""Offers the card's values to a field that is named after no list: a column's, or the rows' keys.

An action says what it is about before it says anything else: `answer {call}`, `match {pet, owner}`.
No list of nouns or verbs is whole, so a form's leading fields get keys by their place and type.
"""

from itertools import islice, takewhile

from ..nodes import Node
from ..props.ids import CODES, NOT_A_KEY
from ..props.scalars import scalar_view
from ..props.tables import Listing, hides_field
from ..rows import each_row, value_at
from ..words import key_of, singular
from .forms import CONTROL, COUNTED
from .held_keys import LONGEST_NAME, MAX_OFFERED, Keys
from .key_matches import Match, could_be_number, keys_for
from .key_words import PERSONS, QUALIFIERS, TOLD_CODES, WRITTEN
from .plan import ActionPlan, is_required

# These are about all that the card shows, or ask for something else in its place.
_ON_THE_WHOLE = "sign|signoff|certify|attest|finish|finali[sz]e|try|regenerate|redo"
_OF_A_VALUE = ("format", "enum", "maximum", "default", CONTROL)


def last_match(plan: ActionPlan, field: Node, *, by_role: Match) -> Match:
    """A column of the field's name holds only what is in use, so other lists' keys follow it."""
    named, loose = _by_column(plan, field), by_role if by_role.keys else _by_place(plan, field)
    if not named.keys:
        return loose
    used = {node for one in named.keys for node in one.node.ancestors if node.parent}
    others = [one for one in loose.keys if one.is_of_many and not used & {*one.node.ancestors}]
    return Match(named.keys + others, is_named=not others)


def _by_column(plan: ActionPlan, field: Node) -> Match:
    """A later field is offered its column too, if it is a text that must be filled in."""
    is_later = field.type == "string" and field.depth == 1 and is_required(field)
    if not (field in _leading_fields(plan, field) or (is_later and _may_be_a_key(field))):
        return Match([])
    listings = (one for one in plan.card.listings if _may_be_about(plan, one))
    return Match([keys for one in listings if (keys := _column_like(plan, one, field))], True)


def _by_place(plan: ActionPlan, field: Node) -> Match:
    leading = _leading_fields(plan, field)
    if field not in leading:
        return Match([])
    listings = [one for one in plan.card.listings if _may_be_about(plan, one)]
    made = (one for one in plan.card.listings if plan.verb.creates(one))
    is_new = field.words[:1] == ("new",) or any(one.table.field_like(field) for one in made)
    if is_new or field.ends_on(PERSONS) or plan.verb.starts_with(_ON_THE_WHOLE):
        return Match([])
    held = [one for one in keys_for(plan) if one.kind != "word" and could_be_number(field, one)]
    held = [one for one in held if field.type != "number" or int in map(type, one.names)]
    free = {one.table.node for one in listings if not _is_spoken_for(plan, one, field)}
    free = {one.table.node for one in listings if one.is_called(field.last_word)} or free
    of_rows = [one for one in held if one.table and free & {*one.node.ancestors}]
    # A list may be named once, or as the `a` and `b` of a pair, or once for each list inside it.
    has_inner = any(one.table and one.table.node not in free for one in of_rows)
    filled = [one for path, one in plan.leaves.items() if path not in plan.asked]
    asked = [one for one in leading if one.type == field.type and one not in filled]
    if of_rows and (has_inner or field in asked[: len(free)] or field.ends_on(QUALIFIERS)):
        return Match(of_rows)
    is_a_code = field.ends_on("id") or field.named(CODES)
    return Match([one for one in held if is_a_code and not one.is_of_many])


def _leading_fields(plan: ActionPlan, field: Node) -> list[Node]:
    """Those of the form, or of the entry that holds the field, before the first plain answer."""
    entry = field.parent if field.is_in_list else None
    fields = list(entry.fields.values())[:1] if entry else list(plan.leaves.values())
    is_mail = any(one.named("subject|cc") for one in fields)
    if is_mail or plan.view["as"] in ("search", "composer") or plan.verb.is_one_of(TOLD_CODES):
        return []
    needed = [one for one in fields if is_required(one)] or fields
    # A `name` is written afresh, unless it leads an action that is about something listed.
    is_listed = (entry or any(map(plan.verb.names, plan.card.listings))) and not plan.verb.creates()
    names = [one for one in needed[:1] if is_listed and one.named("name")]
    return list(takewhile(lambda one: one in names or _may_be_a_key(one), needed))


def _may_be_a_key(field: Node) -> bool:
    if field.type not in ("string", "number") or any(map(field.schema.get, _OF_A_VALUE)):
        return False
    if field.ends_on(WRITTEN) or field.has_word(f"{NOT_A_KEY}|{TOLD_CODES}|initials"):
        return False
    if field.type == "string":
        return not field.has_word("time|date")
    view = scalar_view(field)
    is_amount = view["as"] == "money" or "unit" in view or field.has_word(COUNTED)
    return field.named(CODES) or not is_amount


def _may_be_about(plan: ActionPlan, listing: Listing) -> bool:
    table, view = listing.table, listing.view["as"]
    is_series = view == "chart" and listing.view.get("x") not in table.find_all(kinds="text")
    is_told = is_series or view in ("chat", "figures", "timeline")
    return not (is_told or listing is plan.listing or plan.verb.creates(listing))


def _is_spoken_for(plan: ActionPlan, listing: Listing, field: Node) -> bool:
    """Whether another of the form's fields is named after these rows."""
    others = (one for one in plan.leaves.values() if one is not field)
    return any(singular(word) in listing.table.nouns for one in others for word in one.words)


def _column_like(plan: ActionPlan, listing: Listing, field: Node) -> Keys | None:
    """The values of the column with the field's name. Those that tell rows apart have titles."""
    table, props = listing.table, plan.card.props
    key = table.field_like(field) or ""
    if key not in table.find_all(kinds="text|number|badge") or hides_field(table.hint, key):
        return None
    column = table.fields[key]
    is_first = field in _leading_fields(plan, field)[:1]
    is_measured = column.type == "number" and column.never_repeats and not is_first
    if is_measured or any(type(one) is float for one in column.samples):
        return None
    title = table.title if column.never_repeats and not table.is_secret(table.title) else None
    rows = each_row(table.reshaping, value_at(props, listing.path), props)
    names = {
        value: " · ".join(dict.fromkeys(map(key_of, (value, value_at(row, title) or value))))
        for row in islice(rows, MAX_OFFERED)
        if type(value := row.get(key)) in (str, int)
    }
    names = {value: name[:LONGEST_NAME] for value, name in names.items()}
    return Keys(column, listing.path, table.node.label, frozenset(), "name", names)

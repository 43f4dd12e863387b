"""Says which of a card's keys a field may mean, when no sure rule has linked it to a list.

A match only fills a menu, beside which any value can be typed. So it may be loose.
"""

import re
from dataclasses import dataclass

from ..nodes import Node
from ..props.ids import CODES, NOT_A_KEY, holds_names, is_id, noun_of
from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE
from ..words import is_one_of, mentions, singular
from .forms import CONTROL, COUNTED
from .held_keys import KEYS, Keys, held_keys, singular_name
from .key_words import (
    ENDS,
    ON_OFFER,
    PERSONS,
    QUALIFIERS,
    RELATING_VERBS,
    SAME_KIND,
    TOLD_CODES,
    VERDICTS,
    WINNERS,
    WRITTEN,
)
from .names import ON_EXISTING
from .plan import ActionPlan
from .references import TIME_FORMATS

_BOOKS = "book|schedule|confirm|hold|take|claim|request|assign|join|order|buy|submit"


@dataclass(frozen=True)
class Match:
    keys: list[Keys]
    # Whether the field is named after these keys, or has an example among them.
    is_named: bool = False
    # Whether the person had better start from the choices than from an empty box.
    is_likely: bool = False


def match_of(plan: ActionPlan, field: Node) -> Match:
    schema = field.schema
    has_control = schema.get(CONTROL) not in (None, "clock")
    if field.type not in ("string", "number") or has_control or _is_new(plan, field):
        return Match([])
    held, form = keys_for(plan), schema.get("format")
    if form in TIME_FORMATS:
        noun = "date" if form == "date" else "time"
        moments = [one for one in held if noun in one.nouns and one.table is None]
        # Other lists of dates may be those that are taken.
        return Match(moments, True, len(moments) == 1 and moments[0].node.has_word(ON_OFFER))
    if form == "email" and not plan.verb.starts_with("invite|subscribe|register|add|create"):
        return Match([one for one in held if one.is_of_many and "@" in str(next(iter(one.names)))])
    if form not in (None, "uuid"):
        return Match([])
    if field.type == "number" and field.named(COUNTED) and not field.named(CODES):
        return Match([])
    if field.type == "number":
        held = [one for one in held if int in map(type, one.names)]
    named = holding(held, schema.get("examples")) or _named_like(plan, field, held)
    if named := named or _holding_column(plan, field, held):
        named += [one for one in held if one not in named and _are_twins(one, named[0])]
        return Match(named, True, len(named) == 1 and named[0].is_of_many)
    if form == "uuid" or is_id(field) or field.ends_on("ids?") or mentions("ids?", _help(field)):
        return _any_ids(plan, field, [one for one in held if one.are_ids])
    if field.has_word(f"{NOT_A_KEY}|{TOLD_CODES}") or plan.verb.is_one_of(TOLD_CODES):
        return Match([])
    if is_one_of(KEYS, singular_name(field)):
        codes = [one for one in held if one.kind == "id" and _is_bare_code(one)]
        return Match([one for one in codes if could_be_number(field, one)])
    return _by_role(plan, field, held)


def _any_ids(plan: ActionPlan, field: Node, ids: list[Keys]) -> Match:
    """On a row of `shifts`, a `volunteerId` is likely of the only other list, whatever its name."""
    others, is_same_kind = _unclaimed(plan, ids), field.has_word(f"{SAME_KIND}|on|by|with|into")
    if len(others) == 1 < len(ids) and others[0].is_of_many and not is_same_kind:
        return Match(others, is_likely=others[0].kind == "id")
    return Match(_without_own_contest(plan, field, ids))


def keys_for(plan: ActionPlan) -> list[Keys]:
    """The card's keys, without those that this action already sends in another field."""
    filled = {view.get("from") for view in plan.fields.values()}
    return [one for one in held_keys(plan.card) if one.source not in filled]


def holding(held: list[Keys], examples: object) -> list[Keys]:
    """The keys among which an example is. A number would be among some by chance."""
    texts = {one for one in examples if isinstance(one, str)} if isinstance(examples, list) else ()
    found = [one for one in held if one.names.keys() & texts]
    # The example `u1` shows that `u7` will do too, though it is in another list.
    forms = {_form_of(one) for one in found if one.kind == "id"} - {None}
    alike = [one for one in held if one in found or (one.kind == "id" and _form_of(one) in forms)]
    return [one for one in alike if one.kind != "mention"] or found


def _holding_column(plan: ActionPlan, field: Node, held: list[Keys]) -> list[Keys]:
    """If the row's own `truck` is one of the `fleet`, so is the `truck` that the form asks for."""
    table = plan.listing.table if plan.listing else None
    column = table.fields.get(table.field_like(field) or "") if table else None
    if not (table and column) or column.is_secret:
        return []
    others = [one for one in held if one.table and table.node not in one.node.ancestors]
    return holding([one for one in others if one.is_of_many], column.samples)


def _form_of(keys: Keys) -> str | None:
    prefix = re.match(r"(\D+)\d", str(next(iter(keys.names))))
    return prefix[1] if prefix else None


def mentioned_in(text: str, held: list[Keys]) -> list[Keys]:
    """The lists that a text speaks of, in its order."""
    words = [singular(word) for word in re.findall("[a-z]+", text.lower())]
    lists = [one for one in held if one.is_of_many and one.kind != "mention"]
    return list(dict.fromkeys(one for word in words for one in lists if word in one.nouns))


def lists_among(held: list[Keys]) -> list[Keys]:
    """The lists that a field could name a row of. Bare texts count if there is nothing else."""
    lists = [one for one in held if one.is_of_many]
    keyed = [one for one in lists if one.kind in ("id", "name")]
    return keyed or [one for one in lists if one.kind == "word"]


def _help(field: Node) -> str:
    outer = field.parent.description if field.parent and field.parent.type == "array" else ""
    return f"{field.description} {outer}"


def _is_new(plan: ActionPlan, field: Node) -> bool:
    """`createPart {partCode}` and `rename {newCode}` ask for a key that is not there yet."""
    things = set(map(singular, plan.verb.words[1:]))
    is_its_own = field.depth == 1 and (len(field.words) == 1 or things & set(field.words[:-1]))
    is_new_code = field.words[:1] == ("new",) and not (is_id(field) or field.ends_on(PEOPLE))
    is_added = plan.verb.adds() and not is_id(field) and things & {*map(singular, field.words)}
    creates = plan.verb.starts_with("create|new|register") and is_its_own
    return bool(is_new_code or is_added or creates or is_new_moment(plan, field))


def is_new_moment(plan: ActionPlan, field: Node) -> bool:
    """A reading or a feed has a new time. Only a booking or a correction means a listed one."""
    means_listed = plan.verb.is_one_of(f"{ON_EXISTING}|{_BOOKS}")
    return field.named("time") and not means_listed


def _named_like(plan: ActionPlan, field: Node, held: list[Keys]) -> list[Keys]:
    """`dishId`, `playerOut` and `returnFlight` are named after dishes, players and flights."""
    name, words = singular_name(field), [singular(word) for word in field.words]
    # The title "Winner (ticket number)" names the tickets.
    titled = {*re.findall(r"\((\w+) (?:id|number|no|code)\.?\)", field.label.lower())}
    if found := [one for one in held if one.kind == "id" and one.nouns & titled]:
        return found
    if is_id(field) or is_one_of(KEYS, name):
        noun = noun_of(field) if is_id(field) else words[0]
        held = [
            one
            for one in held
            if one.kind != "word" or (is_id(field) and not holds_names(one.node))
        ]
    elif field.type == "number" or field.ends_on(LONG_TEXT_NAMES):
        return []
    elif plan.verb.creates():
        # Each new entry's `category` is still one of the card's bare `categories`.
        lists = (one for one in held if one.kind == "word" and singular_name(one.node) == name)
        is_of_entry = bool(field.parent and field.parent.fields and field.is_in_list)
        return list(lists) if is_of_entry and not is_one_of(WRITTEN, name) else []
    else:
        noun = next((word for word in words[::-1] if not is_one_of(QUALIFIERS, word)), "")
        # The `name` in `deleteBranch {name}` is a branch's.
        if name == "name" and plan.verb.starts_with("delete|remove|open|select"):
            noun, held = singular(plan.verb.words[-1]), [one for one in held if one.kind == "word"]
        if is_one_of(WRITTEN, noun):
            return []
    found = [one for one in held if noun in one.nouns or singular_name(one.node) == name != "id"]
    # `outboundFlight` is one of the `outbound`, though the `inbound` are flights too.
    closest = [one for one in found if {*words} - {noun} & {*one.label.lower().split()} - {"id"}]
    return closest or found


def _are_twins(one: Keys, other: Keys) -> bool:
    is_same_column = one.node.key == other.node.key
    return bool(one.table and other.table and is_same_column and one.table.is_like(other.table))


def _is_bare_code(keys: Keys) -> bool:
    """A list's `code` may be what any code means. Its `invoiceNumber` is no `badgeNumber`."""
    is_bare = keys.node.named("id|code|sku|slug|key|ref|reference|number|no")
    return keys.node.type == "object" or (keys.node.is_in_list and is_bare)


def could_be_number(field: Node, keys: Keys) -> bool:
    """A `bagNo` or a `cardNumber` is none of a list's keys, if those have no digits."""
    is_number = field.ends_on("numbers?|nos?|num")
    return not is_number or any(re.search(r"\d", str(one)) for one in keys.names)


def _by_role(plan: ActionPlan, field: Node, held: list[Keys]) -> Match:
    """For a field that is named after a part that something plays, such as `from` or `winner`."""
    words = " ".join(word for word in singular_name(field).split() if word not in ("of", "new"))
    last, lists = words.rpartition(" ")[2], lists_among(held)
    # A column of plain numbers may be anything, so it is offered only where a number is wanted.
    lists = [one for one in lists if one.kind == "id" or one.node.single.type == field.type]
    if field.schema.get("pattern"):
        # Clients leave out the keys that do not match it.
        return Match([one for one in lists if one.kind == "id"])
    is_address = field.parent and field.parent.field_named("subject|cc")
    if field.ends_on(WRITTEN) or is_address or mentions("dates?|e.?mail|times?", _help(field)):
        return Match([])
    if is_one_of(f"{SAME_KIND}|block|blocked by|depend on", words):
        if _is_own_text(plan, field):
            return Match([])
        records = [one for one in held if one.kind == "id" and one.table and not one.is_of_many]
        lists = _without_own_contest(plan, field, lists)
        return Match(lists or records, is_likely=_is_the_only_list(plan, last, lists))
    if is_one_of(PERSONS, last):
        people = [one for one in lists if one.table and one.table.find("(full )?name|email")]
        known = [one for one in people if any(is_one_of(PEOPLE, noun) for noun in one.nouns)]
        return Match(known or _unclaimed(plan, people))
    is_listed = bool(field.parent and field.parent.type == "array")
    free = _unclaimed(plan, lists)
    if field.type == "number":
        return Match(free if is_listed else [])
    if is_one_of(f"{ENDS}|{VERDICTS}", last):
        return Match(free, is_likely=_is_the_only_list(plan, last, free))
    if is_listed or (mentions("(one|which|any) of", field.description) and free):
        return Match(mentioned_in(_help(field), free) or free)
    return Match([])


def _is_own_text(plan: ActionPlan, field: Node) -> bool:
    """An entry's `target` is no other row, if the rows have a `target` that holds no key."""
    tables = (listing.table for listing, *_ in plan.entry_rows.values())
    texts = [one.fields[field.key].samples for one in tables if field.key in one.fields]
    return field.is_in_list and any(one and not holding(keys_for(plan), one) for one in texts)


def _unclaimed(plan: ActionPlan, lists: list[Keys]) -> list[Keys]:
    """A list whose row the action is about is not what its other fields name."""
    own = plan.listing and plan.listing.table.node
    return [one for one in lists if not (one.table and one.table.node is own)]


def _without_own_contest(plan: ActionPlan, field: Node, lists: list[Keys]) -> list[Keys]:
    """The winner of a row is never another row."""
    return _unclaimed(plan, lists) if field.has_word(WINNERS) else lists


def _is_the_only_list(plan: ActionPlan, part: str, lists: list[Keys]) -> bool:
    """The `from` and `to` of a transfer are rows. Those of an export are more likely dates."""
    is_vague = is_one_of(f"{ENDS}|source|target", part) and not plan.verb.is_one_of(RELATING_VERBS)
    return len(lists) == 1 and lists[0].kind == "id" and not is_vague

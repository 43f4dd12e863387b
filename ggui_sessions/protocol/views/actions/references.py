"""Finds the list, and the column of it, to which an action's field refers, as `taskId` to `tasks`.

A wrong guess must never send wrong data. So a value is taken from a row only if the reference
`is_certain`. Otherwise the rows are offered as choices, and the person picks one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..nodes import SAMPLE_SIZE, Node
from ..props.ids import SELECTED, is_id, noun_of
from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE, CardData, Listing, Table
from ..props.units import split_unit
from ..words import is_one_of, mentions, singular
from .key_words import SAME_KIND
from .names import ANY_ROW, ON_EXISTING, Verb

_ROWS_OF_VIEW = {
    "board": "task",
    "calendar": "event",
    "chat": "message",
    "checklist": "task|todo",
    "diff": "file",
    "gallery": "image|photo",
    "map": "marker|pin|place|location",
    "steps": "step",
    "timeline": "event",
}
_RELATIONS = "destination|target|source|parent|duplicate|original|blocker"
_BASKETS = "cart|basket|trolley"
_JUDGING = "approve|accept|reject|decline|fix|edit|remove|delete"
_JUDGED = "approved|accepted|authori[sz]ed|confirmed|rejected|declined|included|excluded"
TYPED_NAMES = "name|title|label|url|email|username"
_NATURAL_KEYS = f"{TYPED_NAMES}|path|file|filename"
# Digits among letters, or a long row of digits.
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S+( \S+)?|\d{5,}")
TIME_FORMATS = ("date", "time", "iso-time", "date-time", "iso-date-time")
_ANY_CODE = "key|code|number|ref|reference"
ROW_CODES = f"sku|slug|seq|symbol|ticker|isbn|{_ANY_CODE}"


@dataclass(frozen=True)
class Reference:
    listing: Listing
    column: str
    is_certain: bool
    is_named: bool = True  # False for a bare `id`, which does not say what it is the id of.


def reference_of(field: Node, verb: Verb, card: CardData) -> Reference | None:
    value = field.single
    if value.type not in ("string", "number", None) or is_a_time(value):
        return None
    listings = [one for one in card.listings if one.holds_many and _can_hold_ids(value, one)]
    if not is_id(field):
        named = (_by_name(field, verb, one) for one in listings)
        return _only([one for one in named if one and _can_hold_a_key(field, one)], verb)
    found = [reference for one in listings if (reference := _by_id(field, verb, one, card))]
    if not found:
        return _likely(field, verb, card, listings)
    # "An incident's or a medication's id" is of no one list, though it may name only one.
    if len(found) > 1 and mentions("or|either|any", field.description):
        return None
    found = [one for one in found if one.is_named] or found
    fitting = [one for one in found if _has_the_form(one.listing.table, field)]
    return _only(found, verb) or _only(fitting, verb)


def _has_the_form(table: Table, field: Node) -> bool:
    """`toggle {id, done}` is about the list whose rows have both an `id` and a `done`.

    A text or an amount is no such sign, since `reply {id, text}` may be about rows that have none.
    """
    form = list(field.parent.fields.values()) if field.parent else []
    sets_a_state = any(one.type == "boolean" or one.schema.options for one in form)
    return sets_a_state and all(map(table.field_like, form))


def _by_name(field: Node, verb: Verb, listing: Listing) -> Reference | None:
    """For a field that is no id: a code such as `sku`, or a name or address that rows have."""
    table = listing.table
    name = " ".join(singular(word) for word in field.words if not is_one_of(SELECTED, word))
    # `createInvoice {bookingRefs}` makes an invoice out of bookings that are there.
    is_made_of = field.type == "array" and not verb.names(listing) and len(verb.words) > 1
    if verb.creates(listing) and not (is_made_of and listing.is_called(name.partition(" ")[0])):
        return None
    is_about_rows = verb.is_one_of(ON_EXISTING) or verb.names(listing) or field.has_word(SELECTED)
    is_about_rows = is_about_rows or verb.names_a_column(listing, other_than=field)
    # A seating plan is there to be chosen from, whatever the action is called.
    is_about_rows = is_about_rows or (listing.view["as"] == "seats" and listing.is_called(name))
    # `seatCode` is the `code` of one of the `seats`.
    noun, _, rest = name.partition(" ")
    is_its_code = listing.is_called(noun) and is_one_of(f"{ROW_CODES}|id", rest)
    names = (field.name, name, rest) if is_its_code else (field.name, name)
    column = next((n for one in names for n in table.fields.values() if n.name == one), None)
    if column:
        is_first = column is next(iter(table.fields.values()))
        is_code = is_its_code or column.key == table.id or column.named(ROW_CODES)
        is_code = is_code or (
            is_first and has_codes(column) and not points_elsewhere(column, table)
        )
        # An empty list cannot show that its first field tells rows apart.
        is_name = column.named(_NATURAL_KEYS) or (is_first and bool(column.samples))
        # A `sku` can mean only one thing, while a bare `code` may be a coupon's or a language's.
        is_key = is_code and not is_one_of(_ANY_CODE, name)
        # Among other fields, a number is more likely a quantity than a row's name.
        is_alone = not field.parent or len(field.parent.fields) == 1
        is_worded = column.type == "string" or is_alone or verb.is_one_of(_JUDGING)
        # In `setChannel {channel, level}` beside `channels`, it is the row's name all the same.
        is_worded = is_worded or (verb.names(listing) and listing.is_called(name))
        is_key = is_key or (is_code and _has_the_form(table, field))
        is_key = is_key or (is_about_rows and (is_code or (is_name and is_worded)))
        return Reference(listing, column.key, True) if is_key and column.never_repeats else None
    # `project` beside `projects` is a project's id, or its name if it has no id.
    has_name = table.title in table.find_all(TYPED_NAMES) and field.single.type != "number"
    key = table.id or (None if has_name else row_key(table)) or table.title
    # One number called `references` counts or scores them.
    is_about_all = field.type == "number" and singular(field.last_word) != field.last_word
    is_called_so = listing.is_called(noun_of(field)) and not is_about_all
    if key and is_called_so and not field.ends_on(LONG_TEXT_NAMES):
        # `rooms: [101]` beside `rooms` can hold nothing but their numbers.
        # Nor can one `room`, while `rooms: 2` is a count.
        is_one = field.type == "number" and field.name in table.nouns
        numbers = table.find_all(f"({re.escape(noun_of(field))} )?(number|no)")
        is_numbered = (is_one or field.item.type == "number") and key in numbers
        return Reference(listing, key, (is_about_rows or is_numbered) and key in table.fields)
    return None


def row_key(table: Table) -> str | None:
    """Rows with no id are told apart by a first field that never repeats, such as a `path`."""
    if table.id in table.fields or table.node.type != "array":
        return table.id
    first = next(iter(table.fields.values()), None)
    if not first or first.key not in table.find_all(kinds="text|link|number|badge"):
        return None
    is_measured = bool(split_unit(first)[1]) or any(type(one) is float for one in first.samples)
    is_key = first.never_repeats and not is_measured and not points_elsewhere(first, table)
    return first.key if is_key else None


def points_elsewhere(column: Node, table: Table) -> bool:
    """The `source` of each of the `edges` is the id of one of the `nodes`, and names no edge."""
    others = (one.table for one in table.card.listings if one.table.node is not table.node)
    ids = (one.fields[one.id].samples for one in others if one.id and one.id in one.fields)
    is_relation = column.named(f"{_RELATIONS}|from|to")
    return is_relation and any(sample in one for one in ids for sample in column.samples[:1])


def has_codes(column: Node) -> bool:
    """Whether the values look like codes. Names such as `mrn` or `doi` are too many to list."""
    # Of numbers, only an abbreviation is a code, since a `salary` has five digits too.
    is_quantity = column.type == "number" and not column.named("[^aeiou ]{2,4}")
    are_codes = all(_CODE.fullmatch(str(sample)) for sample in column.samples)
    return bool(column.samples) and are_codes and not (is_quantity or column.named(TYPED_NAMES))


def is_a_time(field: Node) -> bool:
    return field.named("time|date|when") or field.schema.get("format") in TIME_FORMATS


def _by_id(field: Node, verb: Verb, listing: Listing, card: CardData) -> Reference | None:
    noun, table = noun_of(field), listing.table
    alike = next(
        (k for k, one in table.fields.items() if is_id(one) and noun_of(one) == noun), None
    )
    foreign = _foreign_id(listing)
    if listing.is_called(noun):
        own = alike or (None if foreign else table.id)
        # A `number` beside other things' ids may be the row's id, or just a number.
        is_doubtful = own in table.find_all("code|number|ref|reference") and table.find(".* id")
        column = own or table.find(ROW_CODES) or foreign
        return Reference(listing, column, bool(own and not is_doubtful)) if column else None
    if not table.id or (noun and alike) or _names_another_thing(field, verb, listing, card):
        return None
    # `itemId` may name a row of any list. `closeTask {taskId}` may name a row of a list `items`.
    is_any_row = is_one_of(f"{ANY_ROW}|{_ROWS_OF_VIEW.get(listing.view['as'], '')}", noun)
    is_any_list = all(is_one_of(ANY_ROW, one) for one in table.nouns) and noun in verb.words
    # A form's only field, `approvedIds`, says what becomes of the rows and not what they are.
    is_alone = not field.parent or len(field.parent.fields) == 1
    is_judged = is_alone and is_one_of(_JUDGED, noun) and len(card.lists_of_rows) == 1
    if noun and not (is_any_row or is_any_list or is_judged):
        return None
    is_described = any(mentions(f"{re.escape(one)}s?", field.description) for one in table.nouns)
    return Reference(listing, table.id, not foreign, is_named=is_described)


def _foreign_id(listing: Listing) -> str | None:
    """The rows' id field, if it is really another thing's id, as `customer_id` is in `orders`."""
    table = listing.table
    noun = noun_of(own) if (own := table.fields.get(table.id or "")) and is_id(own) else ""
    is_plural = singular(table.node.last_word) != table.node.last_word
    names_its_rows = is_plural and not all(is_one_of(ANY_ROW, one) for one in table.nouns)
    is_foreign = noun and names_its_rows and noun not in table.nouns and "id" not in table.hint
    return table.id if is_foreign else None


def _names_another_thing(field: Node, verb: Verb, listing: Listing, card: CardData) -> bool:
    """`cancelOrder {id}` beside an `order` is not about a row of its `lines`."""
    table = listing.table
    things = [node for _, node in card.root.walk(2) if not node.is_scalar]
    things += [node for node in table.fields.values() if node.holds_rows]
    others = {singular(node.last_word) for node in things}
    if "within" not in table.reshaping:
        others -= table.nouns
    # In `moveToColumn {id, column}` the column is another field's to name.
    siblings = field.parent.fields.values() if field.parent else ()
    others -= {singular(word) for one in siblings if one is not field for word in one.words}
    said = {noun_of(field), *([] if verb.names(listing) else map(singular, verb.words[1:]))}
    return bool(said & others)


def _only(references: Sequence[Reference | None], verb: Verb) -> Reference | None:
    found = [one for one in references if one]
    if len(found) > 1 and verb.adds():
        # What is added to a basket comes from the other list, whatever the action calls the basket.
        found = [one for one in found if not one.listing.table.node.has_word(_BASKETS)] or found
    if len(found) > 1:
        named = [one for one in found if verb.names(one.listing)]
        found = named or [one for one in found if not one.listing.holds_people]
    return found[0] if len(found) == 1 else None


def _likely(field: Node, verb: Verb, card: CardData, listings: list[Listing]) -> Reference | None:
    """The one list whose rows are worth offering for an id that names no list."""
    is_person = is_one_of(PEOPLE, noun_of(field))
    inner = (node for one in listings for node in one.table.fields.values() if node.holds_rows)
    if any(
        noun_of(field) == singular(one.last_word) or field.key in one.item.fields for one in inner
    ):
        return None
    if not is_person and verb.creates() and not field.has_word(_RELATIONS):
        return None
    # Rows that another action calls `task_id` are not this one's `project_id`.
    claimed = (
        set() if is_person or field.has_word(SAME_KIND) else set(map(singular, card.action_words))
    )
    with_ids = [one for one in listings if one.table.id and not one.table.field_like(field)]
    likely = [
        one for one in with_ids if one.holds_people == is_person and not one.table.nouns & claimed
    ]
    if is_person and not likely:
        # People may be listed under any name, such as `notReplied`, which is no plural.
        named = (one for one in with_ids if one.table.find("(full )?name"))
        likely = [one for one in named if one.table.node.ends_on(".*(ed|ing)")]
    return Reference(likely[0], str(likely[0].table.id), False) if len(likely) == 1 else None


def _can_hold_ids(value: Node, listing: Listing) -> bool:
    ids = listing.table.fields.get(listing.table.id or "")
    samples = [str(sample) for sample in ids.samples] if ids else []
    if value.type == "number":
        return all(sample.lstrip("-").isdecimal() for sample in samples)
    return value.schema.get("format") != "uuid" or all(len(sample) == 36 for sample in samples)


def _can_hold_a_key(field: Node, reference: Reference) -> bool:
    """A field that no row's key fits is about something else, whatever it is called."""
    column = reference.listing.table.fields.get(reference.column)
    if not column or not column.samples:
        return not (column and field.single.schema.options)
    value, keys = field.single, set(map(str, column.samples))
    if options := value.schema.options:
        held = [str(one) in keys for one, _ in options]
        # Controls on the rows could not send a choice that no row has.
        return all(held) if len(column.samples) < SAMPLE_SIZE else any(held)
    return value.type != "number" or column.type == "number" or any(map(str.isdecimal, keys))

"""Finds what a field of an action refers to: the rows of a list, or another prop.

A guess may choose how something looks, never what is sent. So a value is taken from a row only
where there is no other reading. Where there is one, the rows are offered, and the person picks.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..nodes import Node
from ..props.ids import SELECTED, is_id, noun_of
from ..props.tables import PEOPLE, CardData, Listing
from ..words import is_one_of, mentions, singular

_ANY_ROW = "item|row|entry|record|element|option|result|card|data|list"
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
_SAME_KIND = "parent|duplicate|original|blocker|source|target"
_TYPED_NAMES = "name|title|label|url|email|username"
_NATURAL_KEYS = f"{_TYPED_NAMES}|path|file|filename"
_CODES = "sku|slug|key|symbol|ticker|isbn|code|number|ref|reference"
# These verbs make sense only for something that is already there.
_ON_EXISTING = (
    "remove|delete|open|view|select|pick|choose|approve|reject|accept|decline|archive|close|toggle"
    "|complete|edit|update|revert|dismiss|cancel|retry|restart|stop|resend|revoke|download|click"
    "|move|check|mark|vote|comment|review|expand|inspect|show|unsubscribe|disable|enable|exclude|flag"
    "|tick|reschedule|renew|award|refund|extend|snooze|reassign|rerun|restore|reopen|acknowledge"
)
_CREATING = "create|new|invite|register|subscribe|signup|search|find|filter|lookup|track|import"


@dataclass(frozen=True)
class Reference:
    listing: Listing
    column: str
    is_sure: bool
    is_named: bool = True  # False for a bare `id`, which does not say what it is the id of.


@dataclass(frozen=True)
class Verb:
    """An action's name, as words."""

    words: tuple[str, ...]

    def is_one_of(self, pattern: str) -> bool:
        """`moveTask` and `taskMove` both move."""
        return any(is_one_of(pattern, word) for word in self.words[:1] + self.words[-1:])

    def names(self, listing: Listing) -> bool:
        return any(singular(word) in listing.table.nouns for word in self.words)

    def names_a_state(self, listing: Listing) -> bool:
        """`set_status` and `favourite` are about rows that have a `status` or a `favourite`."""
        states = (listing.table.fields[key] for key in listing.table.find_all(kinds="badge"))
        return any(state.last_word in self.words for state in states)

    @property
    def adds(self) -> bool:
        return self.is_one_of("add|post|send|log")

    def creates(self, listing: Listing | None = None) -> bool:
        """`add` makes a new row, but `add_to_cart` is about a row that is there."""
        adds_one = self.adds and (len(self.words) == 1 or listing is None or self.names(listing))
        return adds_one or any(is_one_of(_CREATING, word) for word in self.words[:1])


def reference_of(field: Node, verb: Verb, card: CardData) -> Reference | None:
    value = field.single
    if value.type not in ("string", "number", None) or value.schema.get("format") == "date":
        return None
    listings = [one for one in card.listings if one.holds_many and _can_hold_ids(value, one)]
    if not is_id(field):
        return _only([_by_name(field, verb, one) for one in listings], verb)
    found = [reference for one in listings if (reference := _by_id(field, verb, one))]
    if not found:
        return _likely(field, verb, card, listings)
    return _only([one for one in found if one.is_named] or found, verb)


def _by_name(field: Node, verb: Verb, listing: Listing) -> Reference | None:
    """For a field that is no id: a code such as `sku`, or a name or address that rows have."""
    if verb.creates(listing):
        return None
    table = listing.table
    name = " ".join(singular(word) for word in field.words if not is_one_of(SELECTED, word))
    is_about_rows = verb.is_one_of(_ON_EXISTING) or verb.names(listing) or field.has_word(SELECTED)
    is_about_rows = is_about_rows or verb.names_a_state(listing)
    # `seatCode` is the `code` of one of the `seats`.
    noun, _, rest = name.partition(" ")
    names = (name, rest) if listing.is_called(noun) and is_one_of(_CODES, rest) else (name,)
    column = next((node for node in table.fields.values() if node.name in names), None)
    if column:
        is_code = column.key == table.id or column.named(_CODES)
        is_name = column.named(_NATURAL_KEYS) or column is next(iter(table.fields.values()))
        is_key = is_code or (is_name and is_about_rows and column.type == "string")
        return Reference(listing, column.key, True) if is_key and column.never_repeats else None
    # `project` beside `projects` is a project's id, or its name if it has no id.
    key = table.id or table.title
    if key and listing.is_called(noun_of(field)):
        return Reference(listing, key, is_about_rows and key in table.fields)
    return None


def _by_id(field: Node, verb: Verb, listing: Listing) -> Reference | None:
    noun, table = noun_of(field), listing.table
    alike = next(
        (k for k, one in table.fields.items() if is_id(one) and noun_of(one) == noun), None
    )
    if listing.is_called(noun):
        own = alike or table.id
        # A `number` beside other things' ids may be the row's id, or just a number.
        is_doubtful = own in table.find_all("code|number|ref|reference") and table.find(".* id")
        column = own or table.find(_CODES)
        return Reference(listing, column, bool(own and not is_doubtful)) if column else None
    if not table.id or (noun and alike):
        return None
    # `itemId` is a row of any list, and `closeTask {taskId}` a row of a list called `items`.
    is_any_row = is_one_of(f"{_ANY_ROW}|{_ROWS_OF_VIEW.get(listing.view['as'], '')}", noun)
    is_any_list = all(is_one_of(_ANY_ROW, one) for one in table.nouns) and noun in verb.words
    if noun and not is_any_row and not is_any_list:
        return None
    is_described = any(mentions(f"{re.escape(one)}s?", field.description) for one in table.nouns)
    return Reference(listing, table.id, True, is_named=is_described)


def _only(references: Sequence[Reference | None], verb: Verb) -> Reference | None:
    found = [one for one in references if one]
    if len(found) > 1:
        named = [one for one in found if verb.names(one.listing)]
        found = named or [one for one in found if not one.listing.holds_people]
    return found[0] if len(found) == 1 else None


def _likely(field: Node, verb: Verb, card: CardData, listings: list[Listing]) -> Reference | None:
    """The one list whose rows are worth offering for an id that names no list."""
    is_person = is_one_of(PEOPLE, noun_of(field))
    if not is_person and verb.creates() and not field.has_word(_RELATIONS):
        return None
    # Rows that another action calls `task_id` are not this one's `project_id`.
    claimed = (
        set() if is_person or field.has_word(_SAME_KIND) else set(map(singular, card.action_words))
    )
    likely = [
        one
        for one in listings
        if one.table.id and not one.table.field_like(field)
        if one.holds_people == is_person and not one.table.nouns & claimed
    ]
    return Reference(likely[0], str(likely[0].table.id), False) if len(likely) == 1 else None


def _can_hold_ids(value: Node, listing: Listing) -> bool:
    ids = listing.table.fields.get(listing.table.id or "")
    samples = [str(sample) for sample in ids.samples] if ids else []
    if value.type == "number":
        return all(sample.lstrip("-").isdecimal() for sample in samples)
    return value.schema.get("format") != "uuid" or all(len(sample) == 36 for sample in samples)


def column_for(field: Node, card: CardData) -> Reference | None:
    """The column whose values are worth offering for a text, such as `team` for `homeTeam`."""
    if field.type != "string" or field.schema.get("format") or field.ends_on(_TYPED_NAMES):
        return None
    found = [
        Reference(listing, key, False)
        for listing in card.listings
        for key in listing.table.find_all(kinds="text|badge")
        if listing.table.fields[key].name in (field.name, field.last_word)
        if key == listing.table.title or key == next(iter(listing.table.fields))
    ]
    return found[0] if len(found) == 1 else None


def id_among_props(field: Node, card: CardData) -> str | None:
    """The path of the one thing on the card that this is the id of: `expenseId` is `expense.id`."""
    if not is_id(field) or not field.is_scalar:
        return None
    noun = noun_of(field)
    ids = {path: node for path, node in card.root.walk() if is_id(node) and node.is_scalar}

    def owner(node: Node) -> str:
        return noun_of(node) or (singular(node.parent.last_word) if node.parent else "")

    meant = [path for path, node in ids.items() if owner(node) == noun]
    if not meant and not noun:
        meant = list(ids)
    if not meant and "id" in ids and mentions(re.escape(noun), str(card.props.get("title", ""))):
        meant = ["id"]
    values = {str(ids[path].samples) for path in meant}
    return meant[0] if len(values) == 1 and ids[meant[0]].samples else None


def options_for(field: Node, verb: Verb, holder: Node) -> tuple[str, Node] | None:
    """A list that holds this field's choices, such as `sizes` or `sizeOptions` for `size`."""
    value = field.single
    if value.schema.options or value.type not in ("string", "number") or value.schema.get("format"):
        return None
    noun = noun_of(field)
    lists = {
        path: node for path, node in holder.walk(2) if node.type == "array" and node is not field
    }
    for path, node in lists.items():
        words = [w for w in node.words if not is_one_of("options|choices|available|list", w)]
        is_offered = len(words) < len(node.words)
        # `addTag` beside `tags` asks for a tag that is not there yet.
        is_new = verb.creates() and not is_offered and (len(verb.words) == 1 or noun in verb.words)
        is_named = words and singular(words[-1]) == noun and not node.has_word("by|per")
        if is_named and not is_new and field.words != node.words:
            return path, node
    if is_one_of("answer|choice|option|selection|vote|value|response", noun):
        return next(((p, n) for p, n in lists.items() if n.named("options|choices|answers")), None)
    return None

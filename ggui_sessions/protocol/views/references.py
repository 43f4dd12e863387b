"""Finds what a field of an action refers to: the rows of a list, or another prop.

A guess may choose how something looks, never what is sent. So a value is taken from a row only
where there is no other reading. Where there is one, the rows are offered, and the person picks.
"""

import re
from dataclasses import dataclass

from ..documents import Json
from .nodes import Node
from .tables import ID_WORDS, CardData, Table
from .values import PUBLIC_IDS
from .words import is_one_of, mentions, singular

PEOPLE = (
    "person|user|member|team(mate)?|staff|employee|colleague|contact|agent|engineer|assignee|owner"
    "|reviewer|approver|manager|lead|author|recipient|attendee|driver|technician"
)
_SELECTED = "selected|selection|chosen|checked|picked"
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
_NATURAL_KEYS = "name|title|label|url|path|file|filename|email|username"
_CODES = "sku|slug|key|symbol|ticker|isbn|code|number|ref|reference"
# These verbs make sense only for something that is already there.
ON_EXISTING = (
    "remove|delete|open|view|select|pick|choose|approve|reject|accept|decline|archive|close|toggle"
    "|complete|edit|update|revert|dismiss|cancel|retry|restart|stop|resend|revoke|download|click"
    "|move|check|mark|vote|comment|review|expand|inspect|show|unsubscribe|disable|enable"
)
_CREATING = "create|new|invite|register|subscribe|signup|search|find|filter|lookup|track|import"


@dataclass(frozen=True, eq=False)
class Listing:
    """A list on the card, with its view."""

    path: str
    view: Json
    table: Table

    @property
    def holds_people(self) -> bool:
        nouns = self.table.nouns
        return any(is_one_of(PEOPLE, noun) for noun in nouns) or bool(self.table.find("email"))

    def is_called(self, noun: str) -> bool:
        """Whether a row is such a thing, by the list's name, its id field, or ids like `req_7`."""
        own_id = self.table.fields.get(self.table.id or "")
        samples = own_id.samples if own_id else []
        prefixes = {
            m[1].lower() if (m := re.match(r"([A-Za-z]{3,})[-_]", str(s))) else "" for s in samples
        }
        by_prefix = len(prefixes) == 1 and "" not in prefixes and noun.startswith(prefixes.pop())
        by_id_field = own_id is not None and noun_of(own_id) == noun
        return bool(noun) and (noun in self.table.nouns or by_id_field or by_prefix)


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

    def creates(self, listing: Listing | None = None) -> bool:
        """`add` makes a new row, but `add_to_cart` is about a row that is there."""
        adds = self.is_one_of("add|post|send|log") and (
            len(self.words) == 1 or listing is None or self.names(listing)
        )
        return adds or any(is_one_of(_CREATING, word) for word in self.words[:1])


def noun_of(field: Node) -> str:
    """What an id is the id of: `selectedTicketIds` gives `ticket`, and a bare `id` nothing."""
    words = [singular(word) for word in field.words if not is_one_of(_SELECTED, word)]
    return "".join(words[-2:-1] if is_id(field) else words[-1:])


def is_id(field: Node) -> bool:
    is_named_so = field.ends_on(f"({ID_WORDS})s?") or field.named(f"{_SELECTED}")
    return is_named_so and not field.named(PUBLIC_IDS)


def reference_of(field: Node, verb: Verb, listings: list[Listing]) -> Reference | None:
    value = field.item if field.type == "array" else field
    if value.type not in ("string", "number", None) or value.schema.get("format") == "date":
        return None
    fitting = [one for one in listings if _can_hold_ids(value, one)]
    if is_id(field):
        return _by_id(field, verb, fitting)
    name = " ".join(singular(word) for word in field.words if not is_one_of(_SELECTED, word))
    found = []
    for listing in listings:
        table = listing.table
        column = next((key for key, node in table.fields.items() if node.name == name), None)
        is_unique = column is not None and _never_repeats(table.fields[column])
        is_about_rows = (
            verb.is_one_of(ON_EXISTING) or verb.names(listing) or field.has_word(_SELECTED)
        )
        if verb.creates(listing):
            continue
        is_key = column == table.id or is_one_of(_CODES, name)
        if column and is_unique and (is_key or (is_about_rows and is_one_of(_NATURAL_KEYS, name))):
            found.append(Reference(listing, column, True))
        elif not column and listing.is_called(noun_of(field)) and (key := table.id or table.title):
            # `project` beside `projects` could mean a project's id or its name.
            found.append(Reference(listing, key, is_about_rows and key in table.fields))
    return _only(found, verb)


def _by_id(field: Node, verb: Verb, listings: list[Listing]) -> Reference | None:
    noun = noun_of(field)
    found = []
    for listing in listings:
        table = listing.table
        same = next((k for k, n in table.fields.items() if is_id(n) and noun_of(n) == noun), None)
        is_any_row = is_one_of(f"{_ANY_ROW}|{_ROWS_OF_VIEW.get(listing.view['as'], '')}", noun)
        is_any_list = all(is_one_of(_ANY_ROW, one) for one in table.nouns) and noun in verb.words
        is_described = any(
            mentions(f"{re.escape(one)}s?", field.description) for one in table.nouns
        )
        if listing.is_called(noun):
            own = same or table.id
            column = own or table.find(_CODES)
            # A `number` beside other things' ids may be the row's id, or just a number.
            is_doubtful = own in table.find_all("code|number|ref|reference") and table.find(".* id")
            found += [Reference(listing, column, bool(own and not is_doubtful))] if column else []
        elif table.id and not (noun and same) and (not noun or is_any_row or is_any_list):
            found.append(Reference(listing, table.id, True, is_named=is_described))
    named = [one for one in found if one.is_named]
    return _only(named or found, verb) or (None if found else _likely(field, verb, listings))


def _only(found: list[Reference], verb: Verb) -> Reference | None:
    if len(found) > 1:
        found = [one for one in found if verb.names(one.listing)] or [
            one for one in found if not one.listing.holds_people
        ]
    return found[0] if len(found) == 1 else None


def _likely(field: Node, verb: Verb, listings: list[Listing]) -> Reference | None:
    """The one list whose rows are worth offering for an id that names no list."""
    noun = noun_of(field)
    listings = [one for one in listings if one.table.id and not one.table.field_like(field)]
    if is_one_of(PEOPLE, noun):
        likely = [one for one in listings if one.holds_people]
    else:
        likely = [one for one in listings if not one.holds_people]
        if not field.has_word(_SAME_KIND):
            acted_on = (
                {singular(word) for word in listings[0].table.card.action_words}
                if listings
                else set()
            )
            likely = [one for one in likely if not one.table.nouns & acted_on]
        if verb.creates() and not field.has_word(_RELATIONS):
            return None
    return Reference(likely[0], str(likely[0].table.id), False) if len(likely) == 1 else None


def _can_hold_ids(value: Node, listing: Listing) -> bool:
    ids = listing.table.fields.get(listing.table.id or "")
    samples = [str(sample) for sample in ids.samples] if ids else []
    if value.type == "number":
        return all(sample.lstrip("-").isdecimal() for sample in samples)
    return value.schema.get("format") != "uuid" or all(len(sample) == 36 for sample in samples)


def _never_repeats(column: Node) -> bool:
    return column.is_scalar and len(set(map(str, column.samples))) == len(column.samples)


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
    value = field.item if field.type == "array" else field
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
        if words and singular(words[-1]) == noun and not is_new and field.words != node.words:
            return path, node
    if is_one_of("answer|choice|option|selection|vote|value|response", noun):
        return next(((p, n) for p, n in lists.items() if n.named("options|choices|answers")), None)
    return None

"""Finds the context slots that narrow or order a list, so that their controls act at once."""

import re

from ..documents import Json
from .nodes import Node
from .props.tables import NUMBERS, CardData, Listing
from .words import VOCABULARY, is_one_of, key_of, mentions, singular, words_of

EVERYTHING = ("all", "All", "any", "Any", "")
_FILTERING = "filter|by|show|selected|only|hide|include|exclude|is"
_RISING = "asc|ascending|low|lowest|least|smallest|shortest|oldest|earliest|soonest|nearest"
_FALLING = "desc|descending|high|highest|most|largest|longest|newest|latest|recent|top|best"
_BEST_WHEN_HIGH = "rating|score|votes|popularity|match"
_BY_TIME = "oldest|earliest|soonest|newest|latest|recent|date"


def filter_view(slot: Node, card: CardData) -> Json | None:
    if slot.type == "string" and not slot.schema.options and card.listings:
        return {"as": "search"} if slot.named("(filter|search)( text| query| term)?") else None
    rule = {"boolean": _switch, "number": _limit}.get(str(slot.type), _choice)
    if slot.schema.options and slot.named("(sort|order)( by| order| key| field)?"):
        rule = _orders
    for listing in card.listings:
        if options := rule(slot, listing):
            return {"as": "filter", "on": listing.path, **options}
    return None


def may_mean_everything(value: object) -> bool:
    """A filter's "Both" or "All rooms" keeps every row, unless some row holds those very words."""
    return value in EVERYTHING or bool(re.match(VOCABULARY["everything"], str(value).lower()))


def _subject(slot: Node, listing: Listing) -> tuple[str, ...]:
    """`showOverdueInvoicesOnly` is about what is overdue."""
    words = (word for word in slot.words if not is_one_of(_FILTERING, word))
    return tuple(word for word in words if singular(word) not in listing.table.nouns)


def _values_of(column: Node) -> list[object]:
    return [*column.single.samples, *(value for value, _ in column.single.schema.options)]


def _choice(slot: Node, listing: Listing) -> Json | None:
    """A choice that offers "all" narrows the column of its name, or the one with its values."""
    values, columns = [value for value, _ in slot.schema.options], listing.table.fields
    if not any(map(may_mean_everything, values)):
        return None
    subject, some = _subject(slot, listing), [one for one in values if not may_mean_everything(one)]
    named = [key for key, one in columns.items() if one.words in (subject, slot.words)]
    choices = set(map(key_of, some))
    held = {key: len(choices & {*map(key_of, _values_of(one))}) for key, one in columns.items()}
    holding = [key for key in columns if held[key] and (not subject or 2 * held[key] > len(some))]
    # A choice that the column's enum lacks is about something else, and would leave no rows.
    holding = [
        key for key in holding if held[key] == len(choices) or not columns[key].schema.options
    ]
    if found := named or holding:
        return {"field": found[0]}
    # A checklist's filter is "all", a word for what is done, and one for what is not.
    is_done = {str(one): mentions("done|completed?", str(one)) for one in some}
    if "done" in listing.view and sorted(is_done.values()) == [False, True]:
        return {"field": listing.view["done"], "values": is_done}
    return None


def _switch(slot: Node, listing: Listing) -> Json | None:
    """`overdueOnly`, `hideOverdue` and `showOverdue` name a flag of the rows, or a status."""
    subject = _subject(slot, listing)
    if not subject or not slot.has_word("only|hide|exclude|show|include"):
        return None
    test = "only" if slot.has_word("only") else "without"
    when = slot.has_word("only|hide|exclude")
    for key, column in listing.table.fields.items():
        is_flag = column.type == "boolean" and _subject(column, listing) == subject
        states = [one for one in _values_of(column) if words_of(key_of(one)) == subject]
        if is_flag or (states and listing.table.kind_of(column) == "badge"):
            return {"field": key, "when": when, test: [True] if is_flag else states[:1]}
    return None


def _limit(slot: Node, listing: Listing) -> Json | None:
    """`maxPrice` keeps the rows whose `price` is no higher."""
    if not slot.named("(min|max)(imum)? .+"):
        return _choice(slot, listing)
    name = re.escape(" ".join(slot.words[1:]))
    key = listing.table.find(name, f"{NUMBERS}|rating|progress")
    return {"field": key, "limit": slot.name[:3]} if key else None


def _orders(slot: Node, listing: Listing) -> Json | None:
    """A choice that names no column, such as `relevance`, keeps the agent's order."""
    choices = (key_of(value) for value, _ in slot.schema.options)
    orders = {one: order for one in choices if (order := _order(words_of(one), listing))}
    return {"as": "sort", "orders": orders} if orders else None


def _order(words: tuple[str, ...], listing: Listing) -> Json | None:
    table = listing.table
    ends = [word for word in words if is_one_of(f"{_RISING}|{_FALLING}", word)]
    subject = {word for word in words if word not in (*ends, "to", "first", "by")}
    columns = {key: set(table.fields[key].words) for key in table.find_all()}
    found = [key for key in columns if columns[key] == subject]
    found = found or [key for key in columns if subject and subject < columns[key]]
    if not found and any(is_one_of(_BY_TIME, word) for word in words):
        found = table.find_all(kinds="date")
    if len(found) != 1:
        return None
    column = table.fields[found[0]]
    falls = is_one_of(_FALLING, ends[0]) if ends else column.has_word(_BEST_WHEN_HIGH)
    return {"key": column.key, "direction": "desc" if falls else "asc"}

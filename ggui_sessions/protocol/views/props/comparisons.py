"""Recognises what is read side by side: a few rows with many facts, or objects of one shape."""

from ...documents import Json
from ..nodes import Node
from ..words import mentions
from .ids import is_id, noun_of
from .tables import Table, ViewGuess

MOST_COMPARED = 4
_FEWEST_FACTS = 4
_FEWEST_MEASURES = 3
_LONGEST_REMARK = 240
_LONGEST_PASSAGE = 1500
_ALTERNATIVES = (
    "comparison|alternatives|candidates|finalists|shortlist|scenarios|options|choices|variants"
    "|proposals|quotes|offers|plans|tiers|concepts"
)
_COMPARING = "compar(e|es|ing|ison)|side.by.side"
_CHOOSING = "choose|pick|select|use|prefer|adopt|award"
_FOR = "pros|strengths|advantages|benefits|upsides?"
_AGAINST = "cons|concerns|weaknesses|disadvantages|drawbacks|downsides?|risks|trade ?offs?"
_COUNTS = {2: "two", 3: "three", 4: "four"}


def guess_comparison(table: Table, *, is_list: bool) -> ViewGuess:
    """Rows that would be a `list` have no columns, so their many measures would not line up."""
    rows = [row for row in table.row.samples if isinstance(row, dict)]
    if not (table.node.holds_rows and 2 <= table.count <= MOST_COMPARED) or table.reshaping:
        return ViewGuess({})
    # A queue that is being worked through must not turn on its side when four rows are left.
    if table.card.previous.get(table.node.key, {}).get("as") in ("table", "list"):
        return ViewGuess({})
    favourite = table.find("(is )?recommended", "badge")
    facts = [v for key, v in table.fields.items() if key not in (table.id, table.title, favourite)]
    shared = [one for one in facts if len(one.samples) == len(rows)]
    texts = [text for one in facts if table.kind_of(one) != "image" for text in one.samples]
    longest = max((len(text) for text in texts if isinstance(text, str)), default=0)
    if 3 * len(shared) < 2 * len(facts) or longest > _LONGEST_PASSAGE:
        return ViewGuess({})
    has_facts = len(shared) >= _FEWEST_FACTS
    is_asked = table.is_called("compare", _ALTERNATIVES, intent=_COMPARING)
    # Tiles stand side by side as well, and give a picture more room.
    if table.find(kinds="image"):
        return ViewGuess({}, is_asked and has_facts and longest <= _LONGEST_REMARK)
    if table.find(f"(.* )?({_FOR})") and table.find(f"(.* )?({_AGAINST})"):
        return ViewGuess({}, True)
    if is_asked or favourite or _is_one_chosen(table, is_list=is_list):
        return ViewGuess({}, has_facts or is_list)
    are_flat = not any(one.holds_rows for one in facts)
    has_measures = sum(one.type == "number" for one in shared) >= _FEWEST_MEASURES
    is_brief = are_flat and longest <= _LONGEST_REMARK
    return ViewGuess({}, is_list and has_facts and has_measures and is_brief)


def _is_one_chosen(table: Table, *, is_list: bool) -> bool:
    choices = (one for one in table.card.payloads if one.has_word(_CHOOSING))
    if any(_names_a_row(table, field) for one in choices for field in one.fields.values()):
        return True
    # "Three openings for a speech" counts what was written to be chosen from.
    said = f"({_CHOOSING}) (an?|one|your|between|from)"
    said += f"|^{_COUNTS[table.count]}" if is_list else ""
    return table.is_only_list and mentions(said, table.card.intent)


def _names_a_row(table: Table, field: Node) -> bool:
    is_own = field.key in (table.id, table.title) or noun_of(field) in table.nouns
    return field.is_scalar and (is_own or (is_id(field) and table.is_only_list))


def records_alike(holder: Node, views: Json) -> list[str]:
    """The largest set of an object's fields that are themselves objects of one shape."""
    shapes = {
        key: set(node.fields)
        for key, node in holder.fields.items()
        if views.get(key, {}).get("as") in ("record", "figures") and node.type == "object"
        if node.samples and views[key].get("compared") is not False
        if not any(one.holds_rows for _, one in node.walk(2))
    }
    sets = [[key for key in shapes if _are_alike(shapes[key], one)] for one in shapes.values()]
    largest = max(sets, key=len, default=[])
    return largest if 2 <= len(largest) <= MOST_COMPARED else []


def _are_alike(one: set[str], other: set[str]) -> bool:
    shared = len(one & other)
    return shared >= 3 and 3 * shared >= 2 * len(one | other)

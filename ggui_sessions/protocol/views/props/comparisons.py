"""Recognises what is read side by side: a few rows with many facts, or objects of one shape."""

from ...documents import Json
from ..nodes import Node
from .tables import Table, ViewGuess

MOST_COMPARED = 4
_FEWEST_FACTS = 4
_FEWEST_MEASURES = 3
_LONGEST_PASSAGE = 240
_ALTERNATIVES = "comparison|alternatives|candidates|finalists|shortlist|scenarios"
_COMPARING = "compar(e|es|ing|ison)|side.by.side"


def guess_comparison(table: Table, *, is_list: bool) -> ViewGuess:
    """Rows that would be a `list` have no columns, so their many measures would not line up."""
    rows = [row for row in table.row.samples if isinstance(row, dict)]
    if not (table.node.holds_rows and 2 <= table.count <= MOST_COMPARED) or table.reshaping:
        return ViewGuess({})
    # A queue that is being worked through must not turn on its side when four rows are left.
    if table.card.previous.get(table.node.key, {}).get("as") in ("table", "list"):
        return ViewGuess({})
    facts = [one for key, one in table.fields.items() if key not in (table.id, table.title)]
    shared = [one for one in facts if len(one.samples) == len(rows)]
    are_alike = len(shared) >= _FEWEST_FACTS and 3 * len(shared) >= 2 * len(facts)
    texts = [text for one in facts if table.kind_of(one) != "image" for text in one.samples]
    are_short = all(len(text) <= _LONGEST_PASSAGE for text in texts if isinstance(text, str))
    are_flat = not any(one.holds_rows for one in facts)
    measures = [one for one in shared if one.type == "number"]
    has_measures = is_list and len(measures) >= _FEWEST_MEASURES and not table.find(kinds="image")
    is_asked = table.is_called("compare", _ALTERNATIVES, intent=_COMPARING)
    return ViewGuess({}, are_alike and are_short and (is_asked or (has_measures and are_flat)))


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

"""Recognises a list of groups, such as aisles that each hold items, whose inner rows are acted on.

Such a list is read as its inner rows, each under its group's heading, so that they can be ticked
and have buttons.
"""

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import singular
from .ids import is_id

GROUPED_VIEWS = ("table", "list", "checklist", "gallery")


def grouping_of(node: Node, hint: Json, action_words: set[str]) -> Json:
    """The options `within` and `group`, or nothing if the outer rows are more than headings."""
    outer = node.item.fields
    lists = [one for one in outer.values() if one.holds_rows]
    headings = [one for one in outer.values() if one not in lists and not is_id(one)]
    if len(lists) != 1 or len(headings) != 1 or hint.get("as") not in (None, *GROUPED_VIEWS):
        return {}
    [rows], [heading] = lists, headings
    inner_words = {singular(rows.last_word), *(rows.item.fields.keys() - outer.keys())}
    is_acted_on = inner_words & action_words or hint.get("as") in ("checklist", "gallery")
    named = [hint.get("title"), *hint.get("show", ()), *hint.get("fields", ())]
    is_about_outer = any(key in named for key in outer.keys() - rows.item.fields.keys())
    if heading.type != "string" or heading.is_secret or is_about_outer or not is_acted_on:
        return {}
    return {"within": rows.key, "group": f"{PARENT}.{heading.key}"}

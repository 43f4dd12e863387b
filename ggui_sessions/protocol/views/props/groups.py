"""Recognises a list of groups, such as aisles that each hold items, whose inner rows are acted on.

Such a list is read as its inner rows, each under its group's heading, so that they can be ticked
and have buttons.
"""

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import singular
from .ids import is_id, noun_of

GROUPED_VIEWS = ("table", "list", "checklist", "gallery")


def grouping_of(node: Node, hint: Json, payloads: list[Node]) -> Json:
    """The options `within` and `group`, or nothing if the outer rows are more than headings."""
    outer = node.item.fields
    lists = [one for one in outer.values() if one.holds_rows]
    headings = [one for one in outer.values() if one not in lists and not is_id(one)]
    if len(lists) != 1 or len(headings) != 1 or hint.get("as") not in (None, *GROUPED_VIEWS):
        return {}
    [rows], [heading] = lists, headings
    named = [hint.get("title"), *hint.get("show", ()), *hint.get("fields", ())]
    is_about_outer = any(key in named for key in outer.keys() - rows.item.fields.keys())
    if heading.type != "string" or heading.is_secret or is_about_outer:
        return {}
    is_asked = "within" in hint or hint.get("as") in ("checklist", "gallery")
    if not (is_asked or _acts_on_inner_rows_alone(node, rows, payloads)):
        return {}
    return {"within": rows.key, "group": f"{PARENT}.{heading.key}"}


def _acts_on_inner_rows_alone(node: Node, rows: Node, payloads: list[Node]) -> bool:
    """False if an action takes an id that may be a group's, and nothing that names an inner row."""
    noun = singular(rows.last_word)
    own = {key for key, one in rows.item.fields.items() if is_id(one) or one.type == "boolean"}
    own -= node.item.fields.keys()

    def names_inner(field: Node) -> bool:
        return field.key in own or (is_id(field) and noun_of(field) == noun)

    inner = [one for one in payloads if any(map(names_inner, one.fields.values()))]
    with_ids = [one for one in payloads if any(map(is_id, one.fields.values()))]
    groups_have_ids = any(map(is_id, node.item.fields.values()))
    return bool(inner) and not (groups_have_ids and set(with_ids) - set(inner))

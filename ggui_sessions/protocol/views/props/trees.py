"""Recognises rows that hold rows of their own kind, as folders or an organisation's staff do."""

from ...documents import Json
from ..nodes import Node
from ..words import mentions

TREES = "tree|hierarchy|org(ani[sz]ation)? ?chart|outline"


def children_of(node: Node, hint: Json, intent: str) -> Json:
    """The option `children`, which names the field that holds a row's own rows, or nothing."""
    row = node.single
    lists = [one for one in row.fields.values() if one.holds_rows]
    # Inner rows may have a schema of their own, whose secrets the outer rows' view would show.
    if len(lists) != 1 or hint.get("as") not in (None, "tree") or node.schema.holds_secret:
        return {}
    [inner] = lists
    is_said = hint.get("as") or mentions(TREES, f"{node.name} {intent}")
    is_named = is_said or inner.named("sub.*|replies|(direct )?reports")
    is_alike = inner.item.fields.keys() <= row.fields.keys()
    is_recursive = inner.key in inner.item.fields
    return {"children": inner.key} if is_recursive or (is_named and is_alike) else {}

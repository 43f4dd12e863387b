"""Recognises rows that hold rows of their own kind, as folders or an organisation's staff do."""

from collections.abc import Iterable
from itertools import islice

from ...documents import Json
from ..nodes import SAMPLE_SIZE, Node
from ..rows import PARENT
from ..words import mentions

TREES = "tree|hierarchy|org(ani[sz]ation)? ?chart|outline"
# Tasks and comments are better on a board, a checklist or a chat, unless a tree is asked for.
_OF_OTHER_VIEWS = "sub ?(tasks|items|steps)|replies"


def children_of(node: Node, hint: Json, intent: str) -> Json:
    """The option `children`, which names the field that holds a row's own rows, or nothing."""
    row = node.single
    lists = [one for one in row.fields.values() if one.holds_rows]
    # Inner rows may have a schema of their own, whose secrets the outer rows' view would show.
    if len(lists) != 1 or hint.get("as") not in (None, "tree") or node.schema.holds_secret:
        return {}
    [inner] = lists
    if inner.key in [*hint.get("show", ()), *hint.get("fields", ())]:
        return {}
    is_said = hint.get("as") or mentions(TREES, f"{node.name} {intent}")
    if inner.key in inner.item.fields:
        is_tree = is_said or not inner.named(_OF_OTHER_VIEWS)
    else:
        is_own_kind = inner.name.replace(" ", "") == f"sub{node.last_word}"
        is_named = is_own_kind or inner.named(f"children|nodes|{_OF_OTHER_VIEWS}")
        is_alike = inner.item.fields.keys() <= row.fields.keys()
        shared = [one for key, one in inner.item.fields.items() if key in row.fields]
        # The last level may have fields of its own, as a file has a size that its folder lacks.
        has_leaves = bool(shared) and len(shared) == len(row.fields) - 1
        is_said = is_said or any(one.named("path") for one in shared)
        is_staff = is_alike and inner.named("(direct )?reports")
        is_tree = is_staff or ((is_alike or has_leaves) and is_said and is_named)
    return {"children": inner.key} if is_tree else {}


def tree_sample(rows: Iterable[Json]) -> list[Json]:
    """Some of the top rows and some of those below, as the first branch alone may be very long."""
    first = list(islice(rows, SAMPLE_SIZE**2))
    top = [row for row in first if PARENT not in row][: SAMPLE_SIZE // 2]
    return [*top, *(row for row in first if PARENT in row)][:SAMPLE_SIZE]

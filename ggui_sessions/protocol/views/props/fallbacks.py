"""Draws a list as a table if the view that the agent asked for could not show its rows."""

from ...contracts import Finding
from ...contracts.wording import clip, comma_list
from ...documents import Json
from ..nodes import Node
from .lists import LIST_VIEWS
from .reshaping import RESHAPING
from .spans import can_be_placed
from .tables import CardData, Table

CODE = "VIEW_REPLACED"
_KEPT = ("label", "id", "title", "group", "fields", "show", *RESHAPING)


def table_instead(node: Node, card: CardData, hint: Json) -> tuple[Json, Finding] | None:
    """The hint to use in place of this one, and a warning that says how to mend it."""
    name = hint.get("as")
    view = LIST_VIEWS.get(name or "table")
    if not view or not (view.needs or "within" in hint) or node.is_secret:
        return None
    if name == "figures" and node.type == "object":
        return None
    table = Table(node, card, hint)
    if _has_nothing_within(table):
        option, advice = "within", "No row holds rows there. Name a field that holds a list."
        kept = {key: hint[key] for key in ("label",) if key in hint}
    elif name and (fault := _unmet_need(name, table)):
        option, advice = fault
        kept = {key: hint[key] for key in _KEPT if key in hint}
        if "show" in kept:
            drawn = [hint.get(role) for role in view.roles if role != "id"]
            drawn = [key for key in drawn if isinstance(key, str) and key in table.fields]
            kept["show"] = list(dict.fromkeys([*drawn, *kept["show"]]))
    else:
        return None
    message = f"The list is drawn as a table. {advice}"
    return kept | {"as": "table"}, Finding(CODE, "warn", f"{_path_of(node)}.{option}", message)


def _has_nothing_within(table: Table) -> bool:
    """Lists that are merely empty may fill, as a board's columns do."""
    key, outer = table.hint.get("within"), table.node.item.samples
    if not key or not table.node.holds_rows or not outer:
        return False
    return not any(isinstance(row.get(key), list) for row in outer)


def missing_role(name: str, table: Table) -> str | None:
    """A role without which this view cannot be drawn, and for which no field is named or found."""
    if not table.fields or (name == "checklist" and table.has_bare_values):
        return None
    known = LIST_VIEWS[name].rule(table).options | table.hint
    return next((role for role in LIST_VIEWS[name].needs if not known.get(role)), None)


def _unmet_need(name: str, table: Table) -> tuple[str, str] | None:
    # A new view with no such field is refused, but the rows can change under a stored one.
    if role := missing_role(name, table):
        return role, f'"{name}" needs `{role}`. Name one of: {comma_list(table.fields)}'
    if name not in ("calendar", "gantt") or not table.fields:
        return None
    known = LIST_VIEWS[name].rule(table).options | table.hint
    if can_be_placed(table, known, needs_date=name != "gantt"):
        return None
    return "start", (
        f"`{clip(known['start'])}` holds no dates. Write them as 2031-03-04 or 2031-03-04T09:30, "
        "or let `day` name a field that holds the date."
    )


def _path_of(node: Node) -> str:
    *inner, root = node, *node.ancestors
    section = "props" if inner and root.fields.get(inner[-1].key) is inner[-1] else "streams"
    keys = [clip(one.key) for one in reversed(inner) if one.parent and one.parent.type != "array"]
    return ".".join(["view", section, *keys])

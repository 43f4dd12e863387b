"""Connects related props: single places on one map, two texts in one diff, and names for ids."""

from ...documents import Json
from ..nodes import Node
from ..words import is_one_of
from .ids import is_id, noun_of
from .tables import Listing, Table

_ABOVE = "parent|father|mother|manager|supervisor|boss"
_OLD = "before|old|original|current|existing|previous"
_NEW = "after|new|modified|revised|proposed|amended|edited|suggested|rewritten"
_FEWEST_WORDS = 8


def hints_for_redlines(root: Node, hints: Json) -> Json:
    """`originalClause` and `proposedClause` are one diff, if they are versions of one text."""

    def called(pattern: str) -> dict[tuple[str, ...], Node]:
        return {
            tuple(word for word in node.words if not is_one_of(f"{pattern}|text", word)): node
            for key, node in root.fields.items()
            if node.has_word(pattern) and node.type == "string" and node.samples
            if not node.is_secret and hints.get(key, {}).get("as") in (None, "diff")
        }

    olds = called(_OLD)
    found: Json = {}
    for thing, new in called(_NEW).items():
        if not (old := olds.get(thing)) or old is new:
            continue
        before, after = (set(one.samples[0].split()) for one in (old, new))
        is_long = max(len(before), len(after)) >= _FEWEST_WORDS
        if is_long and 3 * len(before & after) >= min(len(before), len(after)):
            redline = {"as": "diff", "against": old.key, "label": f"{old.label} → {new.label}"}
            found |= {new.key: redline | hints.get(new.key, {}), old.key: {"as": "hidden"}}
    return found


def join_maps(root: Node, views: Json) -> None:
    """Single places, such as a pickup and a driver, are markers on the card's first map."""
    maps = [node for key, node in root.fields.items() if views[key]["as"] == "map"]
    maps.sort(key=lambda node: node.type != "array")
    for node in maps[1:]:
        if node.named("(map )?(center|centre)"):
            views[node.key] = {"as": "hidden"}
        else:
            views[node.key].setdefault("into", maps[0].key)
    if maps and "zoom" in views:
        views["zoom"] = {"as": "hidden"}


def show_names_for_ids(listings: list[Listing]) -> None:
    """A row's `assignee_id` is shown as the name that it has in `assignees` or `people`."""
    for listing in listings:
        table = listing.table
        others = [
            one for one in listings if one is not listing and one.table.id and one.table.title
        ]
        for key, node in table.fields.items():
            is_foreign = is_id(node) or names_own_row(table, node)
            is_foreign = is_foreign and node.is_scalar and key != table.id
            if not is_foreign or key in table.hint.get("fields", {}) or "show" in table.hint:
                continue
            noun = noun_of(node)
            people = [one for one in others if one.holds_people and noun in ("assignee", "owner")]
            named = [one for one in others if one.is_called(noun)] or people
            if not named and names_own_row(table, node):
                named = [listing]
            if len(named) == 1:
                names = {
                    "in": named[0].path,
                    "id": named[0].table.id,
                    "title": named[0].table.title,
                }
                label = node.label.removesuffix(" ID")
                listing.view["fields"][key] = {"as": "lookup", "label": label, **names}


def names_own_row(table: Table, field: Node) -> bool:
    """In a tree, a row's `parent_id` is the id of another row of the same list."""
    ids = table.fields.get(table.id or "")
    if not ids or table.title in (None, table.id) or table.is_secret([table.title, field.key]):
        return False
    is_above = is_one_of(_ABOVE, noun_of(field)) or field.has_word("parent|depends|predecessor")
    is_above = is_above or field.named("reports to( id)?")
    return is_above and any(one in ids.samples for one in field.samples)

"""Connects related props: single places on one map, two texts in one diff, and names for ids."""

from ...documents import Json
from ..nodes import Node
from ..rows import value_at
from ..words import is_one_of
from .ids import is_id, is_internal, noun_of
from .tables import Listing, Table

_ABOVE = "parent|father|mother|sire|dam|manager|supervisor|boss"
_EARLIER = "depends|dependencies|predecessors|blocked|after"
_OLD = "before|old|original|current|existing|previous"
_NEW = "after|new|modified|revised|proposed|amended|edited|suggested|rewritten"
_POINTERS = "current|active|playing|next|winning|winner|leading|recommended|best"
_FEWEST_WORDS = 8
_FIRST_GROUPED = 1000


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
        if are_versions(old.samples[0], new.samples[0]):
            redline = {"as": "diff", "against": old.key, "label": f"{old.label} → {new.label}"}
            found |= {new.key: redline | hints.get(new.key, {}), old.key: {"as": "hidden"}}
    return found


def are_versions(old: str, new: str) -> bool:
    """Whether two texts share enough words for their differences to be worth marking."""
    before, after = set(old.split()), set(new.split())
    is_long = max(len(before), len(after)) >= _FEWEST_WORDS
    return is_long and 3 * len(before & after) >= min(len(before), len(after))


def join_maps(root: Node, views: Json) -> None:
    """Other places are markers on the card's first map. Beside a list, a record stays a record."""
    maps = [node for key, node in root.fields.items() if views[key]["as"] == "map"]
    maps.sort(key=lambda node: node.type != "array")
    for node in maps[1:]:
        if node.named("(map )?(center|centre)"):
            views[node.key] = {"as": "hidden"}
        else:
            views[node.key].setdefault("into", maps[0].key)
            if node.type == "object" and maps[0].type == "array":
                _as_record(views[node.key])
    if maps and "zoom" in views:
        views["zoom"] = {"as": "hidden"}


def _as_record(view: Json) -> None:
    """Its position is written out, since the marker that it lends is on another prop's map."""
    view["as"] = "record"
    view.pop("id", None)
    for key, field in view["fields"].items():
        if field["as"] == "image":
            view.setdefault("image", key)
        elif field["as"] == "map" and view["lat"].startswith(f"{key}."):
            _as_record(field)


def show_names_for_ids(listings: list[Listing]) -> None:
    """A row's `assignee_id` is shown as the name that it has in `assignees` or `people`."""
    for listing in listings:
        table = listing.table
        others = [
            one for one in listings if one is not listing and one.table.id and one.table.title
        ]
        for key, node in table.fields.items():
            is_foreign = is_id(node) or names_own_row(table, node)
            is_foreign = is_foreign or any(_holds_hidden_ids(node, one) for one in others)
            is_foreign = is_foreign and node.is_scalar and key != table.id
            is_foreign = is_foreign or _lists_own_rows(table, node)
            is_foreign = is_foreign and key not in listing.view.get("branches", ())
            if not is_foreign or key in table.hint.get("fields", {}) or "show" in table.hint:
                continue
            noun = noun_of(node)
            people = [one for one in others if one.holds_people and noun in ("assignee", "owner")]
            named = [one for one in others if one.is_called(noun)] or people
            if _lists_own_rows(table, node) or (not named and names_own_row(table, node)):
                named = [listing]
            if len(named) == 1:
                names = {
                    "in": named[0].path,
                    "id": named[0].table.id,
                    "title": named[0].table.title,
                }
                label = node.label.removesuffix(" ID")
                lookup = {"as": "lookup", **names}
                view = lookup if node.is_scalar else {"as": "tags", "item": lookup}
                listing.view["fields"][key] = view | {"label": label}


def show_row_numbers_as_text(listings: list[Listing]) -> None:
    """A row's number such as 4003 gets no separator, nor do the fields that name rows by it."""
    for listing in listings:
        table, views = listing.table, listing.view["fields"]
        ids = table.fields.get(table.id or "")
        # Small numbers equal some rows' ids by chance.
        if not ids or ids.type != "number" or min(ids.samples, default=0) < _FIRST_GROUPED:
            continue
        for key in views.keys() & table.fields.keys() - table.hint.get("fields", {}).keys():
            view, held = views[key].get("item", views[key]), table.fields[key].single.samples
            if view["as"] == "number" and held and all(one in ids.samples for one in held):
                view["as"] = "text"


def _holds_hidden_ids(field: Node, listing: Listing) -> bool:
    """A `plannedTide` may hold the id of one of the `tides`, which the card shows nowhere."""
    table = listing.table
    ids = table.fields.get(table.id or "")
    if not ids or field.type != "string" or field.is_secret or table.reshaping:
        return False
    is_hidden = listing.view["fields"].get(ids.key) == {"as": "hidden"} and table.title != table.id
    is_held = bool(field.samples) and all(one in ids.samples for one in field.samples)
    return is_hidden and is_held and listing.is_called(noun_of(field))


def _lists_own_rows(table: Table, field: Node) -> bool:
    """A task's `dependsOn` lists other tasks by their ids."""
    ids = table.fields.get(table.id or "")
    if not ids or table.title in (None, table.id):
        return False
    if field.type != "array" or field.item.is_secret or table.is_secret(table.title):
        return False
    # Bare numbers equal some rows' ids by chance.
    is_telling = field.item.type == "string" or field.has_word(_EARLIER)
    held = field.item.samples
    return (
        bool(held) and is_telling and not is_id(field) and all(one in ids.samples for one in held)
    )


def show_rows_for_props(root: Node, views: Json, listings: list[Listing], hints: Json) -> None:
    """`nowPlaying: "t2"` is shown as the name of the one row that has that hidden id."""
    for key, node in root.fields.items():
        is_pointer = views[key]["as"] == "hidden" and is_id(node) and node.has_word(_POINTERS)
        is_text = views[key]["as"] == "text" and node.type == "string"
        if key in hints or node.is_secret or not node.samples or not (is_pointer or is_text):
            continue
        found = [one for one in listings if _has_hidden_id(one, node)]
        if len(found) == 1:
            table, label = found[0].table, node.label.removesuffix(" ID")
            names = {"in": found[0].path, "id": table.id, "title": table.title}
            views[key] = {"as": "lookup", "label": label, **names}


def _has_hidden_id(listing: Listing, prop: Node) -> bool:
    table = listing.table
    ids = table.fields.get(table.id or "")
    if not ids or table.reshaping or table.title in (None, table.id):
        return False
    if table.is_secret([table.id, table.title]) or not (is_internal(ids) and listing.holds_many):
        return False
    # A bare number equals some row's id by chance.
    is_telling = not str(prop.samples[0]).isdecimal() or listing.is_called(noun_of(prop))
    rows = table.node.samples[0] if table.node.samples else []
    return is_telling and any(value_at(row, ids.key) == prop.samples[0] for row in rows)


def names_own_row(table: Table, field: Node) -> bool:
    """In a tree, a row's `parent_id` is the id of another row of the same list."""
    ids = table.fields.get(table.id or "")
    if not ids or table.title in (None, table.id) or table.is_secret([table.title, field.key]):
        return False
    is_above = is_one_of(_ABOVE, noun_of(field)) or field.has_word("parent|depends|predecessor")
    is_above = is_above or field.named("reports to( id)?")
    return is_above and any(one in ids.samples for one in field.samples)

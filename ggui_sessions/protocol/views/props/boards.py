"""Guesses whether a list is a kanban board, which field holds a row's column, and the columns."""

from typing import Any

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import key_of, singular, value_label, words_of
from .ids import is_id, noun_of
from .reshaping import COLUMN_LISTS
from .tables import Table, ViewGuess

_MOST_PLACES = 8
_DESTINATIONS = "column|lane|list|stage|status|state|to|target|destination"


def guess_board(table: Table) -> ViewGuess:
    if table.reshaping.get("entries"):
        columns = [{"value": key, "label": n.label} for key, n in table.node.fields.items()]
        is_obvious = table.is_called("board", "board|kanban|columns", intent="kanban|board")
        return ViewGuess({"column": f"{PARENT}.name", "columns": columns}, is_obvious)
    if "within" in table.reshaping:
        outer = Table(table.node, table.card, {}, reshape=False)
        holder = f"{PARENT}.{outer.id or outer.title}"
        nested = {"column": holder, "columns": _columns_of(outer.node, table)}
        return ViewGuess(nested, table.node.named(COLUMN_LISTS))
    names = "(.* )?(column|lane|stage|list|bucket)( id)?", "(.* )?(status|state|phase)( id)?"
    column = table.hint.get("column") or table.find(names[0]) or table.find(names[1])
    is_free = "columns" not in table.hint and not (table.hint.get("column") or table.find(names[0]))
    places = _places_moved_between(table) if is_free else None
    if places and places["column"] != column:
        return ViewGuess(places, True)
    if not (column := column or table.find(kinds="badge") if table.hint else column):
        return ViewGuess({})
    field = table.row.at(column)
    lists = [node for _, node in table.card.props_named(COLUMN_LISTS) if node is not table.node]
    lists = [node for node in lists if node.type == "array"]
    listed = next((node for node in lists if _are_columns_for(field, node, table)), None)
    options: Json = {"column": column}
    if isinstance(named := table.hint.get("columns"), str):
        listed = table.card.root.at(named)
    if isinstance(named, list):
        options["columns"] = list(map(column_from, named))
    elif listed:
        options["columns"] = _columns_of(listed, table)
    elif field and (allowed := field.schema.options or _columns_in_actions(field, table)):
        options["columns"] = [{"value": value, "label": label} for value, label in allowed]
    is_obvious = (
        table.is_called("board", "board|kanban|cards", intent="kanban|board|pipeline")
        or bool(listed and not listed.named("statuses"))
        or bool(field and field.has_word("column|lane") and not table.find("row|line"))
        or bool("columns" in options and (_is_moved_across(table) or _is_staged(field, table)))
    )
    # A pipeline's jobs pass through their stages by themselves, but a workshop's are moved.
    is_run = table.node.has_word("steps|jobs") and not table.card.action_words & {"move", "drag"}
    # Each of the `lanes` has its own `lane`, and so would be alone in its column.
    is_own_name = bool(field and field.name in table.nouns and field.never_repeats)
    is_obvious = is_obvious and not is_run and not is_own_name
    return ViewGuess(options, is_obvious, (listed,) if listed else ())


def _is_moved_across(table: Table) -> bool:
    """`moveAct {id, position}` changes the order of the rows, and not their column."""
    moves = [one for one in table.card.payloads if one.has_word("move|drag")]
    asked = [field for one in moves for field in one.fields.values() if not is_id(field)]
    is_reordering = bool(asked) and all(one.ends_on("position|index|direction") for one in asked)
    is_reordering = is_reordering and all(len(one.fields) == 2 for one in moves)
    return bool(table.card.action_words & {"move", "drag"}) and not is_reordering


def _is_staged(column: Node | None, table: Table) -> bool:
    """`bump {number, stage}` does nothing but take a row to another stage, whatever its verb."""
    forms = [set(one.fields) for one in table.card.payloads]
    return bool(column and column.named("stage") and {table.id, column.key} in forms)


def _places_moved_between(table: Table) -> Json | None:
    """`moveGuest {guestId, table}` takes a row from one of a few places to another."""
    # Rows that have a time are moved on a calendar.
    if table.find("(.* )?(starts?|begins?)( .*)?|time"):
        return None
    lists = {singular(one.last_word): one for one in table.card.lists_of_rows}
    for payload in table.card.payloads:
        if not payload.has_word("move") or len(payload.fields) != 2:
            continue
        subject, destination = payload.fields.values()
        name = destination.name.removeprefix("new ").removeprefix("to ")
        field = next((one for one in table.fields.values() if one.name == name), None)
        own = table.fields.get(subject.key)
        names_a_row = is_id(subject) or (own is not None and own.never_repeats)
        if not field or not names_a_row or not field.is_scalar:
            continue
        if lists.get(noun_of(subject), table.node) is not table.node:
            continue
        columns = [{"value": value, "label": label} for value, label in destination.schema.options]
        if is_id(field) and noun_of(field) in lists:
            columns = _columns_of(lists[noun_of(field)], table)
            table.card.props_copied.add(lists[noun_of(field)])
        values = [one["value"] for one in columns]
        is_among = not field.samples or any(one in values for one in field.samples)
        if 1 < len(values) <= _MOST_PLACES and is_among:
            return {"column": field.key, "columns": columns}
    return None


def _are_columns_for(field: Node | None, listed: Node, table: Table) -> bool:
    """A case's `stages` are not the columns of its documents, if none of these is in one."""
    names = {words_of(str(name)) for one in _columns_of(listed, table) for name in one.values()}
    held = {words_of(str(one)) for one in field.samples} if field else set()
    return not names or not held or bool(names & held)


def _columns_in_actions(column: Node, table: Table) -> list[tuple[Any, str]]:
    """The enum of an action's field that sets a card's column, whatever that field is called."""
    is_moved = bool(table.card.action_words & {"move", "drag"})

    def fit(field: Node) -> tuple[bool, int, int]:
        values = [value for value, _ in field.schema.options]
        known = sum(sample in values for sample in column.samples)
        is_named = field.last_word == column.last_word or field.has_word(_DESTINATIONS)
        if is_named:
            return bool(known or is_moved or not column.samples), known, len(values)
        return 0 < known == len(column.samples), known, len(values)

    best = max(table.card.action_enums, key=fit, default=None)
    return best.schema.options if best and fit(best)[0] else []


def column_from(given: Any) -> Json:
    """A board's column, from its bare value or from an object such as `{id, title}`."""
    if not isinstance(given, dict):
        return {"value": given, "label": value_label(given)}
    names = [given[key] for key in ("label", "title", "name") if given.get(key) is not None]
    values = [given[key] for key in ("value", "id", "key", "status") if key in given]
    value = next(iter(values or names), None)
    return {"value": value, "label": key_of(names[0]) if names else value_label(value)}


def _columns_of(node: Node, beside: Table) -> list[Json]:
    """Each row of a second list, as the `value` that cards name it by and a `label`."""
    listed = next((sample for sample in node.samples if isinstance(sample, list)), [])[:100]
    if not node.holds_rows:
        return [column_from(item) for item in listed if item is not None]
    items = [item for item in listed if isinstance(item, dict)]
    columns = Table(node, beside.card, {}, reshape=False)
    key = columns.id or columns.find("value|status") or columns.title
    cards = beside.fields.get(beside.find("(.* )?(column|lane|stage|list|status)( id)?") or "")
    titles = [item.get(columns.title) for item in items]
    if cards and cards.samples and all(value in titles for value in cards.samples):
        key = columns.title
    return [
        {"value": item.get(key), "label": key_of(item.get(columns.title, item.get(key)))}
        for item in items
    ]

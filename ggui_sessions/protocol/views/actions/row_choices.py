"""Writes a list's rows into a form as choices, each with its name and a few short facts."""

from collections.abc import Sequence

from ...documents import Json
from ..nodes import Node
from ..props.tables import Listing
from ..rows import rows_of, value_at
from ..words import key_of, plain_words, value_label
from .plan import ActionPlan

MAX_CHOICES = 200
MAX_ENTRIES = 40
MAX_FACTS = 3
LONGEST_FACT = 40
MAX_FACT_WORDS = 5


def facts_of(listing: Listing) -> tuple[list[str], list[str]]:
    """The fields that are written beside a row's name, and those that only its list can show."""
    table, views = listing.table, listing.view["fields"]
    shown = [key for key in table.fields if key not in (table.id, table.title)]
    shown = [key for key in shown if views.get(key, {}).get("as") != "hidden"]
    plain = [
        key
        for key in shown
        if views.get(key, {}).get("as") in ("text", "number", "badge")
        if table.fields[key].is_scalar
        and not holds_sentences(table.fields[key])
        and not views[key].keys() & {"unitFrom", "labels", "decimals", "of", "scaled", "percent"}
    ][:MAX_FACTS]
    return plain, [key for key in shown if key not in plain]


def holds_sentences(column: Node) -> bool:
    texts = (one for one in column.samples if isinstance(one, str))
    return any(len(one) > LONGEST_FACT or len(one.split()) > MAX_FACT_WORDS for one in texts)


def _fact(listing: Listing, row: Json, key: str) -> str:
    view, value = listing.view["fields"][key], value_at(row, key)
    if value is None or value == "":
        return ""
    text = value_label(value) if view["as"] == "badge" else key_of(value)
    return f" · {view.get('label', plain_words(key))}: {text} {view.get('unit', '')}".rstrip()


def rows_as_choices(
    plan: ActionPlan, listing: Listing, column: str, field: Node, facts: Sequence[str] = ()
) -> list[Json]:
    """Every row as an option of the field, or none if the field cannot hold some row's id."""
    props, table = plan.card.props, listing.table
    plan.props_copied.add(table.node)
    rows = rows_of(listing.view, value_at(props, listing.path), props)
    names = {}
    for row in rows[:MAX_CHOICES]:
        value = value_at(row, column)
        value = str(value) if field.type == "string" and type(value) is int else value
        if type(value) is not (int if field.type == "number" else str):
            return []
        names[value] = key_of(value_at(row, table.title) or value)
        names[value] += "".join(_fact(listing, row, key) for key in facts)
    if len(rows) > MAX_CHOICES or table.is_secret([column, table.title]):
        return []
    return [{"const": value, "title": name} for value, name in names.items()]

"""Finds the props that are limits or targets of a chart's readings, which it draws as lines."""

from ...documents import Json
from ..nodes import Node
from ..spelling import label_of
from ..words import is_one_of
from .tables import Listing, Table, hides_field
from .units import split_unit

_LIMITS = "limit|threshold|max|maximum|min|minimum|ceiling|floor|setpoint"
_TARGETS = "target|goal"
_QUALIFIERS = "upper|lower|high|low|safe|legal|alarm|alert|warning|action|trigger"
_MOST_LIMITS = 3


def limits_for(table: Table, measures: list[str], *, is_line: bool) -> dict[str, str]:
    """Each limit's label, by its path. A target beside bars may be meant for their sum."""
    kinds = f"{_LIMITS}|{_TARGETS}" if is_line else _LIMITS
    fields = [table.fields[key] for key in measures if key in table.fields]
    found = {
        path: node.title or label_of(node.key, table.card.spellings, words=len(split_unit(node)[0]))
        for path, node in table.card.props_named(f"(.* )?({kinds})( .*)?")
        if node.type == "number" and node.samples
        if any(_bounds(node, field, is_only=len(fields) == 1) for field in fields)
    }
    return found if len(found) <= _MOST_LIMITS else {}


def drop_hidden_limits(listings: list[Listing], hints: Json) -> None:
    """A prop that the agent hides is drawn as a line only if the chart's own `limits` name it."""
    for listing in listings:
        if "limits" in listing.view and "limits" not in listing.table.hint:
            guessed = listing.view.pop("limits").items()
            if shown := {path: label for path, label in guessed if not _is_hidden(path, hints)}:
                listing.view["limits"] = shown


def _is_hidden(path: str, hints: Json) -> bool:
    prop, _, field = path.partition(".")
    hint = hints.get(prop, {})
    return hint.get("as") == "hidden" or (bool(field) and hides_field(hint, field))


def _bounds(limit: Node, field: Node, *, is_only: bool) -> bool:
    """It has the readings' unit, names nothing else, and is about their size."""
    (words, unit), (measured, its_unit) = split_unit(limit), split_unit(field)
    subject = {one for one in words if not is_one_of(f"{_LIMITS}|{_TARGETS}|{_QUALIFIERS}", one)}
    is_meant = subject <= set(measured) if subject else is_only or unit is not None
    values = [one for one in field.samples if isinstance(one, int | float) and abs(one) < 1e300]
    if not (is_meant and values and unit in (None, its_unit)):
        return False
    reach = max(map(abs, values))
    return bool(min(values) - reach / 2 <= limit.samples[0] <= max(values) + reach)

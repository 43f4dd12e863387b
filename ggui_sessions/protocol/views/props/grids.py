"""Guesses whether a list is a grid of rows by columns, such as a heatmap or people by dates."""

from ..nodes import Node
from ..words import mentions
from .ids import is_id
from .scalars import is_date
from .tables import NUMBERS, Table, ViewGuess

_GRIDS = "heat ?map|matrix"
# A rate such as `errorsPerSession` is no time.
_TIMES = r"(?!.* per[ \d])(.* )?(date|day|weekday|hour|time|slot|week|month|shift|session)s?"
_FEWEST_CELLS = 6


def guess_grid(table: Table) -> ViewGuess:
    names = f"{_GRIDS}|heat|grid"
    is_asked = table.is_called("grid", names, intent=_GRIDS if table.is_only_list else "")
    return _of_lines(table, is_asked) or _of_cells(table, is_asked)


def _of_lines(table: Table, is_asked: bool) -> ViewGuess | None:
    """Each row is a line of the grid, and one of its fields holds all of that line's cells."""
    for key, field in table.fields.items():
        if field.is_scalar or field.holds_rows or table.hint.get("column", key) != key:
            continue
        across = _names_of_columns(table, field)
        options = {"row": table.title, "column": key, "across": across and across[0]}
        are_times = across[1].named(_TIMES) if across else _has_dates_as_keys(field)
        # Numbers over time are a chart, unless a heatmap is asked for.
        is_plain = are_times and field.item.type != "number" and table.count > 1
        if across or is_plain or is_asked or table.hint.get("as"):
            is_obvious = bool(table.title and (is_plain or (is_asked and across)))
            return ViewGuess(options, is_obvious, across[1:] if across else ())
    return None


def _names_of_columns(table: Table, cells: Node) -> tuple[str, Node] | None:
    """The list that has each value that the rows name, or a name for each of their numbers."""
    held = {str(one) for value in cells.samples if isinstance(value, dict | list) for one in value}
    for path, node in table.card.root.walk(2):
        if node.type != "array" or node.item.type != "string" or node.item.is_secret:
            continue
        names = node.samples[0] if node.samples else []
        if cells.item.type == "number":
            if all(len(value) == len(names) for value in cells.samples):
                return path, node
        elif held and held <= set(map(str, names)):
            return path, node
    return None


def _has_dates_as_keys(field: Node) -> bool:
    has_values = all(one.is_scalar for one in field.fields.values())
    return len(field.fields) > 1 and has_values and all(map(is_date, field.fields))


def _of_cells(table: Table, is_asked: bool) -> ViewGuess:
    """Each row is one cell, and two of its fields say where that lies."""
    keys = [key for key in table.find_all() if table.fields[key].is_scalar and key != table.id]
    shown = [key for key in keys if not is_id(table.fields[key])]
    measures = [key for key in table.find_all(kinds=f"{NUMBERS}|progress") if key in shown]
    measures = [key for key in measures if not table.fields[key].named(_TIMES)]
    given = [table.hint.get(role) for role in ("row", "column", "value")]
    if coordinates := _coordinates_in(table) or _crossed_numbers(table):
        given[:2] = given[:2] if any(given[:2]) else coordinates
    free = [key for key in shown if key not in given]
    # A box or a rack is read by what is free, whatever else is measured in its places.
    status = table.find("status|state", "badge") if coordinates else None
    value = (
        given[2] or status or next(reversed([key for key in measures if key in free] or free), None)
    )
    axes = [key for key in free if key != value]
    # Time runs across, unless both are times.
    axes = sorted(axes[:2], key=lambda key: table.fields[key].named(_TIMES))
    row = given[0] or next(iter(axes), None)
    column = given[1] or next((key for key in axes if key != row), None)
    options = {"row": row, "column": column, "value": value}
    if row not in table.fields or column not in table.fields:
        return ViewGuess(options)
    lines, columns = table.fields[row], table.fields[column]
    places = [f"{one.get(row)} {one.get(column)}" for one in table.row.samples]
    is_crossed = len(set(places)) == len(places) and not lines.never_repeats
    # The first rows of a long list may all lie in one line.
    is_crossed = is_crossed and (not columns.never_repeats or table.count > len(places))
    is_week = mentions("(week)?day", lines.name) and mentions("hour", columns.name)
    is_plain = len(shown) == 3 and columns.named(_TIMES) and (is_week or value not in measures)
    is_plain = is_plain or bool(coordinates and value)
    is_plain = is_plain and table.kind_of(table.fields[value or row]) != "prose"
    return ViewGuess(
        options, is_crossed and len(places) >= _FEWEST_CELLS and (is_asked or is_plain)
    )


def _coordinates_in(table: Table) -> tuple[str, str] | None:
    """A `row` and a `column` of numbers or letters, if most of the places that they span exist."""
    row, column = table.find("row"), table.find("col|column")
    if not row or not column:
        return None
    lines, columns = (set(map(str, table.fields[key].samples)) for key in (row, column))
    is_filled = 2 * len(table.row.samples) > len(lines) * len(columns)
    return (row, column) if is_filled and all(len(one) <= 2 for one in columns) else None


def _crossed_numbers(table: Table) -> tuple[str, str] | None:
    """A result for each pair of two settings, as in a table of sensitivities."""
    fields = list(table.fields.values())
    if len(fields) != 3 or any(one.type != "number" or one.named(_TIMES) for one in fields):
        return None
    rows, columns = (len(set(one.samples)) for one in fields[:2])
    is_whole = min(rows, columns) > 2 and rows * columns == len(table.row.samples)
    return (fields[0].key, fields[1].key) if is_whole else None

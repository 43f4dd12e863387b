"""Guesses whether a list is a grid of rows by columns, such as a heatmap or people by dates."""

from ..nodes import Node
from ..rows import PARENT, value_at
from ..words import mentions
from .cells import MOST_PARTS_OF_CELL, holds_cells, is_brief
from .ids import is_id
from .tables import NUMBERS, Table, ViewGuess, hides_field

_GRIDS = "heat ?map|matrix"
# A rate such as `errorsPerSession` is no time.
_TIMES = r"(?!.* per[ \d])(.* )?(date|day|night|weekday|hour|time|slot|week|month|shift|session)s?"
_FEWEST_CELLS = 6


def guess_grid(table: Table) -> ViewGuess:
    names = f"{_GRIDS}|heat|grid"
    is_asked = table.is_called("grid", names, intent=_GRIDS if table.is_only_list else "")
    return _of_lines(table, is_asked) or _of_cells(table, is_asked)


def _of_lines(table: Table, is_asked: bool) -> ViewGuess | None:
    """Each row is a line of the grid, and one of its fields holds all of that line's cells."""
    for key, field in table.fields.items():
        if field.is_scalar or key == PARENT or table.hint.get("column", key) != key:
            continue
        if _is_withheld(table, field) or (field.holds_rows and not _are_cells(field)):
            continue
        across = _names_of_columns(table, field)
        options = {"row": table.title, "column": key, "across": across and across[0]}
        if across:
            is_plain = across[1].named(_TIMES) or not _are_ticks(field, across[1])
        else:
            is_plain = field.holds_rows or holds_cells(field)
        is_plain = is_plain and table.count > 1
        if across or is_plain or is_asked or table.hint.get("as"):
            is_obvious = bool(table.title and (is_plain or (is_asked and across)))
            return ViewGuess(options, is_obvious, across[1:] if across else ())
    return None


def _is_withheld(table: Table, cells: Node) -> bool:
    """A grid would draw cells that the agent hides, and cannot do without their columns' names."""
    hint = table.hint.get("fields", {}).get(cells.key, {})
    is_unshown = cells.key not in (table.hint.get("show") or [cells.key])
    is_hidden = is_unshown or hides_field(table.hint, cells.key)
    is_unnamed = cells.holds_rows and hides_field(hint, next(iter(cells.item.fields), ""))
    is_masked = cells.single.is_secret or hint.get("item", {}).get("as") in ("hidden", "secret")
    return is_masked or is_unnamed or (is_hidden and "column" not in table.hint)


def _names_of_columns(table: Table, cells: Node) -> tuple[str, Node] | None:
    """The list that has each value that the rows name, or a name for each of their values."""
    if cells.holds_rows:
        return None
    # The list that names a matrix's lines names its columns only if no other does.
    lines = table.reshaping.get("names")
    for path, node in sorted(table.card.root.walk(2), key=lambda one: one[0] == lines):
        if node.type != "array" or node.item.type != "string" or node.item.is_secret:
            continue
        count = len(node.samples[0]) if node.samples else 0
        is_as_long = all(isinstance(one, list) and len(one) == count for one in cells.samples)
        # A few texts may be as many as those of any other list by chance.
        is_sure = cells.item.type != "string" or node.named(_TIMES) or count >= _FEWEST_CELLS
        if _are_ticks(cells, node) or (count and cells.samples and is_as_long and is_sure):
            return path, node
    return None


def _are_ticks(cells: Node, columns: Node) -> bool:
    held = {str(one) for value in cells.samples if isinstance(value, dict | list) for one in value}
    names = set(map(str, columns.samples[0] if columns.samples else ()))
    return cells.item.type != "number" and bool(held) and held <= names


def _are_cells(field: Node) -> bool:
    """Whether the first field of a row's own rows names columns that the other rows have too."""
    parts = list(field.item.fields.values())
    if not 1 < len(parts) <= MOST_PARTS_OF_CELL or any(map(is_id, parts)):
        return False
    lines = [[str(value_at(one, parts[0].key)) for one in line] for line in field.samples]
    columns = {name for line in lines for name in line}
    filled, places = sum(len(set(line)) for line in lines), len(lines) * len(columns)
    is_crossed = 2 * filled > places if parts[0].named(_TIMES) else filled == places
    is_crossed = is_crossed and filled == sum(map(len, lines)) and len(columns) > 2
    return is_crossed and all(part.is_scalar and is_brief(part) for part in parts)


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

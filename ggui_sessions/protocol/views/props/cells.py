"""Recognises an object that is one line of a grid, with a cell under each of its keys."""

import re

from ..nodes import Node
from .scalars import is_date

MOST_PARTS_OF_CELL = 4
_LONGEST_CELL = 40
_MANY_COLUMNS = 7
_TIME = re.compile(
    r"\b((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|jan(uary)?|feb(ruary)?|mar(ch)?"
    r"|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)([eo]m?ber)?|(q|w|wk|week|day) ?\d+"
    r"|\d\d?:\d\d|\d\d? ?[ap]m|20\d\d)\b",
    re.IGNORECASE,
)


def holds_cells(field: Node) -> bool:
    """Its keys are times, or they are many and draw on the same few values, unlike an address's."""
    cells = list(field.fields.values())
    if len(cells) < 2 or not all(map(is_brief, cells)):
        return False
    if are_times(field):
        return True
    values = [str(value) for cell in cells for value in cell.samples]
    are_alike = len({cell.type for cell in cells} - {None}) == 1
    return are_alike and len(cells) >= _MANY_COLUMNS and 2 * len(set(values)) <= len(values)


def are_times(field: Node) -> bool:
    """Whether each of an object's keys is a day, an hour, a month or the like."""
    return all(is_date(key) or _TIME.search(key) for key in field.fields)


def is_brief(cell: Node) -> bool:
    """Whether it is a short value, a list of those, or an object of a few."""
    parts = list(cell.fields.values()) if cell.type == "object" else [cell.single]
    return len(parts) <= MOST_PARTS_OF_CELL and all(
        part.is_scalar
        and not part.is_secret
        and part.type != "file"
        and all(len(str(value)) <= _LONGEST_CELL for value in part.samples)
        for part in parts
    )


def holds_lines(node: Node) -> bool:
    """Whether it is a whole grid, as an object that has each person's days under their name is."""
    lines = list(node.fields.values())
    return len(lines) > 1 and all(holds_cells(line) and are_times(line) for line in lines)

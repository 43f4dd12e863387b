"""Adds up a CSV file's columns of numbers, by the values of one other column."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Literal

SAMPLE_ROWS = 1000
MAX_GROUPS = 10_000
MAX_COLUMNS = 200

DecimalMark = Literal["point", "comma"]
Line = tuple[int, list[str]]

_NUMBERS: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(r"[-+]?([1-9]\d{0,2}(,\d\d\d?)*,\d{3}|\d+|(?=\.\d))(\.\d*)?(e[-+]?\d\d?)?"),
    "comma": re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d+|(?=,\d))(,\d*)?(e[-+]?\d\d?)?"),
}
_AROUND_A_NUMBER = re.compile(r"^[A-Z]{3} | [A-Z]{3}$|[\s'\u2019$€£¥₹]")
_NO_VALUE = re.compile(r"|-+|[\u2013\u2014]|#?n/?a|nan|null|none", re.IGNORECASE)
_NOT_AN_AMOUNT = re.compile(r"(.*[\W_])?(id|no|code|zip|date|year|phone)\.?", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)


class UnreadableError(Exception):
    """Its message tells the person what to change."""


@dataclass
class Totals:
    group: str
    amounts: list[str]
    sums: dict[str, list[Decimal]]  # The group with the largest first amount comes first.
    rows: int
    left_out: int  # These were notes, repeated headings and the file's own totals.


def read_totals(path: Path, group: str = "", mark: DecimalMark | None = None) -> Totals:
    """Without a `group`, it takes the column of texts that has the fewest different values."""
    lines = _lines(path)
    start = list(islice(lines, SAMPLE_ROWS))
    widths = Counter(sum(map(bool, cells)) for _, cells in start)
    # Titles and notes above the headings fill fewer cells than most rows do.
    usual = max(widths, key=lambda width: (width > 1, widths[width], width), default=0)
    at = next((at for at, (_, cells) in enumerate(start) if sum(map(bool, cells)) >= usual), 0)
    if usual < 2 or len(start) < at + 2:
        raise UnreadableError("It needs a row of headings, and rows of two columns or more.")
    headings = start[at][1][:MAX_COLUMNS]
    if all(_is_number(cell) for cell in headings[-1:]) and not all(
        re.fullmatch(r"(19|20)\d\d", cell) for cell in headings if _is_number(cell)
    ):
        raise UnreadableError(f"Line {start[at][0]} has numbers. Put a row of headings above it.")
    names = _distinct(headings)
    sample = [_padded(cells, names) for _, cells in start[at + 1 :] if _is_data(cells, headings)]
    columns = [
        [row[n] for row in sample if not _NO_VALUE.fullmatch(row[n])] for n in range(len(names))
    ]
    by, amounts = _choose_columns(names, columns, group)
    mark = mark or _decimal_mark([cell for n in amounts for cell in columns[n]])

    sums: dict[str, list[Decimal]] = defaultdict(lambda: [Decimal(0)] * len(amounts))
    rows = left_out = 0
    for number, cells in chain(start[at + 1 :], lines):
        if not _is_data(cells, headings):
            left_out += 1
            continue
        if any(cells[len(start[at][1]) :]):
            raise UnreadableError(f"Line {number} has more cells than there are headings.")
        cells = _padded(cells, names)
        rows, row = rows + 1, sums[cells[by] or "(blank)"]
        for place, n in enumerate(amounts):
            if (amount := _amount(cells[n], mark)) is None:
                raise UnreadableError(
                    f"Line {number} has “{cells[n][:40]}” under {names[n]}, "
                    f"which is not a number with a decimal {mark}."
                )
            row[place] += amount
        if len(sums) > MAX_GROUPS:
            raise UnreadableError(f"{names[by]} has over {MAX_GROUPS:,} values. Group by another.")
    ranked = dict(sorted(sums.items(), key=lambda item: (-item[1][0], item[0])))
    return Totals(names[by], [names[n] for n in amounts], ranked, rows, left_out)


def _lines(path: Path) -> Iterator[Line]:
    """Each row that is not blank, with its line's number."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            start = list(islice(file, 50))
            if any("\0" in line for line in start):
                raise UnicodeError
            delimiter = max("\t;|,", key=lambda one: _regularity(start, one))
            reader = csv.reader(chain(start, file), delimiter=delimiter, skipinitialspace=True)
            for row in reader:
                cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
                if any(cells):
                    yield reader.line_num, cells
    except UnicodeError:
        raise UnreadableError("It is not text in UTF-8. Save it as “CSV UTF-8”.") from None
    except csv.Error as error:
        raise UnreadableError(f"It is not a CSV file: {error}.") from None


def _regularity(lines: list[str], delimiter: str) -> int:
    """How many lines this delimiter splits into the same number of cells."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1)
    return max(widths.values(), default=0)


def _distinct(headings: list[str]) -> list[str]:
    return [
        name[:60] if name and name not in headings[:n] else f"{name[:60] or 'Column'} {n + 1}"
        for n, name in enumerate(headings)
    ]


def _padded(cells: list[str], names: list[str]) -> list[str]:
    return cells + [""] * (len(names) - len(cells))


def _is_data(cells: list[str], headings: list[str]) -> bool:
    first, *others = filter(None, cells)
    is_note = not others and not _is_number(first)
    return not (is_note or _TOTAL.fullmatch(first) or cells == headings)


def _choose_columns(
    names: list[str], columns: list[list[str]], group: str
) -> tuple[int, list[int]]:
    """The column to group by, and those to add up."""
    filled = [n for n, cells in enumerate(columns) if cells]
    amounts = [
        n
        for n in filled
        if 2 * sum(map(_is_number, columns[n])) > len(columns[n])
        and not _NOT_AN_AMOUNT.fullmatch(names[n])
    ]
    if group:
        by = next((n for n, name in enumerate(names) if name.lower() == group.lower()), None)
        if by is None:
            raise UnreadableError(f"It has no column “{group}”. It has {', '.join(names[:8])}.")
    else:
        variety = {n: len(set(columns[n])) for n in filled if n not in amounts}
        by = min(
            variety,
            key=lambda n: (variety[n] < 2, _is_number(columns[n][0]), variety[n]),
            default=0,
        )
    if not (amounts := [n for n in amounts if n != by]):
        raise UnreadableError("It has no column of numbers to add up.")
    return by, amounts


def _decimal_mark(cells: list[str]) -> DecimalMark:
    readings = [(cell, _amount(cell, "point"), _amount(cell, "comma")) for cell in cells]
    points = sum(point is not None and comma is None for _, point, comma in readings)
    commas = sum(point is None and comma is not None for _, point, comma in readings)
    unclear = [cell for cell, *both in readings if None not in both and both[0] != both[1]]
    if unclear and not points and not commas:
        raise UnreadableError(f"“{unclear[0]}” can be read in two ways. Choose the decimal mark.")
    return "comma" if commas > points else "point"


def _is_number(cell: str) -> bool:
    return not _NO_VALUE.fullmatch(cell) and any(_amount(cell, m) is not None for m in _NUMBERS)


def _amount(cell: str, mark: DecimalMark) -> Decimal | None:
    """A cell with no value counts as 0. Accountants write -5 as (5) or as 5-."""
    if _NO_VALUE.fullmatch(cell):
        return Decimal(0)
    text = _AROUND_A_NUMBER.sub("", unicodedata.normalize("NFKC", cell))
    text = text.replace("\u2212", "-").lower()
    if text.endswith((")", "-")):
        text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    if len(text) > 40 or not _NUMBERS[mark].fullmatch(text):
        return None
    return Decimal(text.replace("," if mark == "point" else ".", "").replace(",", "."))

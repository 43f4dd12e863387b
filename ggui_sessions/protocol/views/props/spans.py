"""Reads from their values which two dates of a row are a span, and what the spans belong to."""

import re
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise
from statistics import median_low
from typing import Any

from ...documents import Json
from ..rows import value_at
from ..words import mentions
from .ids import is_internal
from .tables import Table
from .titles import CLOCK

Span = tuple[datetime, datetime]

_ROWS_FOR_A_CLASH = 4
_BOOKKEEPING = "created|updated|modified|added|last|birth|born|dob"
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?|\d{9,}(\.\d+)?", re.IGNORECASE)


def can_be_placed(table: Table, roles: Json, *, needs_date: bool) -> bool:
    """Whether a time axis could hold some row. Rows that are yet to come are trusted."""
    start, day = (table.row.at(roles.get(role) or "") for role in ("start", "day"))
    if not start or not start.samples:
        return True
    values = [str(one).strip() for one in [*start.samples, *(day.samples if day else ())]]
    return any(
        _MOMENT.fullmatch(one) or (not needs_date and CLOCK.fullmatch(one)) for one in values
    )


def moment_of(value: Any) -> datetime | None:
    """Times on the clock are all taken to be on one day."""
    if isinstance(value, str) and CLOCK.fullmatch(value):
        value = f"2001-01-10T{value.zfill(5)}"
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def spans_of(rows: list[Any], start: str | None, end: str | None) -> list[Span]:
    """Those of the rows that have both dates."""
    pairs = ((moment_of(value_at(row, start)), moment_of(value_at(row, end))) for row in rows)
    return [(first, last) for first, last in pairs if first and last]


def usual_length(table: Table, start: str | None, end: str | None) -> timedelta:
    lengths = [last - first for first, last in spans_of(table.row.samples, start, end)]
    return median_low(lengths or [timedelta()])


def precedes(table: Table, start: str | None, end: str | None) -> bool:
    """Whether the first date is before the second in some row, and after it in none."""
    spans = spans_of(table.row.samples, start, end)
    return any(a < b for a, b in spans) and all(a <= b for a, b in spans)


def span_fields(
    table: Table,
    start: str | None,
    end: str | None,
    longest: timedelta = timedelta.max,
    among: list[str] | None = None,
) -> tuple[str | None, str | None]:
    """Corrects and completes what the names say: a train departs first, but a guest arrives."""
    asked = table.hint.get("start"), table.hint.get("end")
    if all(asked):
        return asked
    named = {start, end, *asked} - {None}
    dates = [
        key
        for key in among or table.find_all(kinds="date")
        if key in named or not table.fields[key].has_word(_BOOKKEEPING)
    ]
    pairs = [
        pair
        for a, b in combinations(dates[:8], 2)
        for pair in ((a, b), (b, a))
        if all(wanted in (None, key) for wanted, key in zip(asked, pair, strict=True))
        if precedes(table, *pair)
    ]
    if {start, end} == named and (end, start) in pairs:
        return end, start
    start, end = asked[0] or start, asked[1] or end
    if start and end and start != end:
        return start, end
    if start == end:
        start, end = asked
    fitting = (
        (first, last)
        for first, last in pairs
        if start in (None, first) and end in (None, last)
        if usual_length(table, first, last) <= longest
    )
    return next(fitting, (start, end))


def resource_of(table: Table, times: Json) -> str | None:
    """The field that names what each span takes up, such as a room: its spans do not overlap.

    A few of them may if the card speaks of that field, since it may be there to show a clash.
    """
    rows = table.row.samples
    if not _clashes(rows, times):
        return None
    ranks = {}
    but = (table.id, table.wording, *times.values())
    for key in table.find_all(kinds="text|badge|number", other_than=but):
        field = table.fields[key]
        values = set(map(str, field.samples))
        if field.has_word("status|state") or field.type == "boolean" or is_internal(field):
            continue
        is_said = is_in_intent(table, key)
        # A number may as well be a count, unless the card is about it.
        is_count = field.type == "number" and not is_said
        if is_count or field.never_repeats or 2 * len(field.samples) <= len(rows):
            continue
        is_said = is_said or key in table.card.action_words
        lanes = ([row for row in rows if str(row.get(key)) == one] for one in values)
        clashes = sum(_clashes(lane, times) for lane in lanes)
        if len(values) > 1 and clashes <= is_said * len(rows) // _ROWS_FOR_A_CLASH:
            ranks[key] = not is_said, clashes, len(values)
    return min(ranks, key=ranks.__getitem__, default=None)


def is_in_intent(table: Table, key: str) -> bool:
    words = table.fields[key].words
    return bool(words) and mentions(f"{re.escape(words[0])}(e?s)?", table.card.intent)


def _clashes(rows: list[Any], times: Json) -> int:
    days: dict[str, list[Any]] = {}
    for row in rows:
        days.setdefault(str(value_at(row, times["day"])), []).append(row)
    spans = (sorted(spans_of(own, times["start"], times["end"])) for own in days.values())
    return sum(later[0] < earlier[1] for own in spans for earlier, later in pairwise(own))

"""Reads from their values which two dates of a row are a span, and what the spans belong to."""

import re
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise
from statistics import median_low
from typing import Any

from ...documents import Json
from ..rows import value_at
from .ids import is_internal
from .tables import Table
from .titles import CLOCK

Span = tuple[datetime, datetime]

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
    table: Table, start: str | None, end: str | None, longest: timedelta = timedelta.max
) -> tuple[str | None, str | None]:
    """Corrects and completes what the names say: a train departs first, but a guest arrives."""
    asked = table.hint.get("start"), table.hint.get("end")
    if all(asked):
        return asked
    named = {start, end, *asked} - {None}
    dates = [
        key
        for key in table.find_all(kinds="date")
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


def resource_of(table: Table, start: str | None, end: str | None) -> str | None:
    """The field that names what each span takes up, such as a room: no two of its spans overlap."""
    rows = table.row.samples
    if not _overlap(spans_of(rows, start, end)):
        return None
    counts = {}
    for key in table.find_all(kinds="text|badge|number", other_than=(table.id, table.wording)):
        field = table.fields[key]
        values = set(map(str, field.samples))
        if field.has_word("status|state") or field.type == "boolean" or is_internal(field):
            continue
        # A number may as well be a count, unless the card is about it.
        is_count = field.type == "number" and field.words[0] not in table.card.intent.lower()
        if is_count or field.never_repeats or 2 * len(field.samples) <= len(rows):
            continue
        lanes = ([row for row in rows if str(row.get(key)) == one] for one in values)
        if not any(_overlap(spans_of(lane, start, end)) for lane in lanes):
            counts[key] = len(values)
    return min(counts, key=counts.__getitem__, default=None)


def _overlap(spans: list[Span]) -> bool:
    return any(later[0] < earlier[1] for earlier, later in pairwise(sorted(spans)))

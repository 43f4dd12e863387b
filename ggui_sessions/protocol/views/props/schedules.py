"""Guesses the two views that place rows by their start and end: a calendar and a Gantt chart."""

from datetime import datetime, timedelta

from ...documents import Json
from ..nodes import Node
from ..words import mentions
from .boards import guess_board
from .ids import is_internal
from .scalars import progress_view
from .seats import TAKEN, taken_states
from .tables import Table, ViewGuess

CALENDAR_RANGES = ("day", "week", "month")
STARTS = "(.* )?(starts?|begins?|from|check in|departure)( (at|time|date|on))?"
ENDS = "(.* )?(ends?|finish|to|until|check out|arrival)( (at|time|date|on))?"
_MOST_CATEGORIES = 6  # The theme has this many colours.
_LONGEST_NIGHT = timedelta(hours=18)


def guess_gantt(table: Table) -> ViewGuess:
    start, end = table.find(STARTS, "date"), table.find(f"{ENDS}|due( date)?", "date")
    options: Json = {"start": start, "end": end, "title": table.wording}
    if progress := table.hint.get("progress") or table.find(kinds="progress"):
        field = table.row.at(progress)
        most = progress_view(field).get("max", 1) if field else None
        most = table.hint.get("fields", {}).get(progress, {}).get("max", most)
        options |= {"progress": progress, "progressMax": most}
    is_asked = table.is_called("gantt", "gantt", intent="gantt")
    is_plan = progress and table.node.has_word("tasks|phases|activities|programme|schedule")
    is_plan = is_plan and not (
        guess_board(table).is_obvious or mentions("calendar", table.card.intent)
    )
    return ViewGuess(
        options, bool(start and end and (is_asked or is_plan or _is_one_night(table, start, end)))
    )


def _is_one_night(table: Table, start: str, end: str) -> bool:
    """A calendar would cut a night's events in two at midnight, but only it can move or add one."""
    fields = (one for payload in table.card.payloads for one in payload.fields.values())
    if any(one.named(f"{STARTS}|(.* )?(time|when|date)") for one in fields):
        return False
    try:
        starts, ends = (
            [datetime.fromisoformat(one) for one in table.fields[key].samples]
            for key in (start, end)
        )
        is_short = max(ends) - min(starts) < _LONGEST_NIGHT
    except (TypeError, ValueError):
        return False
    is_whole = 1 < len(starts) == table.count and not mentions("calendar", table.card.intent)
    return is_short and is_whole and min(starts).date() < (max(ends) - timedelta.resolution).date()


def guess_calendar(table: Table) -> ViewGuess:
    day = table.find("date|day", "date")
    clock = "date|time|text" if day else "date"
    start = table.find(STARTS, clock) or table.find("time", clock)
    end = table.find(ENDS, clock)
    is_clock = start and table.kind_of(table.fields[start]) != "date"
    options = {"start": start or table.find(kinds="date"), "end": end, "day": is_clock and day}
    said = [word for word in CALENDAR_RANGES if mentions(f"{word}(ly)?", table.card.intent)]
    options["range"] = said[0] if len(said) == 1 else None
    names = "calendar|schedule|appointments|shifts|slots|agenda|meetings|rota"
    is_asked = table.is_called("calendar", names, intent="calendar|schedule|rota|timetable")
    duration = table.find("(.* )?duration( .*)?") or table.find("(length )?(in )?(minutes|mins)")
    options |= {"duration": None if end else duration, "title": table.wording}
    # A meeting that is `booked` takes place, while a slot that is `booked` is gone.
    states = taken_states(table) if table.node.has_word("slots|times|availability") else {}
    if state := table.hint.get("availability") or next(iter(states), None):
        options |= {"availability": state, "taken": taken_states(table).get(state, TAKEN)}
    options["category"] = _category_of(table, options)
    lasts = end or (start and duration)
    are_events = table.node.has_word("events|bookings|sessions|classes|reservations") and lasts
    # Whatever they are called, rows that start and end at a time of day are events.
    timed = table.fields[start] if start and end and not is_clock else None
    if (
        timed
        and timed.has_word("starts?|begins?")
        and all(":" in str(one) for one in timed.samples)
    ):
        are_events = end
    is_ledger = table.find(kinds="money") and not end and not table.node.has_word("slots")
    return ViewGuess(options, bool(options["start"] and (is_asked or are_events) and not is_ledger))


def _category_of(table: Table, roles: Json) -> str | None:
    """The field that sorts rows into a few kinds, such as their room, or else their status."""
    keys = table.find_all(kinds="text|badge", other_than=tuple(roles.values()))
    fields = [table.fields[key] for key in keys if table.fields[key].type != "boolean"]
    few = [
        one
        for one in fields
        if 1 < len(set(map(str, one.samples))) <= _MOST_CATEGORIES
        if not one.never_repeats and not is_internal(one)
    ]

    def rank(field: Node) -> tuple[bool, bool, int]:
        """A room or a person has one event at a time."""
        keys, rows = (field.key, roles["day"], roles["start"]), table.row.samples
        has_clash = len({str([row.get(key) for key in keys]) for row in rows}) < len(rows)
        return field.named("status|state"), has_clash, len(set(map(str, field.samples)))

    return min(few, key=rank).key if few else None

"""Guesses the two views that place rows by their start and end: a calendar and a Gantt chart."""

from datetime import time, timedelta

from ...documents import Json
from ..nodes import Node
from ..words import mentions, tone_of
from .boards import guess_board
from .ids import is_internal
from .scalars import progress_view
from .seats import TAKEN, holder_of, taken_states
from .spans import can_be_placed, is_in_intent, resource_of, span_fields, spans_of, usual_length
from .tables import PEOPLE, Table, ViewGuess
from .titles import CLOCK

CALENDAR_RANGES = ("day", "week", "month")
STARTS = "(.* )?(starts?|begins?|from|check in|departure)( (at|time|date|on))?"
ENDS = "(.* )?(ends?|finish|to|until|check out|arrival)( (at|time|date|on))?"
_WHEN = "(.* )?(date|datetime|day|time|when|at|on|for|slot|due|deadline|scheduled)"
_LANES = "time ?line|(swim ?)?lanes"
_PLANS = "plan|planner|schedule|timetable|programme|allocations?|occupancy|bookings"
_BOOKED = "appointments|bookings|sessions|diary|lessons|classes|meetings|reservations"
_RESOURCES = "room|chair|bay|court|table|studio|doctor|teacher|.*(ist|ician)"
_MOST_CATEGORIES = 6  # The theme has this many colours.
_LONGEST_NIGHT = timedelta(hours=18)
_LONGEST_EVENT = timedelta(days=14)


def guess_gantt(table: Table) -> ViewGuess:
    times = _times_of(table, f"{ENDS}|due( date)?")
    if not times["end"] and len(clocks := _clocks_of(table)) > 1:
        first, last = span_fields(table, None, None, among=clocks)
        if last:
            times = {"start": first, "end": last, "day": table.find(kinds="date")}
    start, end = times["start"], times["end"]
    options: Json = times | {"title": table.wording, "group": holder_of(table)}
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
    if not end and (diary := _diary_of(table)):
        return ViewGuess(options | diary, "group" in diary)
    if not (start and end and can_be_placed(table, times, needs_date=False)):
        return ViewGuess(options)
    if is_asked or is_plan:
        return ViewGuess(options, True)
    # Only a calendar can move an event or add one.
    fields = (one for payload in table.card.payloads for one in payload.fields.values())
    takes_a_time = any(one.named(f"{STARTS}|(.* )?(time|when|date)") for one in fields)
    if table.hint.get("as") or mentions("calendar", table.card.intent):
        return ViewGuess(options)
    is_named = table.find(STARTS, "date") and table.find(ENDS, "date")
    is_calendar = guess_calendar(table).is_obvious
    are_stays = usual_length(table, start, end) >= timedelta(days=1)
    are_stays = are_stays and (not takes_a_time if is_calendar else bool(is_named))
    lane = resource_of(table, times)
    if lane and (are_stays or _wants_lanes(table, lane, is_calendar, takes_a_time=takes_a_time)):
        return ViewGuess(options | {"group": lane}, True)
    is_night = is_named and not takes_a_time and _is_one_night(table, start, end)
    return ViewGuess(options, bool(is_night))


def _diary_of(table: Table) -> Json | None:
    """One day's bookings, each with a time and minutes but no date, get a lane for each person."""
    start = next((key for key in _clocks_of(table) if table.fields[key].samples), None)
    minutes = table.find("(duration|length)( (in )?(minutes|mins?))?|minutes|mins", "number")
    if not (start and minutes) or table.find(kinds="date") or not table.node.has_word(_BOOKED):
        return None
    rows = table.row.samples
    lanes = (
        key
        for key in table.find_all(kinds="text|badge", other_than=(start, table.wording))
        if 1 < len(set(map(str, table.fields[key].samples))) <= len(rows) / 2
        if len({str((row.get(key), row.get(start))) for row in rows}) == len(rows)
        if table.fields[key].named(f"{PEOPLE}|{_RESOURCES}") or key in table.card.action_words
    )
    lane = table.hint.get("group") or next(lanes, None)
    return {"start": start, "duration": minutes} | ({"group": lane} if lane else {})


def _wants_lanes(table: Table, lane: str, is_calendar: bool, *, takes_a_time: bool) -> bool:
    """A calendar has a column for each of a few rooms, and only a calendar can move an event."""
    if is_calendar and takes_a_time:
        return False
    if mentions(_LANES, table.card.intent):
        return True
    if is_calendar:
        is_crowded = len(set(map(str, table.fields[lane].samples))) > _MOST_CATEGORIES
        return is_crowded and is_in_intent(table, lane)
    return is_in_intent(table, lane) and (
        table.node.has_word(_PLANS) or mentions(f"{_PLANS}|by|per", table.card.intent)
    )


def _clocks_of(table: Table) -> list[str]:
    fields = (table.fields[key] for key in table.find_all(kinds="time|text"))
    return [one.key for one in fields if all(CLOCK.fullmatch(str(time)) for time in one.samples)]


def _is_one_night(table: Table, start: str, end: str) -> bool:
    """A calendar would cut a night's events in two at midnight."""
    spans = spans_of(table.row.samples, start, end)
    if not 1 < len(spans) == table.count:
        return False
    first, last = min(one for one, _ in spans), max(one for _, one in spans)
    is_short = timedelta() < last - first < _LONGEST_NIGHT
    # What ends at midnight is not cut by it.
    midnights = (last.date() - first.date()).days - (last.time() == time.min)
    return is_short and midnights > 0


def _times_of(table: Table, ends: str, longest: timedelta = timedelta.max) -> Json:
    """The roles `start`, `end` and `day`. With a `day`, the other two are times on the clock."""
    asked = table.row.at(table.hint.get("start", ""))
    day = table.hint.get("day") or table.find("date|day", "date")
    has_clocks = day or ("as" in table.hint and not table.find(kinds="date"))
    kinds = "date|time|text" if has_clocks else "date"
    start, end = table.find(STARTS, kinds) or table.find("time", kinds), table.find(ends, kinds)
    field = asked or table.fields.get(start or "")
    if field and field.samples and all(CLOCK.fullmatch(str(one)) for one in field.samples):
        day = day or table.find(kinds="date")
        return {"start": start, "end": end or table.find(ends, "time|text"), "day": day}
    if field and field.key in table.fields and table.kind_of(field) != "date":
        return {"start": start, "end": end, "day": day}
    start, end = span_fields(table, start, end, longest)
    return {"start": start, "end": end, "day": None}


def guess_calendar(table: Table) -> ViewGuess:
    options = _times_of(table, ENDS, _LONGEST_EVENT)
    start, end, is_clock = options["start"], options["end"], options["day"]
    options["start"] = start or table.find(kinds="date")
    said = [word for word in CALENDAR_RANGES if mentions(f"{word}(ly)?", table.card.intent)]
    options["range"] = said[0] if len(said) == 1 else None
    names = "calendar|schedule|appointments|shifts|slots|agenda|meetings|rota"
    is_asked = table.is_called("calendar", names, intent="calendar|schedule|rota|timetable")
    duration = table.find("(.* )?duration( .*)?") or table.find("(length )?(in )?(minutes|mins)")
    is_of_use = duration and not end and _can_last(table, options["start"], duration)
    options |= {"duration": duration if is_of_use else None, "title": table.wording}
    # A meeting that is `booked` takes place, while a slot that is `booked` is gone.
    states = taken_states(table) if table.node.has_word("slots|times|availability") else {}
    if state := table.hint.get("availability") or next(iter(states), None):
        options |= {"availability": state, "taken": taken_states(table).get(state, TAKEN)}
    options["category"] = holder_of(table) or _category_of(table, options)
    lasts = end or (start and duration)
    are_events = lasts and table.node.has_word("events|bookings|sessions|classes|reservations")
    # Whatever they are called, rows that start and end at a time of day are events.
    timed = table.fields.get(start) if start and end and not is_clock else None
    if (
        timed
        and timed.has_word("starts?|begins?")
        and all(":" in str(one) for one in timed.samples)
    ):
        are_events = end
    is_ledger = table.find(kinds="money") and not end and not table.node.has_word("slots")
    # The `time` of rows that are yet to come may well have no date.
    field = table.fields.get(options["start"] or "")
    is_vague = field and field.named("time") and not (field.samples or field.schema.get("format"))
    # A `bestBefore` is a fact about its row, and not when that takes place.
    is_when = start or table.has_bare_values or (field and field.named(_WHEN))
    fits = field and is_when and (is_clock or not is_vague)
    fits = fits and can_be_placed(table, options, needs_date=True)
    # A day's several times, as of tides or prayers, are read down the columns of a table.
    is_ledger = is_ledger or (not start and len(_clocks_of(table)) > 2)
    return ViewGuess(options, bool(fits and (is_asked or are_events) and not is_ledger))


def _can_last(table: Table, start: str | None, duration: str) -> bool:
    """A bare number beside a date would be read as days, which 45 minutes are not."""
    begins, length = table.row.at(start or ""), table.fields[duration]
    is_dated = begins and begins.samples and all(":" not in str(one) for one in begins.samples)
    if not is_dated or length.type != "number":
        return True
    is_short = length.has_word("minutes|mins?|hours|hrs?|seconds|secs?")
    return not is_short and (length.has_word("days|nights") or max(length.samples, default=0) < 15)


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

    resource = resource_of(table, {role: roles[role] for role in ("start", "end", "day")})

    def rank(field: Node) -> tuple[bool, ...]:
        """A room or a person has one event at a time."""
        keys, rows = (field.key, roles["day"], roles["start"]), table.row.samples
        has_clash = len({str([row.get(key) for key in keys]) for row in rows}) < len(rows)
        is_status = field.named("status|state") or all(map(tone_of, field.samples))
        return field.key != resource, is_status, not is_in_intent(table, field.key), has_clash

    few.sort(key=lambda field: len(set(map(str, field.samples))))
    return min(few, key=rank).key if few else None

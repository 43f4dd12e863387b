"""Guesses whether a list is best shown as a chart, and the chart's kind, axes and series."""

from itertools import pairwise, permutations
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import mentions
from .ids import ID_WORDS
from .limits import limits_for
from .seats import holder_of
from .tables import NUMBERS, Table, ViewGuess
from .units import unit_of

MAX_BARS = 40
MAX_BARS_ABREAST = 4
MAX_SERIES = 6
MAX_SLICES = 8
# The browser gives a series that is this many times smaller an axis of its own.
SIZE_GAP = 15
MAX_TEXTS_LEFT_OUT = 2
MIN_POINTS_OF_CURVE = 6
_RANKS = "rank|position|place"
_LISTED = "item|ingredient|description|path|file(name)?"
_SAID = "text|message|comment|commentary|note"
_DEALS = "(bid|offer|quote|tender|pledge|donation|payment|transaction|transfer|invoice|refund)s?"


def guess_chart(table: Table) -> ViewGuess:
    used = table.find_all(other_than=(PARENT, *table.find_all(f"{ID_WORDS}|currency|unit|colou?r")))
    measures = [key for key in table.find_all(kinds=NUMBERS) if key in used]
    # Beside a date, the number of the day or the week is the same axis again.
    if table.find(kinds="date") and len(measures) > 1:
        counts = table.find_all("day|week|visit|session|round|cycle", "number")
        used, measures = ([key for key in keys if key not in counts] for keys in (used, measures))
    if table.has_bare_values:
        measures = ["value"] if table.fields["value"].type == "number" else []
    # A chart that is asked for, or a series in time, may have nothing to plot but a percentage.
    is_series = len(used) == 2 and table.count > MIN_POINTS_OF_CURVE
    is_series = is_series and any(_is_dated(table, key) for key in used)
    measures = measures or (table.find_all(kinds="progress") if table.hint or is_series else [])
    shares = table.find_all("(.* )?(percent|percentage|pct|share)", "number|progress")
    is_divided = table.node.has_word("allocations?|breakdown|composition|split|mix|shares")
    is_pie = is_divided and len(shares) == 1 and len(used) == 2 and 1 < table.count <= MAX_SLICES
    measures = shares if is_pie else measures
    labels = [key for key in used if key not in measures]
    dated = [key for key in labels if _is_dated(table, key)]
    said = f"{table.node.name} {table.node.description} {table.card.intent}"
    kind = table.hint.get("kind") or _kind_said(said)
    kind = kind or ("pie" if is_pie and not dated else None)
    are_points = table.node.has_word("points") or mentions("correlation|relationship", said)
    kind = kind or ("scatter" if are_points and len(measures) == 2 and not dated else None)
    x = table.hint.get("x") or next(iter(dated or labels), None)
    is_free = "x" not in table.hint and not dated and kind in (None, "line", "area")
    along = _axis_of_each(table, labels[0], measures) if is_free and len(labels) == 1 else None
    x = along or x
    if (kind == "scatter" or not x) and len(measures) > 1 and "x" not in table.hint:
        x = measures[0]
        kind = kind or ("line" if _rises(table.fields[x]) else "scatter")
    is_curve = x in measures and _rises(table.fields[x]) and table.count >= MIN_POINTS_OF_CURVE
    y = [key for key in measures if key != x][:MAX_SERIES]
    others = [key for key in labels if key != x]
    series = _series_of(table, x, others) if len(y) == 1 and kind != "pie" else None
    is_measured = table.node.has_word("readings|measurements|levels|history|trend")
    is_trend = along or is_curve or (x in dated and (is_measured or not 0 < table.count <= 6))
    options: Json = {
        "kind": kind or ("line" if is_trend else "bar"),
        "x": x,
        "y": y,
        "series": series,
    }
    if options["kind"] in ("pie", "scatter"):
        options["y"] = y[:1]

    charts = "chart|graph|plot|curve|trend|series|datasets"
    is_asked = table.is_called("chart", charts, intent=charts if table.is_only_list else "")
    # A patient's chart or a series of races has more texts than a drawing could show.
    is_asked = is_asked and len(others) <= MAX_TEXTS_LEFT_OUT
    named = others[:1] if kind == "scatter" else []
    is_numeric = set(others) <= {series, *named} and len(measures) <= MAX_SERIES and bool(labels)
    # The lines of a bill, or a list of files, read better as a table.
    is_listing = x and table.row.fields.get(x, table.row).named(_LISTED)
    # What was said is read, and is no category.
    is_listing = is_listing or bool(x and table.row.fields.get(x, table.row).named(_SAID))
    # Amounts in different units cannot share an axis.
    units = table.row.field_named("units?|uom|currency")
    spelt = units and {str(row.get(units.key)) for row in table.row.samples}
    is_listing = is_listing or len(spelt or ()) > 1
    is_listing = is_listing or (options["kind"] == "bar" and _mixes_units(table, y))
    is_listing = is_listing or table.node.has_word("ingredients|items|lines|parts|materials")
    is_listing = is_listing or table.node.named("(?!.*(by|per) table)(.* )?table")
    # Prices and the lines of a statement are read as exact figures.
    are_prices = bool(y) and y == table.find_all("(unit )?price")
    is_statement = table.node.named("earnings|deductions|charges|allowances")
    # What has changed since last time is read as two figures and their difference.
    is_statement = is_statement or (len(y) > 2 and bool(table.find("change|difference|delta")))
    # Each of these is one party's deal, and not a measure of some category.
    is_statement = is_statement or table.node.ends_on(_DEALS)
    is_listing = is_listing or (not dated and (are_prices or is_statement))
    is_listing = is_listing or (table.node.ends_on(_DEALS) and bool(others))
    # A league table has many measures, or starts with a rank. Bars would only blur it.
    is_ranked = next(iter(table.fields), None) in measures and len(measures) > 1
    is_simple = len(measures) <= MAX_BARS_ABREAST and (kind == "scatter" or not is_ranked)
    fits = x in dated or (is_simple and 1 != table.count <= MAX_BARS)
    # Under a few bars there is room for the day, but not for the time that tells the rows apart.
    moments = table.fields[x].samples if x in dated and options["kind"] == "bar" else []
    days, clocks = ({str(one)[part] for one in moments} for part in (slice(10), slice(11, 16)))
    is_listing = is_listing or (len(days) == len(moments) and len(clocks) > 1)
    # Rows that have action buttons stay a table, so that the buttons are visible.
    words = table.card.action_words
    is_acted_on = (table.id and "id" in words) or (x not in dated and x in words)
    # Beside a picture, `x` and `y` are places on it.
    is_listing = is_listing or (measures == ["x", "y"] and bool(table.card.pictures))
    is_listing = is_listing or is_acted_on or table.has_bare_values or "header" in table.reshaping
    # Rows of amounts, such as a loan's repayments, are read as exact figures.
    is_curve = (
        is_curve and not labels and len(y) <= MAX_BARS_ABREAST and not table.find(kinds="money")
    )
    is_obvious = is_asked or (((is_numeric and fits) or is_curve) and not is_listing)
    if along:
        # A line for each name can show only one measure.
        is_obvious = bool(series) and (is_asked or not is_listing)
    is_obvious = is_obvious or "names" in table.reshaping
    title = next(iter(named), None) if named and named[0] != series else None
    limits = limits_for(table, table.hint.get("y", y), is_line=options["kind"] in ("line", "area"))
    options |= {"title": title, "limits": limits if options["kind"] != "pie" else None}
    return ViewGuess(options, bool(x and y and is_obvious))


def _mixes_units(table: Table, keys: list[str]) -> bool:
    """Whether numbers in different units are so alike in size that they would get one axis."""
    sizes = [
        (max(abs(one) for one in numbers), unit_of(field))
        for field in (table.fields[key] for key in keys)
        if (numbers := [one for one in field.samples if isinstance(one, int | float)])
    ]
    return any(
        unit != other and size <= larger <= size * SIZE_GAP
        for (size, unit), (larger, other) in permutations(sizes, 2)
    )


def _is_dated(table: Table, key: str) -> bool:
    field = table.fields[key]
    return table.kind_of(field) in ("date", "time") or field.named("year|month|week|day|hour|time")


def _rises(field: Node) -> bool:
    """A number that grows from row to row, as a depth or a run does, is an axis. A rank is none."""
    if field.type != "number" or field.named(_RANKS):
        return False
    return len(field.samples) > 2 and all(a < b for a, b in pairwise(field.samples))


def _axis_of_each(table: Table, name: str, measures: list[str]) -> str | None:
    """The number that rises through the same values for each name, as a `step` does in each run."""
    groups: dict[str, list[Json]] = {}
    for row in table.row.samples:
        groups.setdefault(str(row.get(name)), []).append(row)
    if len(measures) < 2 or not 1 < len(groups) <= MAX_SERIES:
        return None
    for key in measures:
        runs = [[row.get(key) for row in rows] for rows in groups.values()]
        longest: list[Any] = max(runs, key=len)
        if len(longest) < 3 or not all(isinstance(one, int | float) for one in longest):
            continue
        is_shared = all(len(run) > 1 and run == longest[: len(run)] for run in runs)
        if is_shared and all(a < b for a, b in pairwise(longest)):
            return None if table.fields[key].named(_RANKS) else key
    return None


def _kind_said(text: str) -> str | None:
    names = {"stacked": "stacked", "pie": "pie|donut|doughnut", "scatter": "scatter"}
    names |= {kind: f"{kind} (chart|graph|plot)" for kind in ("area", "line", "bar")}
    return next((kind for kind, said in names.items() if mentions(said, text)), None)


def _series_of(table: Table, x: str | None, labels: list[str]) -> str | None:
    """Rows in which each `x` comes once for each name are several series."""
    if "within" in table.reshaping:
        return f"{PARENT}.name" if "entries" in table.reshaping else holder_of(table)
    places = table.fields[x].samples if x in table.fields else []
    repeats = len(set(map(str, places))) < len(places)
    is_name = len(labels) == 1 and labels[0] in table.find_all(kinds="text|badge")
    if not (is_name and repeats):
        return None
    # Many rows that each have a name of their own are a list, and not that many series.
    names = table.fields[labels[0]]
    return None if names.never_repeats and len(names.samples) > MAX_SERIES else labels[0]

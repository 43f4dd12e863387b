"""The views that a list of rows can have (map, board, chat and so on), in order of precedence.

Each is one rule, which finds the fields for the view's roles (a map's `lat`, a chat's `author`) and
says whether the view is the obvious choice. The first obvious one is used. If the agent names a
view, its rule still finds the roles.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import is_one_of, mentions, words_of
from .boards import guess_board
from .charts import guess_chart
from .grids import guess_grid
from .ids import is_internal
from .related import are_versions, names_own_row
from .scalars import progress_view
from .tables import NUMBERS, Table, ViewGuess
from .trees import TREES

CHART_KINDS = ("bar", "line", "area", "stacked", "scatter", "pie")
CALENDAR_RANGES = ("day", "week", "month")
DONE = "(is )?(done|completed?|checked|finished|packed|purchased|bought|ticked|resolved|passed)"
STARTS = "(.* )?(starts?|begins?|from|check in|departure)( (at|time|date|on))?"
ENDS = "(.* )?(ends?|finish|to|until|check out|arrival)( (at|time|date|on))?"
LATITUDE, LONGITUDE = "(.* )?(lat|latitude)", "(.* )?(lng|lon|long|longitude)"
AUTHORS = "role|sender|author|from|speaker|user|username|who|by|(sender|author|user) name"
PLACES = "desks|spaces|lockers|berths|booths|stalls|pitches|plots|bays"
_TAKEN = ["taken", "booked", "reserved", "sold", "sold out", "unavailable", "full", "occupied"]
_TAKEN += ["held", "on hold", "blocked", "closed", "out of service"]
_FREE = "free|available|open|vacant|empty"
_STILL_FREE = "selected|limited|restricted|obstructed|discounted|recommended|preferred|standing"
_MOST_LARGE_PLACES = 40
_FOREBEARS = "father|mother|sire|dam"
_PEDIGREES = "ancestors|ancestry|pedigree|lineage"
_PALETTES = "colou?rs|palette|swatches|paints|shades"
_MOST_CATEGORIES = 6  # The theme has this many colours.
_LONGEST_NIGHT = timedelta(hours=18)
_MOST_OPEN_GROUPS = 6
_MYSELF = ["user", "me", "you", "person", "human", "self"]


@dataclass(frozen=True)
class ListView:
    rule: Callable[[Table], ViewGuess]
    terminal: str  # The view whose drawing a terminal uses for it.
    needs: tuple[str, ...]  # The options without which it cannot be drawn.
    roles: tuple[str, ...]  # The options that name a field of the rows.
    settings: Json  # The other options, each with its type or its choices.


LIST_VIEWS: dict[str, ListView] = {}
Rule = Callable[[Table], ViewGuess]


def list_view(
    name: str, *, terminal: str, needs: str = "", roles: str = "", **settings: Any
) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        all_roles = ("id", "title", *roles.split())
        LIST_VIEWS[name] = ListView(rule, terminal, tuple(needs.split()), all_roles, settings)
        return rule

    return register


@list_view("tree", terminal="tree", roles="parent path text", branches=list)
def _tree(table: Table) -> ViewGuess:
    if "children" in table.reshaping:
        return ViewGuess({"parent": PARENT, "text": table.text}, True)
    links = [node for node in table.fields.values() if names_own_row(table, node)]
    parent = links[0].key if links else None
    is_asked = table.is_called("tree", TREES, intent=TREES)
    # One person's ancestors branch out from that person, so no two rows have the same father.
    forebears = [one.key for one in links if one.has_word(_FOREBEARS) and one.never_repeats]
    if len(forebears) == 2 and "parent" not in table.hint:
        is_asked = is_asked or table.is_called("tree", _PEDIGREES, intent=_PEDIGREES)
        return ViewGuess({"branches": forebears, "text": table.text}, is_asked)
    if not table.id and (link := _link_by_name(table)):
        return ViewGuess(link | {"text": table.text}, is_asked)
    if not parent and (path := table.find("(.* )?path", "text")):
        # Rows with more to compare are better in a table, which can be sorted.
        are_files = table.node.has_word("files|folders") and len(table.fields) <= 3
        folders = [str(one).rpartition("/")[0] for one in table.fields[path].samples]
        is_nested = len(set(folders)) > 1
        is_obvious = is_nested and (is_asked or (are_files and len(folders) > 4))
        return ViewGuess({"path": path, "title": path, "text": table.text}, is_obvious)
    return ViewGuess({"parent": parent, "text": table.text}, bool(parent) and is_asked)


def _link_by_name(table: Table) -> Json | None:
    """Rows without ids name their parent by another field, such as its `path` or its `name`."""
    parent = table.hint.get("parent") or table.find("parent( .*)?|manager|reports to")
    if parent not in table.fields:
        return None
    above = set(map(str, table.fields[parent].samples))
    for key in table.find_all(kinds="text", other_than=parent):
        field = table.fields[key]
        if field.never_repeats and above & set(map(str, field.samples)):
            return {"parent": parent, "id": key}
    return None


@list_view("diff", terminal="diff", roles="patch before after")
def _diff(table: Table) -> ViewGuess:
    if "against" in table.reshaping:
        number = (table.fields["name"],) if "name" in table.fields else ()
        return ViewGuess({"before": "before", "after": "value", "title": None}, True, number)
    is_text = table.node.type == "string"
    patch = "value" if is_text else table.find("(.* )?(diff|patch|hunk)", "code|text|prose")
    texts = "code|text|prose|document"
    before = table.find("(before|old|original)( (text|content|code|source))?", texts)
    after = table.find("(after|new|modified|revised|proposed)( (text|content|code|source))?", texts)
    after = after or _suggested_version(table, before)
    path = table.find("(.* )?(path|file|filename|file name)") or (None if is_text else table.title)
    if patch or not (before and after):
        # The drawing counts the changed lines itself.
        counts = table.find_all("additions|deletions|(lines )?(added|removed|deleted)", "number")
        counted = tuple(table.fields[key] for key in counts)
        return ViewGuess({"patch": patch, "title": path}, bool(patch), counted)
    written = [text for text in table.fields[after].samples if isinstance(text, str)]
    is_long = any("\n" in text or len(text) > 40 for text in written)
    options = {"before": before, "after": after, "title": None if path in (before, after) else path}
    return ViewGuess(
        options,
        is_long or table.is_called("diff", "diffs?|files|redlines?|edits", intent="diff|redline"),
    )


def _suggested_version(table: Table, before: str | None) -> str | None:
    """A `suggestion` is a new version only if it keeps words of the old. It may be advice."""
    key = table.find("(suggested|suggestion|corrected|edited|replacement)( text)?", "text|prose")
    if not (before and key):
        return None
    rows = table.row.samples
    kept = sum(are_versions(str(row.get(before)), str(row.get(key))) for row in rows)
    return key if 2 * kept > len(rows) else None


@list_view("map", terminal="table", needs="lat lng", roles="lat lng", into=str)
def _map(table: Table) -> ViewGuess:
    lat, lng = point_in(table.row)
    return ViewGuess({"lat": lat, "lng": lng}, bool(lat))


def point_in(node: Node) -> tuple[str | None, str | None]:
    """The paths of an object's latitude and longitude, wherever it keeps them."""
    inside = {path: part for path, part in node.walk(2) if not part.single.is_secret}
    numeric = {path: part for path, part in inside.items() if part.type in ("number", "string")}
    lat = next((path for path, part in numeric.items() if part.named(LATITUDE)), None)
    lng = next((path for path, part in numeric.items() if part.named(LONGITUDE)), None)
    if lat and lng:
        return lat, lng
    for path, part in inside.items():
        is_pair = part.type == "array" and part.item.type == "number"
        if is_pair and part.named("position|location|coords|coordinates|lat ?lng|lng ?lat"):
            # GeoJSON, which keeps a `type` beside its `coordinates`, puts the longitude first.
            is_geojson = part.parent is not None and "type" in part.parent.fields
            reverse = part.name.startswith("lng") or (is_geojson and part.named("coordinates"))
            return (f"{path}.1", f"{path}.0") if reverse else (f"{path}.0", f"{path}.1")
    return None, None


@list_view(
    "seats", terminal="table", needs="row", roles="row place status price size text", taken=list
)
def _seats(table: Table) -> ViewGuess:
    row = table.find("(seat )?row( (label|name|letter|number|no))?")
    place = table.find("(seat )?(number|no|num|col|column|letter)|seat|position", other_than=row)
    states = taken_states(table)
    status = table.hint.get("status") or next(iter(states), None)
    options = {"row": row, "place": place, "status": status, "price": table.find(kinds="money")}
    options["taken"] = status and [*states.get(status, _TAKEN), *_other_uses(table.row.at(status))]
    # People call a seat `B7`, which is usually its id.
    options["title"] = table.find("title|label|name|seat|code", "text") or table.id
    options["title"] = options["title"] or table.distinct_label
    are_places = table.node.ends_on(PLACES) or mentions("layout|floor ?plan", table.card.intent)
    are_places = are_places and not table.node.ends_on("seats|seating")
    if (are_places or not table.hint.get("place", place)) and table.count <= _MOST_LARGE_PLACES:
        # A table or a berth has room to say how large it is and who has it.
        options["size"] = table.find("seats|covers|capacity|size", "number")
        roles = (*options.values(), table.id, table.hint.get("row"))
        texts = (table.fields[key] for key in table.find_all(kinds="text", other_than=roles))
        holders = (one for one in texts if one.never_repeats and not is_internal(one))
        options["text"] = next((one.key for one in holders), None)
    are_seats = table.node.ends_on("seats|seating") or table.node.named("seat(ing)? (map|plan)")
    are_seats = are_seats or (are_places and bool(status or options.get("text")))
    is_flat = not any(field.holds_rows for field in table.fields.values())
    return ViewGuess(options, bool(row and (place or table.id) and are_seats and is_flat))


def _other_uses(status: Node | None) -> list[str]:
    """Beside `free` and `reserved`, a place that is `seated` or `cleaning` is in use too."""
    values = [value for value, _ in status.schema.options] or status.samples if status else []
    states = {one: " ".join(words_of(one)) for one in values if isinstance(one, str)}
    if not any(is_one_of(_FREE, state) for state in states.values()):
        return []
    uses = (state for state in states.values() if is_one_of("[a-z]+(ed|ing)|in use", state))
    return [state for state in uses if state not in _TAKEN and not is_one_of(_STILL_FREE, state)]


def taken_states(table: Table) -> Json:
    """The fields that can say that a row is taken, each with the values that do."""
    states: Json = {key: [False] for key in table.find_all("(is )?(available|free)", "badge")}
    states |= {key: [True] for key in table.find_all(f"(is )?({'|'.join(_TAKEN)})", "badge")}
    status = table.find_all("status|state|availability")[:1]
    return states | dict.fromkeys(status, _TAKEN)


@list_view("grid", terminal="table", needs="row column", roles="row column value", across=str)
def _grid(table: Table) -> ViewGuess:
    return guess_grid(table)


@list_view(
    "gantt", terminal="table", needs="start", roles="start end progress group", progressMax=float
)
def _gantt(table: Table) -> ViewGuess:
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


@list_view("board", terminal="board", needs="column", roles="column", columns=object)
def _board(table: Table) -> ViewGuess:
    return guess_board(table)


@list_view("chat", terminal="chat", needs="text", roles="text author time mine", me=list)
def _chat(table: Table) -> ViewGuess:
    text = table.find("text|content|message|body|comment|value") or table.text
    named = [path for path, n in table.row.walk(2) if n.named("name") and "." in path]
    authors = table.find_all(AUTHORS, "text|badge|link|prose") or named
    by_name = [key for key in authors if key not in ("role", "type")]
    options: Json = {"text": text, "author": next(iter(by_name or authors), None), "title": None}
    options["time"] = table.find(kinds="date|time") or table.find("time|timestamp|at")
    flag = table.find("(is |from )?(me|mine|own|self|user|current user|outgoing)", "badge")
    options["mine"] = flag or table.find("role|direction") or options["author"]
    viewer = dict(table.card.props_named("(current|my) (user|name)( name| id)?|me|viewer"))
    parts = [part for node in viewer.values() for part in (node, *node.fields.values())]
    own_names = [name for part in parts if part.type == "string" for name in part.samples]
    options["me"] = [True] if flag else [*own_names[:4], *_MYSELF, "outbound", "outgoing"]
    names = "messages|chat|conversation|thread|transcript|comments|turns|replies|discussion"
    is_chat = table.is_called("chat", names, intent="chat|conversation") or authors == ["role"]
    is_mail = table.find("subject|title")
    is_obvious = bool(text and (authors or flag) and is_chat and not is_mail)
    return ViewGuess(options, is_obvious, tuple(viewer.values()))


@list_view(
    "checklist",
    terminal="checklist",
    needs="done",
    roles="done text group",
    switches=bool,
    selects=bool,
    counts=str,
)
def _checklist(table: Table) -> ViewGuess:
    flags = [node for node in table.fields.values() if node.type == "boolean"]
    flags = [node for node in flags if not node.is_secret]
    ticked = [node for node in flags if node.key in table.card.set_by_id]
    is_toggled = "toggle" in table.card.action_words and not _is_another_list_ticked(table)
    toggled = flags if len(flags) == 1 and is_toggled else []
    done = [node for node in flags if node.named(DONE)]
    # A check that has `passed` is a result, and no task that is left for the person.
    is_to_do = any(not node.has_word("passed") for node in done)
    is_asked = table.is_called("checklist", "todos?|checklist", intent="check ?list|to-?do")
    is_plan = table.node.has_word("steps|stages|phases|milestones") and not (toggled or is_asked)
    if not (flag := next(iter(done or ticked or flags), None)):
        return ViewGuess({})
    # A setting such as `enabled` is drawn as a switch, which is not counted or struck through.
    states = "enabled|active|on|visible|available|subscribed|allowed|granted|.*ing"
    switches = flag.named(f"(is )?({states})|.* (on|enabled)")
    options = {"done": flag.key, "text": table.text, "switches": switches}
    # Pupils who are `present` are not done, so they are counted by that word and not struck out.
    is_finished = switches or flag.named(DONE) or flag.has_word("done|completed?")
    options["counts"] = None if is_finished else flag.label.lower().removeprefix("is ")
    is_chosen = (ticked or toggled) and not table.find(kinds="image")  # Pictures stay a gallery.
    return ViewGuess(options, bool(is_to_do or is_chosen or is_asked) and not is_plan)


def _is_another_list_ticked(table: Table) -> bool:
    others = (one.item for one in table.card.lists_of_rows if one is not table.node)
    flags = (one for row in others for one in row.fields.values() if one.type == "boolean")
    return any(one.key in table.card.set_by_id and one.key not in table.fields for one in flags)


@list_view("steps", terminal="steps", roles="status text", current=str)
def _steps(table: Table) -> ViewGuess:
    status = table.find("(.* )?(status|state)") or table.find(DONE)
    current = dict(table.card.props_named("(current|active) (step|stage|phase)( index| id)?"))
    options = {"status": status, "text": table.text, "current": next(iter(current), None)}
    names = "steps|plan|phases|stages|instructions|directions"
    by_intent = "steps?|plan|pipeline|progress" if status and table.is_only_list else ""
    is_few = table.count <= 20 and len(table.fields) <= 7
    is_plan = table.is_called("steps", names, intent=by_intent if is_few else "")
    # The drawing numbers the steps itself.
    numbers = [n for n in table.fields.values() if n.named("n|step|(step )?(number|no)")]
    shown = [*current.values()][:1] + [node for node in numbers if node.type == "number"]
    return ViewGuess(options, is_plan, tuple(shown))


@list_view(
    "calendar",
    terminal="timeline",
    needs="start",
    roles="start end day duration availability category",
    taken=list,
    range=CALENDAR_RANGES,
)
def _calendar(table: Table) -> ViewGuess:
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
        options |= {"availability": state, "taken": taken_states(table).get(state, _TAKEN)}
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


@list_view("timeline", terminal="timeline", needs="time", roles="time text")
def _timeline(table: Table) -> ViewGuess:
    time = table.find(kinds="date") or table.find("time|timestamp|at|when|year|date|minute")
    names = "timeline|history|activity|activities|events|updates|milestones|tracking|itinerary|feed"
    names += "|progress|chronology|log|changelog|journal|diary|story"
    by_intent = "timeline|chronology|history" if table.is_only_list else ""
    is_asked = table.is_called("timeline", names, intent=by_intent) or bool(table.find("event"))
    worded = table.find_all(kinds="text|prose|document|badge", other_than=(time, table.id))
    measures = table.find_all(kinds=NUMBERS, other_than=time)
    is_told = bool(worded) and len(measures) <= (len(worded) > 1)
    title = table.wording if table.wording in worded else next(iter(worded), None)
    text = table.find(kinds="prose|document", other_than=title)
    return ViewGuess(
        {"time": time, "title": title, "text": text}, bool(time and is_asked and is_told)
    )


@list_view("figures", terminal="figures", needs="value", roles="value change trend")
def _figures(table: Table) -> ViewGuess:
    value = table.find("value|amount|count|current") or table.find(kinds=NUMBERS)
    value = "value" if table.has_bare_values else value
    change = table.find("(.* )?(change|delta)( .*)?")
    title = table.find("label|metric|name|title")
    options = {"title": title, "value": value, "change": change, "trend": table.find("trend")}
    others = table.fields.keys() - {*options.values(), table.id, table.find("units?|currency")}
    is_named = table.node.has_word("kpis?|metrics|stats|figures|highlights")
    is_obvious = value and title and table.count <= 8 and (is_named or (change and not others))
    return ViewGuess(options, bool(is_obvious) and len(others) <= 2 and table.node.type == "array")


@list_view("chart", terminal="chart", needs="x y", roles="x y series", kind=CHART_KINDS)
def _chart(table: Table) -> ViewGuess:
    return guess_chart(table)


@list_view("gallery", terminal="list", roles="group image text link")
def _gallery(table: Table) -> ViewGuess:
    image = table.find(kinds="image")
    options = {"image": image, "text": table.text, "link": _link_of(table)}
    if table.has_bare_values:
        return ViewGuess(options | {"title": None}, bool(image))
    is_portrait = image and table.fields[image].has_word("avatar|logo|icon")
    is_asked = table.is_called(
        "gallery", "gallery|photos|images", intent="gallery|catalog(ue)?|grid"
    )
    is_result = table.find("snippet|excerpt")
    is_palette = table.find(kinds="color") and table.node.has_word(_PALETTES)
    has_pictures = image and (is_asked or not (is_portrait or is_result))
    return ViewGuess(options, bool(has_pictures or is_palette))


@list_view("list", terminal="list", roles="text link image group")
def _list(table: Table) -> ViewGuess:
    options = {"text": table.text, "link": _link_of(table), "image": table.find(kinds="image")}
    passages = table.fields[table.text].samples if table.text else []
    is_long = sum(map(len, map(str, passages))) > 60 * len(passages)
    # A list inside each row, such as a plan's features, has no room in a table's cell.
    has_points = any(
        node.type == "array" and any(len(str(item)) > 20 for item in node.item.samples)
        for node in table.fields.values()
        if not node.holds_rows
    )
    # Rows that head a list of their own, as days head their stops, are shown open. With much else
    # to compare they are a table, unless they are few and a cell could not hold that list.
    inner = [node for node in table.fields.values() if node.holds_rows]
    is_wide = any(len(node.item.fields) > 3 for node in inner)
    are_few = 0 < table.count <= _MOST_OPEN_GROUPS
    are_groups = inner and (len(table.fields) <= 4 or (are_few and is_wide))
    is_read = table.text and (is_long or options["link"] or options["image"])
    return ViewGuess(options, bool(is_read or has_points or are_groups) and table.node.holds_rows)


def _link_of(table: Table) -> str | None:
    drawn = (table.title, table.hint.get("image"))
    links = [table.fields[key] for key in table.find_all(kinds="link", other_than=drawn)]
    pages = (link for link in links if all(str(url).startswith("http") for url in link.samples))
    return next((link.key for link in pages if not link.has_word("e?mail")), None)


@list_view("table", terminal="table", roles="group")
def _table(table: Table) -> ViewGuess:
    return ViewGuess({}, table.node.holds_rows or "header" in table.reshaping)

"""The views that a list of rows can have (map, board, chat and so on), in order of precedence.

Each is one rule, which finds the fields for the view's roles (a map's `lat`, a chat's `author`) and
says whether the view is the obvious choice. The first obvious one is used. If the agent names a
view, its rule still finds the roles. A long rule has a module of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..words import mentions, step_state_of, words_of
from .boards import guess_board
from .charts import guess_chart
from .checklists import DONE, guess_checklist
from .comparisons import guess_comparison
from .diffs import guess_diff
from .grids import guess_grid
from .related import names_own_row
from .schedules import CALENDAR_RANGES, guess_calendar, guess_gantt
from .seats import guess_seats
from .tables import NUMBERS, Table, ViewGuess
from .trees import TREES

CHART_KINDS = ("bar", "line", "area", "stacked", "scatter", "pie")
LATITUDE, LONGITUDE = "(.* )?(lat|latitude)", "(.* )?(lng|lon|long|longitude)"
AUTHORS = "role|sender|author|from|speaker|user|username|who|by|(sender|author|user) name"
_FOREBEARS = "father|mother|sire|dam"
_PEDIGREES = "ancestors|ancestry|pedigree|lineage"
_PALETTES = "colou?rs|palette|swatches|paints|shades"
_WAITING = "pending|queued|waiting|to ?do|upcoming|next|planned|scheduled|not started|false"
_MOST_FIELDS_OF_SWATCH = 5
_MOST_OPEN_GROUPS = 6
_MOST_OUTLINE_FIELDS = 7
_MOST_OUTLINE_ROWS = 40
_ROLES = ("user", "assistant", "system", "human", "ai", "agent", "bot", "model", "customer")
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
    is_obvious = bool(parent) and (is_asked or _is_plain_outline(table, links[0]))
    return ViewGuess({"parent": parent, "text": table.text}, is_obvious)


def _is_plain_outline(table: Table, link: Node) -> bool:
    """Whether the rows have little to sort or compare, and no other view than a table."""
    is_small = len(table.fields) <= _MOST_OUTLINE_FIELDS and table.count <= _MOST_OUTLINE_ROWS
    if not (is_small and link.has_word("parent")) or table.reshaping:
        return False
    others = (view for name, view in LIST_VIEWS.items() if name not in ("tree", "table"))
    return not any(view.rule(table).is_obvious for view in others)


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
    return guess_diff(table)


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
    "seats",
    terminal="table",
    needs="row",
    roles="row place status price size text note",
    taken=list,
)
def _seats(table: Table) -> ViewGuess:
    return guess_seats(table)


@list_view("grid", terminal="table", needs="row column", roles="row column value", across=str)
def _grid(table: Table) -> ViewGuess:
    return guess_grid(table)


@list_view(
    "gantt",
    terminal="table",
    needs="start",
    roles="start end day duration progress group",
    progressMax=float,
)
def _gantt(table: Table) -> ViewGuess:
    return guess_gantt(table)


@list_view("board", terminal="board", needs="column", roles="column", columns=object)
def _board(table: Table) -> ViewGuess:
    return guess_board(table)


@list_view(
    "chat", terminal="chat", needs="text", roles="text author time mine", me=list, ended=bool
)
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
    # A `role` alone makes a chat only if it is one that models speak in, and no job.
    roles = table.fields["role"].samples if authors == ["role"] else None
    are_turns = roles is not None and (
        not roles or any(str(one).lower() in _ROLES for one in roles)
    )
    is_chat = table.is_called("chat", names, intent="chat|conversation") or are_turns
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
    return guess_checklist(table)


@list_view("steps", terminal="steps", roles="status text", current=str)
def _steps(table: Table) -> ViewGuess:
    status = table.find("(.* )?(status|state)") or table.find(DONE)
    current = dict(table.card.props_named("(current|active) (step|stage|phase)( index| id)?"))
    options = {"status": status, "text": table.text, "current": next(iter(current), None)}
    names = "steps|plan|phases|stages|instructions|directions"
    by_intent = "steps?|plan|pipeline|progress" if status and table.is_only_list else ""
    is_few = table.count <= 20 and len(table.fields) <= 7
    # The "plan" of an intent may be any plan. Steps are those that get done.
    states = table.fields[status].samples if status else []
    is_few = is_few and 2 * sum(map(_is_state_of_step, states)) >= len(states)
    is_plan = table.is_called("steps", names, intent=by_intent if is_few else "")
    # The drawing numbers the steps itself.
    numbers = [n for n in table.fields.values() if n.named("n|step|(step )?(number|no)")]
    shown = [*current.values()][:1] + [node for node in numbers if node.type == "number"]
    return ViewGuess(options, is_plan, tuple(shown))


def _is_state_of_step(state: object) -> bool:
    return bool(step_state_of(state)) or mentions(_WAITING, " ".join(words_of(str(state))))


@list_view(
    "calendar",
    terminal="timeline",
    needs="start",
    roles="start end day duration availability category",
    taken=list,
    range=CALENDAR_RANGES,
)
def _calendar(table: Table) -> ViewGuess:
    return guess_calendar(table)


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
    title = (
        table.find("label|metric|name|title") or (table.hint and table.find(kinds="text")) or None
    )
    options = {"title": title, "value": value, "change": change, "trend": table.find("trend")}
    others = table.fields.keys() - {*options.values(), table.id, table.find("units?|currency")}
    is_named = table.node.has_word("kpis?|metrics|stats|figures|highlights")
    is_obvious = value and title and table.count <= 8 and (is_named or (change and not others))
    return ViewGuess(options, bool(is_obvious) and len(others) <= 2 and table.node.type == "array")


@list_view(
    "chart", terminal="chart", needs="x y", roles="x y series", kind=CHART_KINDS, limits=dict
)
def _chart(table: Table) -> ViewGuess:
    return guess_chart(table)


@list_view("compare", terminal="table")
def _compare(table: Table) -> ViewGuess:
    return guess_comparison(table, is_list=_list(table).is_obvious)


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
    # The colour of a row that has a status or a date only marks it.
    is_swatch = len(table.fields) <= _MOST_FIELDS_OF_SWATCH and table.node.holds_rows
    is_swatch = is_swatch and not (table.find("status|state") or table.find(kinds="date|time"))
    colour = table.fields.get(table.find(kinds="color") or "")
    is_palette = colour and (table.node.has_word(_PALETTES) or (is_swatch and colour.never_repeats))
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

"""Finds the fields of an action that a gesture can fill in, so that nobody has to type them.

The gestures are dragging a row on a board, calendar or map, ticking a checklist's box, and picking
a time slot or a point.
"""

from ...documents import Json
from ..nodes import Node
from ..props.checklists import DONE
from ..props.lists import LATITUDE, LONGITUDE
from ..props.schedules import ENDS, STARTS
from ..props.tables import Listing
from ..words import is_one_of
from .names import EDITS, PICKS, Verb
from .references import TIME_FORMATS

_MOVING = "move|moved|drag|drop|reorder|reschedule|relocate|shift|advance|transition|postpone"
_TICKING = "complete|check|tick|finish|" + DONE
_UNTICKING = "uncheck|untick|reopen|undo|undone|uncomplete|incomplete|not"
_ABOUT_A_TICK = f"{_TICKING}|{_UNTICKING}|toggle|switch|mark|set|as|off|task|todo|state"


def change_of(listing: Listing, asked: dict[str, Node], verb: Verb) -> Json | None:
    """If dragging or ticking a row can send this action, the view's `fields` and `to` for that."""
    if listing.view["as"] == "checklist" and "done" in listing.view:
        return _tick(listing, asked, verb)
    move = _move_of(listing, asked)
    return move if move and _moves(listing, move["fields"], asked, verb) else None


def _moves(listing: Listing, filled: Json, asked: dict[str, Node], verb: Verb) -> bool:
    """Whether the action moves a row. `emailTask {id, to}` has a move's fields, but does not."""
    if verb.is_one_of(_MOVING) or verb.is_one_of(f"{PICKS}|copy|duplicate|clone"):
        return verb.is_one_of(_MOVING)
    origins = {path: view["from"].partition(".") for path, view in filled.items()}
    moved = {path: listing.table.row.at(at) for path, (of, _, at) in origins.items() if of == "row"}
    is_same_name = any(
        column and column.name == asked[path].name.removeprefix("new ").removeprefix("to ")
        for path, column in moved.items()
    )
    roles = "status|stage|column|lane|state|time|date|location|position"
    is_edit = verb.is_one_of(EDITS) and not verb.words_besides(listing, f"{EDITS}|{roles}")
    return is_same_name or is_edit


def _move_of(listing: Listing, asked: dict[str, Node]) -> Json | None:
    view = listing.view
    match view["as"]:
        case "board":
            return _between_columns(listing, asked)
        case "calendar" if "start" in view:
            sources = {"start": view["start"], "end": view.get("end"), "date": view.get("day")}
            sources = {"time": sources["start"], "endTime": sources["end"]} | sources
            sources["date"] = sources["date"] or view["start"]
            alike = _roles_by_field(view, "start", "end")
            parts = {path: alike[path] for path in asked if path in alike} | _times(asked)
            filled = {
                path: f"row.{sources[part]}" for path, part in parts.items() if sources.get(part)
            }
            return _fields(filled) if {"start", "date"} & set(parts.values()) else None
        case "map" if "lat" in view:
            alike = _roles_by_field(view, "lat", "lng")
            parts = alike if alike.keys() <= asked.keys() else coordinates(asked)
            filled = {path: f"row.{view[part]}" for path, part in parts.items()}
            return _fields(filled) if filled else None
    return None


def _roles_by_field(view: Json, *roles: str) -> dict[str, str]:
    return {view[role]: role for role in roles if role in view}


def pick_of(asked: dict[str, Node], verb: Verb, listings: list[Listing]) -> Json | None:
    """Nobody types a coordinate, so a form that needs one gets a map even if the card has none."""
    drawn = {listing.view["as"]: listing.path for listing in reversed(listings)}
    if parts := coordinates(asked):
        on = {"on": drawn["map"]} if "map" in drawn else {}
        return on | _fields({path: f"pick.{part}" for path, part in parts.items()})
    parts = _times(asked)
    if "calendar" not in drawn or not {"start", "date"} & set(parts.values()):
        return None
    if verb.is_one_of("filter|search|go|navigate|view|show|refresh|export"):
        return None
    fields = {path: {"initial": f"pick.{part}"} for path, part in parts.items()}
    calendar = next(one for one in listings if one.path == drawn["calendar"])
    if category := calendar.table.fields.get(calendar.view.get("category", "")):
        alike = (path for path, node in asked.items() if node.name == category.name)
        fields |= {path: {"initial": "pick.category"} for path in alike}
    return {"on": calendar.path, "fields": fields}


def coordinates(asked: dict[str, Node]) -> dict[str, str]:
    lats, lngs = ([p for p, n in asked.items() if n.named(name)] for name in (LATITUDE, LONGITUDE))
    return {lats[0]: "lat", lngs[0]: "lng"} if len(lats) == len(lngs) == 1 else {}


def _between_columns(listing: Listing, asked: dict[str, Node]) -> Json | None:
    if not (column := listing.view.get("column")):
        return None
    field = listing.table.row.at(column)
    own = [word for word in (field.words if field else ()) if word.isalpha() and word != "id"]
    names = "|".join(["column|lane|list|stage|status", *(own if "." not in column else ())])
    values = [one["value"] for one in listing.view.get("columns", [])]
    filled: dict[str, str] = {}
    for path, node in asked.items():
        listed = [value for value, _ in node.schema.options]
        is_column = node.named(f"(.* )?({names})( id| name| key)?|to|from|target|destination")
        if node.type == "number" and node.ends_on("index|position|order|rank"):
            filled |= {} if node.has_word("from|old|source") else {path: "index"}
        elif (is_column and node.is_scalar) or (listed and listed == values):
            is_origin = node.has_word("from|old|source|previous")
            filled[path] = f"{'before' if is_origin else 'row'}.{column}"
    targets = [source for source in filled.values() if source.startswith("row.")]
    return _fields(filled) if len(targets) == 1 else None


def _tick(listing: Listing, asked: dict[str, Node], verb: Verb) -> Json | None:
    """`toggleImportant` and `deleteCompleted` are about something other than the box."""
    done = listing.view["done"]
    flag = listing.table.row.at(done)
    own = [word for word in (flag.words if flag else ()) if word.isalpha()]
    status = ["status"] if verb.is_one_of("toggle") else []
    is_about_it = not verb.words_besides(listing, "|".join([_ABOUT_A_TICK, *own, *status]))
    names = f"{DONE}|value|state" if is_about_it else DONE
    flags = [path for path, node in asked.items() if node.type == "boolean"]
    named = [path for path in flags if asked[path].key == done or asked[path].named(names)]
    if named:
        return _fields({named[0]: f"row.{done}"})
    if not is_about_it or any(node.named(DONE) for node in asked.values()):
        return None
    if verb.is_one_of("toggle"):
        return {"fields": {}}
    if any(is_one_of(_UNTICKING, word) for word in verb.words):
        return {"fields": {}, "to": False}
    return {"fields": {}, "to": True} if verb.is_one_of(_TICKING) else None


def _times(asked: dict[str, Node]) -> dict[str, str]:
    """Which part of a calendar's time slot (start, end, date and so on) each field takes."""
    parts = {}
    has_day = any(node.named("(new )?(date|day)") for node in asked.values())
    for path, node in asked.items():
        form = node.schema.get("format")
        if node.type == "number" and node.named("(duration|length)( in)?( minutes| mins?)"):
            parts[path] = "minutes"
        elif node.type != "string" or (form and form not in TIME_FORMATS) or node.schema.options:
            continue
        elif node.named("(new )?(date|day)") and form in (None, "date"):
            parts[path] = "date"
        elif node.named(ENDS) and (form or not node.named("to")):
            parts[path] = "endTime" if has_day or form in ("time", "iso-time") else "end"
        elif node.named(f"{STARTS}|(new )?(time|when|at|slot|date|date ?time)"):
            parts[path] = "time" if has_day or form in ("time", "iso-time") else "start"
    return parts


def _fields(sources: dict[str, str]) -> Json:
    return {"fields": {path: {"from": source} for path, source in sources.items()}}

"""Finds the fields that a gesture fills: a move, a tick, or picking a slot or a point."""

from ...documents import Json
from ..nodes import Node
from ..props.lists import DONE, ENDS, LATITUDE, LONGITUDE, STARTS
from ..props.tables import Listing
from .references import Verb

_CLOCKS = ("date", "time", "iso-time", "date-time", "iso-date-time")


def change_of(listing: Listing, asked: dict[str, Node], verb: Verb) -> Json | None:
    """The view of a row's action as a move or a tick, if it is one: its `fields`, and `to`."""
    view = listing.view
    match view["as"]:
        case "board":
            return _move(listing, asked)
        case "checklist" if "done" in view:
            return _tick(view["done"], asked, verb)
        case "calendar" if "start" in view:
            sources = {"start": view["start"], "end": view.get("end"), "date": view.get("day")}
            sources = {"time": sources["start"], "endTime": sources["end"]} | sources
            sources["date"] = sources["date"] or view["start"]
            parts = _times(asked)
            filled = {
                path: f"row.{sources[part]}" for path, part in parts.items() if sources.get(part)
            }
            return _fields(filled) if {"start", "date"} & set(parts.values()) else None
        case "map" if "lat" in view and (parts := coordinates(asked)):
            return _fields({path: f"row.{view[part]}" for path, part in parts.items()})
    return None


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
    return {"on": drawn["calendar"], "fields": fields}


def coordinates(asked: dict[str, Node]) -> dict[str, str]:
    lats, lngs = ([p for p, n in asked.items() if n.named(name)] for name in (LATITUDE, LONGITUDE))
    return {lats[0]: "lat", lngs[0]: "lng"} if len(lats) == len(lngs) == 1 else {}


def _move(listing: Listing, asked: dict[str, Node]) -> Json | None:
    if not (column := listing.view.get("column")):
        return None
    field = listing.table.row.at(column)
    own = [word for word in (field.words if field else ()) if word.isalpha() and word != "id"]
    names = "|".join(["column|lane|list|stage|status", *(own if "." not in column else ())])
    values = [one["value"] for one in listing.view.get("columns", [])]
    filled: dict[str, str] = {}
    for path, node in asked.items():
        listed = [value for value, _ in node.schema.options]
        is_column = node.has_word(names) or node.named("to|from|target|destination")
        if node.type == "number" and node.ends_on("index|position|order|rank"):
            filled |= {} if node.has_word("from|old|source") else {path: "index"}
        elif (is_column and node.is_scalar) or (listed and listed == values):
            is_origin = node.has_word("from|old|source|previous")
            filled[path] = f"{'before' if is_origin else 'row'}.{column}"
    targets = [source for source in filled.values() if source.startswith("row.")]
    return _fields(filled) if len(targets) == 1 else None


def _tick(done: str, asked: dict[str, Node], verb: Verb) -> Json | None:
    flags = [path for path, node in asked.items() if node.type == "boolean"]
    named = [p for p in flags if asked[p].key == done or asked[p].named(f"{DONE}|value|state")]
    if named:
        return _fields({named[0]: f"row.{done}"})
    if any(node.name in ("done", "complete", "completed") for node in asked.values()):
        return None
    others = {
        word for word in verb.words if word in ("star", "flag", "pin", "priority", "favorite")
    }
    if verb.is_one_of("toggle") and not others:
        return {"fields": {}}
    if verb.is_one_of("uncheck|untick|reopen|undo|undone|uncomplete|incomplete"):
        return {"fields": {}, "to": False}
    is_tick = verb.is_one_of("complete|completed|check|tick|done|finish|packed|purchased|bought")
    return {"fields": {}, "to": True} if is_tick else None


def _times(asked: dict[str, Node]) -> dict[str, str]:
    """Which part of a slot each field takes."""
    parts = {}
    has_day = any(node.named("(new )?(date|day)") for node in asked.values())
    for path, node in asked.items():
        form = node.schema.get("format")
        if node.type == "number" and node.named("(duration|length)( in)?( minutes| mins?)"):
            parts[path] = "minutes"
        elif node.type != "string" or (form and form not in _CLOCKS) or node.schema.options:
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

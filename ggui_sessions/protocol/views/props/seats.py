"""Guesses a seating plan, and says which seats, desks or slots are taken."""

from ...documents import Json
from ..rows import PARENT
from ..words import mentions
from .ids import is_internal
from .tables import Table, ViewGuess

PLACES = "desks|spaces|lockers|berths|booths|stalls|pitches|plots|bays"
TAKEN = ["taken", "booked", "reserved", "sold", "sold out", "unavailable", "full", "occupied"]
TAKEN += ["held", "on hold", "blocked", "closed", "out of service"]
_MOST_LARGE_PLACES = 40


def guess_seats(table: Table) -> ViewGuess:
    row = table.find("(seat )?row( (label|name|letter|number|no))?") or holder_of(table)
    place = table.find("(seat )?(number|no|num|col|column|letter)|seat|position", other_than=row)
    states = taken_states(table)
    status = table.hint.get("status") or next(iter(states), None)
    status = status or table.find(".* (status|state)", "badge")
    options = {"row": row, "place": place, "status": status, "price": table.find(kinds="money")}
    options["taken"] = status and states.get(status, TAKEN)
    # People call a seat `B7`, which is usually its id.
    options["title"] = table.find("title|label|name|seat|code", "text") or table.id
    options["title"] = options["title"] or table.distinct_label
    # An empty bed has no patient to be called by.
    names = [table.fields[key] for key in table.find_all(kinds="text")]
    partial = [one.key for one in names if len(one.samples) < len(table.row.samples)]
    whole = [one.key for one in names if one.never_repeats and one.key not in partial]
    if whole and options["title"] in partial:
        options["title"] = whole[0]
    are_places = table.node.ends_on(PLACES) or mentions("layout|floor ?plan", table.card.intent)
    are_places = are_places and not table.node.ends_on("seats|seating")
    roles = (*options.values(), table.id, table.hint.get("row"))
    texts = [table.fields[key] for key in table.find_all(kinds="text", other_than=roles)]
    texts = [one for one in texts if not is_internal(one)]
    # A name that only some places have says who has them.
    sparse = [one for one in texts if 0 < len(one.samples) < len(table.row.samples)]
    is_held = bool(status) and any(one.never_repeats for one in sparse)
    is_large = are_places or is_held or not table.hint.get("place", place)
    if is_large and table.count <= _MOST_LARGE_PLACES:
        # A table or a berth has room to say how large it is and who has it.
        options["size"] = table.find("seats|covers|capacity|size", "number")
        holders = (one.key for one in texts if one.never_repeats and one.key != options["size"])
        options["text"] = next(holders, None)
        notes = (one.key for one in sparse if one.key != table.hint.get("text", options["text"]))
        options["note"] = options["text"] and next(notes, None)
    are_seats = table.node.ends_on("seats|seating") or table.node.named("seat(ing)? (map|plan)")
    are_seats = are_seats or (are_places and bool(status or options.get("text")))
    is_flat = not any(field.holds_rows for field in table.fields.values())
    return ViewGuess(options, bool(row and (place or table.id) and are_seats and is_flat))


def holder_of(table: Table) -> str | None:
    """For rows `within` others, such as each room's bookings, the path of the outer row's name."""
    if "within" not in table.reshaping or not table.node.holds_rows:
        return None
    outer = Table(table.node, table.card, {}, reshape=False)
    # A year or a room's number may be all that the outer row has.
    title = outer.title if outer.title in outer.fields else outer.find(kinds="text|number|badge")
    return title and f"{PARENT}.{title}"


def taken_states(table: Table) -> Json:
    """The fields that can say that a row is taken, each with the values that do."""
    states: Json = {key: [False] for key in table.find_all("(is )?(available|free)", "badge")}
    states |= {key: [True] for key in table.find_all(f"(is )?({'|'.join(TAKEN)})", "badge")}
    status = table.find_all("status|state|availability")[:1]
    return states | dict.fromkeys(status, TAKEN)

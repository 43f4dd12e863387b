"""Makes the view of each context slot: a control, a filter, a selection or a form's field."""

from ..documents import Json
from .actions import PlannedAction
from .forms import with_controls
from .gestures import coordinates
from .nodes import Node
from .references import Listing, Verb, is_id, options_for, reference_of
from .schemas import Schema
from .tables import CardData

SLOT_VIEWS = ("control", "filter", "search", "selection", "field", "hidden")
EVERYTHING = ("all", "All", "any", "Any", "")
# A component would keep these as the person scrolls or points. The built-in card does not.
_OF_THE_SCREEN = (
    "scroll.*|hover.*|zoom level|map .*|viewport|bounds|(is )?(typing|dragging|focused)|drag.*"
)


def slot_view(
    name: str,
    entry: Json,
    card: CardData,
    listings: list[Listing],
    actions: dict[str, list[PlannedAction]],
    enums: Json,
) -> Json:
    node = Node(name, Schema(entry["schema"]))
    form = with_controls(entry["schema"], name, enums)
    view = _as_field(node, actions) or _as_selection(node, listings) or _as_filter(node, listings)
    if not view and (node.named(_OF_THE_SCREEN) or coordinates(dict(node.walk(2)))):
        return {"as": "hidden"}
    if (
        not view
        and (options := options_for(node, Verb(()), card.root))
        and not options[1].holds_rows
    ):
        view = {"as": "control", "choices": f"props.{options[0]}"}
    return (view or {"as": "control"}) | ({} if form == entry["schema"] else {"form": form})


def _as_field(slot: Node, actions: dict[str, list[PlannedAction]]) -> Json | None:
    """A slot with the name of an open form's field, or a draft beside a composer, is that field."""
    for name, ways in actions.items():
        for way in ways:
            if way.view["as"] not in ("form", "search", "composer"):
                continue
            field = way.fields.asked.get(slot.key)
            if field and field.type == slot.type and field.schema.options == slot.schema.options:
                return {"as": "field", "action": name, "field": slot.key}
            is_draft = slot.has_word("draft|composer|input") and slot.type == "string"
            if is_draft and "." not in way.view.get("text", "."):
                return {"as": "field", "action": name, "field": way.view["text"]}
    return None


def _as_selection(slot: Node, listings: list[Listing]) -> Json | None:
    reference = (
        reference_of(slot, Verb(()), listings) if is_id(slot) or slot.has_word("selected") else None
    )
    if not reference or not reference.is_sure:
        return None
    listing = reference.listing
    if slot.type == "array":
        return {"as": "selection", "on": listing.path, "id": reference.column}
    title = {"title": listing.table.title} if listing.table.title else {}
    return {"as": "control", "choices": f"props.{listing.path}", "id": reference.column, **title}


def _as_filter(slot: Node, listings: list[Listing]) -> Json | None:
    """A choice that offers "all" narrows the column of its name, and a search text every list."""
    if slot.type == "string" and not slot.schema.options:
        is_search = slot.named("(filter|search)( text| query| term)?") and listings
        return {"as": "search"} if is_search else None
    values = [value for value, _ in slot.schema.options]
    if not any(value in EVERYTHING for value in values):
        return None
    subject = tuple(word for word in slot.words if word not in ("filter", "by", "show", "selected"))
    for listing in listings:
        for key, column in listing.table.fields.items():
            held = [*column.samples, *(value for value, _ in column.schema.options)]
            if column.words == subject or (not subject and any(value in held for value in values)):
                return {"as": "filter", "on": listing.path, "field": key}
        if (done := listing.view.get("done")) and len(values) == 3:
            checked = {
                v: Node(str(v), slot.schema).named("done|completed?")
                for v in values
                if v not in EVERYTHING
            }
            return {"as": "filter", "on": listing.path, "field": done, "values": checked}
    return None

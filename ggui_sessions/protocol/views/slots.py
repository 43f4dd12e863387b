"""Chooses how each context slot is shown: as a control, a filter, a selection or a form's field.

A context slot is a value that the person sets and the agent can read without being woken.
"""

from ..documents import Json
from .actions.forms import with_controls
from .actions.gestures import coordinates
from .actions.names import Verb
from .actions.plan import ActionPlan
from .actions.prop_lookups import options_for
from .actions.references import reference_of
from .nodes import Node
from .props.ids import is_id
from .props.tables import CardData, Listing
from .schemas import Schema
from .words import mentions

SLOT_VIEWS = ("control", "filter", "search", "selection", "field", "hidden")
EVERYTHING = ("all", "All", "any", "Any", "")
# Only a custom component could fill slots with these names, so the built-in card hides them.
_SCREEN_STATE_NAMES = (
    "scroll.*|hover.*|zoom level|map .*|viewport|bounds|(is )?(typing|dragging|focused)"
)
_NO_VERB = Verb(())


def slot_view(
    name: str, entry: Json, card: CardData, actions: list[tuple[str, ActionPlan]]
) -> Json:
    slot = Node(name, Schema(entry["schema"]))
    view = _as_field(slot, actions) or _as_selection(slot, card) or _as_filter(slot, card)
    if not view and (slot.named(_SCREEN_STATE_NAMES) or coordinates(dict(slot.walk(2)))):
        return {"as": "hidden"}
    form = with_controls(entry["schema"], name, card.enums)
    return (view or _as_control(slot, card)) | ({} if form == entry["schema"] else {"form": form})


def may_mean_everything(value: object) -> bool:
    """A filter's "Both" or "All rooms" keeps every row, unless some row holds those very words."""
    return value in EVERYTHING or mentions("^(all|any|both|every(one|body|thing)?)", str(value))


def _as_field(slot: Node, actions: list[tuple[str, ActionPlan]]) -> Json | None:
    """A slot with the name of an open form's field, or a draft beside a composer, is that field."""
    is_draft = slot.has_word("draft|composer|input") and slot.type == "string"
    for name, plan in actions:
        key = plan.view.get("text", slot.key) if is_draft else slot.key
        field = plan.asked.get(key) if plan.view["as"] in ("form", "search", "composer") else None
        is_alike = field and (field.type, field.schema.options) == (slot.type, slot.schema.options)
        if field and is_alike and field.depth == 1:
            return {"as": "field", "action": name, "field": key}
    return None


def _as_selection(slot: Node, card: CardData) -> Json | None:
    names_rows = is_id(slot) or slot.has_word("selected")
    reference = reference_of(slot, _NO_VERB, card) if names_rows else None
    if not reference or not reference.is_certain:
        return None
    listing = reference.listing
    if slot.type == "array":
        return {"as": "selection", "on": listing.path, "id": reference.column}
    title = listing.table.title or reference.column
    return {
        "as": "control",
        "choices": f"props.{listing.path}",
        "id": reference.column,
        "title": title,
    }


def _as_filter(slot: Node, card: CardData) -> Json | None:
    """A choice that offers "all" narrows the column of its name, and a search text every list."""
    values = [value for value, _ in slot.schema.options]
    if slot.type == "string" and not values and card.listings:
        return {"as": "search"} if slot.named("(filter|search)( text| query| term)?") else None
    if not any(map(may_mean_everything, values)):
        return None
    return next(filter(None, (_filter_on(one, slot, values) for one in card.listings)), None)


def _filter_on(listing: Listing, slot: Node, values: list[object]) -> Json | None:
    view = {"as": "filter", "on": listing.path}
    subject = tuple(word for word in slot.words if word not in ("filter", "by", "show", "selected"))
    for key, column in listing.table.fields.items():
        held = [*column.samples, *(value for value, _ in column.schema.options)]
        if column.words == subject or (not subject and any(value in held for value in values)):
            return view | {"field": key}
    # A checklist's filter is "all", a word for what is done, and one for what is not.
    is_done = {
        str(one): mentions("done|completed?", str(one)) for one in values if one not in EVERYTHING
    }
    if "done" in listing.view and sorted(is_done.values()) == [False, True]:
        return {**view, "field": listing.view["done"], "values": is_done}
    return None


def _as_control(slot: Node, card: CardData) -> Json:
    found = options_for(slot, _NO_VERB, card.root)
    is_listed = found and not found.node.holds_rows
    return {"as": "control"} | ({"choices": f"props.{found.path}"} if found and is_listed else {})

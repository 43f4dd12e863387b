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
from .props.tables import CardData
from .schemas import Schema
from .slot_filters import filter_view, may_mean_everything
from .words import key_of, singular, words_of

SLOTS_ON_LISTS = ("filter", "sort", "search", "selection")
SLOT_VIEWS = ("control", *SLOTS_ON_LISTS, "field", "hidden")
# Only a custom component could fill slots with these names, so the built-in card hides them.
_SCREEN_STATE_NAMES = (
    "scroll.*|hover.*|zoom level|map .*|viewport|bounds|(is )?(typing|dragging|focused)"
)
_STEP = "(current |active |wizard )?step( index| number)?"
_TABS = "(active |current |selected )?(tab|view|section|panel|page|chart|metric|show)"
_NO_VERB = Verb(())


def slot_view(
    name: str, entry: Json, card: CardData, actions: list[tuple[str, ActionPlan]]
) -> Json:
    slot = Node(name, Schema(entry["schema"]))
    view = _as_field(slot, actions) or _as_selection(slot, card) or filter_view(slot, card)
    # A form in steps has controls of its own for going back and on.
    is_step = slot.named(_STEP) and any(plan.view["as"] == "steps" for _, plan in actions)
    is_screen_state = slot.named(_SCREEN_STATE_NAMES) or coordinates(dict(slot.walk(2)))
    if not view and (is_step or is_screen_state):
        return {"as": "hidden"}
    form = with_controls(entry["schema"], name, card.enums, spellings=card.spellings, is_slot=True)
    return (view or _as_control(slot, card)) | ({} if form == entry["schema"] else {"form": form})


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
    choices = {"choices": f"props.{listing.path}", "id": reference.column, "title": title}
    # Rows that are each a long text are read one at a time.
    if listing.view["as"] == "list" and listing.view.get("text"):
        return {"as": "filter", "on": listing.path, "field": reference.column, **choices}
    return {"as": "control", **choices}


def _as_control(slot: Node, card: CardData) -> Json:
    if shows := _props_of_tabs(slot, card):
        return {"as": "control", "shows": shows}
    found = options_for(slot, _NO_VERB, card.root)
    is_listed = found and not found.node.holds_rows
    return {"as": "control"} | ({"choices": f"props.{found.path}"} if found and is_listed else {})


def _props_of_tabs(slot: Node, card: CardData) -> dict[str, list[str]]:
    """A `tab` whose choices are named after the card's lists and objects shows one at a time."""
    parts = {
        key: set(map(singular, node.words))
        for key, node in card.root.fields.items()
        if not node.is_scalar
    }
    choices = [key_of(one) for one, _ in slot.schema.options if not may_mean_everything(one)]
    shows = {
        choice: [key for key in parts if set(map(singular, words_of(choice))) <= parts[key]]
        for choice in choices
    }
    are_named = all(shows.values()) and all(map(words_of, shows))
    return shows if slot.named(_TABS) and len(shows) > 1 and are_named else {}

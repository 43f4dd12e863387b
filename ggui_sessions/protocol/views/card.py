"""Builds a card's whole view: the data that tells a client how to draw each part of the card.

It is guessed from the intent, the contract and the props. `hints`, which is the agent's `view`
argument, overrides the guesses.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from ..cache import cache
from ..contracts import Contract, Finding
from ..documents import Json
from .actions.planning import action_view, plan_actions
from .actions.row_lists import draw_lists_in_form
from .actions.row_states import select_by_ticks
from .actions.warnings import action_warnings
from .nodes import Node
from .props.headings import heading_from, place_headings
from .props.ids import is_id
from .props.limits import drop_hidden_limits
from .props.lists import LIST_VIEWS
from .props.related import (
    hints_for_redlines,
    join_maps,
    show_names_for_ids,
    show_row_numbers_as_text,
    show_rows_for_props,
)
from .props.tables import CardData, Listing
from .props.values import ValueViews
from .reuse import copied_paths
from .rows import each_row
from .schemas import Schema
from .slots import SLOTS_ON_LISTS, slot_view
from .streams import end_transcripts, replay_warnings, schema_from_stream, stream_node, stream_view
from .wording import read_wording
from .words import mentions, words_of

T = TypeVar("T")

MAX_WARNINGS = 10
MAX_INTENT_READ = 500
_CONTRACT_COPIES = 3
_LARGE_TYPE = r"(large|big)(r|ger)?([ -]|, \S+ )(type|text|print|writing|font|lettering)(?! files?)"


@dataclass(frozen=True)
class CardView:
    view: Json
    warnings: list[Finding]


def make_view(
    *, intent: str, contract: Contract, props: Json, hints: Json, previous: Json | None = None
) -> CardView:
    """`hints` have passed `read_hints`. A list that is empty now keeps its `previous` view."""
    card = card_data(intent, contract, props, hints)
    read_wording(card, contract, hints)
    card.previous = (previous or {}).get("props", {})
    values = ValueViews(card)
    views = _prop_views(values, hints)
    plans = plan_actions(contract.actions, hints.get("actions", {}), card)
    ways = [(name, plan) for name in plans for plan in plans[name]]
    select_by_ticks([plan for _, plan in ways])
    slots = {
        name: slot_view(name, entry, card, ways) | hints.get("context", {}).get(name, {})
        for name, entry in contract.slots.items()
    }
    streams = {
        name: stream_view(name, entry, values, hints.get("streams", {}).get(name, {}))
        for name, entry in contract.streams.items()
    }
    values.match_decimals()
    composed = [plan.view.get("on") for _, plan in ways if plan.view["as"] == "composer"]
    end_transcripts(card.listings, [*composed, *(one.get("into") for one in streams.values())])

    open_forms = [plan for _, plan in ways if plan.view["as"] in ("form", "steps", "search", "row")]
    open_forms += [plan for _, plan in ways if "picture" in plan.view or "text" in plan.view]
    in_forms = {node for plan in open_forms for node in plan.props_shown}
    # A list whose rows have buttons is never hidden, nor merged into another prop's map.
    acted_on = [plan.listing for _, plan in ways if plan.listing]
    for listing in acted_on:
        listing.view.pop("into", None)
    _hide(
        in_forms - {listing.table.node for listing in acted_on},
        card,
        views,
        but=hints.get("props", {}),
    )
    narrowed = any(slot["as"] in SLOTS_ON_LISTS for slot in slots.values())
    # A row that is put in order can keep its buttons, but not a checkbox or a gesture.
    gestured = [plan.listing for _, plan in ways if plan.listing and plan.view["as"] != "row"]
    for _, plan in () if narrowed else ways:
        draw_lists_in_form(plan, but=acted_on, unordered=gestured)
    written = [
        stream["into"] for stream in streams.values() if stream["as"] == "text" and "into" in stream
    ]
    for path, _, view in _walk_views(card.root, views):
        if path in written and view["as"] in ("text", "prose"):
            view["as"] = "document"

    with_buttons = {listing.path for listing in acted_on}
    whole = {
        "title": hints.get("title", heading_from(card.intent)),
        "wide": any(_needs_width(view, key in with_buttons) for key, view in views.items()),
        "large": hints.get("large", mentions(_LARGE_TYPE, card.intent)),
        "props": views,
        "actions": {name: action_view(plans[name], contract.actions[name]) for name in plans},
        "context": slots,
        "streams": streams,
        "copies": copied_paths(
            values.shown_elsewhere | card.props_copied,
            (n for _, plan in ways for n in plan.props_shown | plan.props_copied),
        ),
    }
    warnings = values.warnings + [one for way in ways for one in action_warnings(*way)]
    warnings = list(dict.fromkeys([*warnings, *replay_warnings(contract, streams)]))
    return CardView({key: part for key, part in whole.items() if part}, warnings[:MAX_WARNINGS])


def guessed_view(contract: Contract, props: Json) -> Json:
    """For a card that has no intent and no hints, such as one stored before there were views."""
    return make_view(intent="", contract=contract, props=props, hints={}).view


def card_data(intent: str, contract: Contract, props: Json, hints: Json) -> CardData:
    root = Node("", Schema({"type": "object"}))
    root.fields = {}
    declared = _prop_schemas(contract)
    for key in declared | props:
        schema, value = declared.get(key) or Schema({}), props.get(key)
        if value in (None, []):
            # With no value yet, guess from the contract's example, or from the stream that fills
            # it.
            entry = contract.props.get(key, {})
            value = entry.get("example") or entry.get("default") or value
        if not value and (schema.type == "array" or value == []) and not schema.item.fields:
            schema = schema_from_stream(key, contract.streams, hints.get("streams", {})) or schema
        root.fields[key] = Node(key, schema, [value], root)
        _mark_secrets(root.fields[key], hints.get("props", {}).get(key, {}))
    enums = hints.get("enums", {})
    card = CardData(root, intent[:MAX_INTENT_READ], props, *_words_of_actions(contract), enums)
    card.channels = {name: stream_node(name, one, root) for name, one in contract.streams.items()}
    return card


def _mark_secrets(node: Node, hint: Json) -> None:
    """What the agent masks is as secret as a password, so no title, menu or line may show it."""
    if hint.get("as") == "secret":
        node.is_secret = True
    for key, inner in hint.get("fields", {}).items():
        if field := node.single.fields.get(key):
            _mark_secrets(field, inner)


def _prop_views(values: ValueViews, hints: Json) -> Json:
    """Also fills in `card.listings`, from which the actions, slots and channels are decided."""
    card = values.card
    kept = {
        key: {option: value for option, value in view.items() if option != "columns"}
        for key, view in card.previous.items()
        if view["as"] in LIST_VIEWS and view.get("fields")
        if not card.props.get(key) or ("group" in view and not _has_rows(view, key, card))
    }
    # An empty list cannot tell which of its groups' fields holds the rows.
    hinted = {
        key: kept[key] | hint if "group" in kept.get(key, ()) and _agree(kept[key], hint) else hint
        for key, hint in hints.get("props", {}).items()
    }
    hinted |= hints_for_redlines(card.root, hinted)
    views = values.fields_of(card.root, {"fields": kept | hinted})
    place_headings(card.root, views, hints)
    join_maps(card.root, views)
    for path, node, view in _walk_views(card.root, views):
        if view["as"] in LIST_VIEWS and node in values.tables and "against" not in view:
            card.listings.append(Listing(path, view, values.tables[node]))
    drop_hidden_limits(card.listings, hints.get("props", {}))
    show_names_for_ids(card.listings)
    show_row_numbers_as_text(card.listings)
    show_rows_for_props(card.root, views, card.listings, hints.get("props", {}))
    return views


def _has_rows(view: Json, key: str, card: CardData) -> bool:
    return any(each_row(view, card.props[key], card.props))


def _agree(view: Json, hint: Json) -> bool:
    return bool(hint.get("as", view["as"]) == view["as"])


def _walk_views(node: Node, views: Json, prefix: str = "") -> Iterator[tuple[str, Node, Json]]:
    """Each prop with its path and its view, and each field of a prop that is an object."""
    for key, field in node.fields.items():
        if view := views.get(key):
            yield prefix + key, field, view
            if view["as"] in ("record", "figures") and field.type == "object":
                yield from _walk_views(field, view.get("fields", {}), f"{prefix}{key}.")


def _hide(nodes: set[Node], card: CardData, views: Json, *, but: Json) -> None:
    """Hide these props and fields, and each object that has nothing else to show."""
    for listing in card.listings:
        for key in [key for key, node in listing.table.fields.items() if node in nodes]:
            listing.view["fields"][key] = {"as": "hidden"}
    for path, node, view in reversed(list(_walk_views(card.root, views))):
        inside = {field["as"] for field in view.get("fields", {}).values()}
        is_emptied = view["as"] in ("record", "figures") and inside == {"hidden"}
        is_protected = path.partition(".")[0] in but or view["as"] == "title" or "against" in view
        if (node in nodes or is_emptied) and not is_protected:
            view.clear()
            view["as"] = "hidden"
        elif node in nodes and path in but and view["as"] in ("list", "code"):
            # The form shows it as the agent asked, so it is not drawn a second time.
            view["inForm"] = True


def _needs_width(view: Json, has_buttons: bool) -> bool:
    columns = [field for field in view.get("fields", {}).values() if field["as"] != "hidden"]
    many = {"table": len(columns) + 2 * has_buttons > 6, "board": len(view.get("columns", ())) > 3}
    return many.get(view["as"], view["as"] in ("calendar", "compare", "diff"))


def _once_per_contract(make: Callable[[Contract], T]) -> Callable[[Contract], T]:
    def cached(contract: Contract) -> T:
        key = contract.cache_key, make
        return cache.get(key, lambda: make(contract), lambda _: _CONTRACT_COPIES * contract.size)

    return cached


@_once_per_contract
def _prop_schemas(contract: Contract) -> dict[str, Schema]:
    """A prop's description may name its unit, so it counts as its schema's."""
    schemas = {key: Schema(entry["schema"]) for key, entry in contract.props.items()}
    for key, schema in schemas.items():
        schema.keywords.setdefault("description", contract.props[key].get("description", ""))
    return schemas


@_once_per_contract
def _words_of_actions(contract: Contract) -> tuple[set[str], set[str], list[Node], list[Node]]:
    """`action_words`, `set_by_id`, `action_enums` and `payloads`, for `CardData`."""
    words, set_by_id, enums, payloads = set[str](), set[str](), list[Node](), list[Node]()
    for name, entry in contract.actions.items():
        payload = Node(name, Schema(entry.get("schema")), [entry.get("example")])
        payloads.append(payload)
        words |= set(words_of(name))
        for _, field in payload.walk(2):
            verbs = [value for value, _ in field.schema.options if value in ("move", "toggle")]
            words |= {field.key, *verbs, *(field.words if is_id(field) else ())}
            ids = (one for one in field.item.fields.values() if is_id(one) or one.ends_on("id"))
            words |= {word for one in ids for word in one.words}
        if len(keys := list(payload.fields)) == 2:
            set_by_id.add(keys[1])
        # `markGiven {id, given, givenAt}` sets the flag that it is named after.
        set_by_id |= {key for key, one in payload.fields.items() if one.last_word in words_of(name)}
        fields = [field for _, field in payload.walk(2)]
        sets_a_row = len(fields) > 1 and words_of(name)[:1] in (("set",), ("update",), ("change",))
        if any(map(is_id, fields)) or "move" in words_of(name) or sets_a_row:
            enums += [field for field in fields if field.schema.options]
    return words, set_by_id, enums, payloads

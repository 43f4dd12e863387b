"""Makes a card's view from its intent, its contract, its props and the agent's wishes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..contracts import Contract, Finding
from ..documents import Json
from .actions import ActionViews, unfinishable
from .lists import LIST_VIEWS
from .nodes import Node
from .references import Listing, is_id, noun_of
from .schemas import Schema
from .slots import slot_view
from .streams import row_schema_from_stream, stream_view
from .tables import CardData
from .values import ValueViews
from .words import words_of

LONGEST_HEADING = 80
_ALERTS = {"notice": "info", "error": "error", "warning": "warning", "success": "success"}
_OWN_WORDS = "body|text|content|markdown|message|description|summary|intro|prompt|question|reply"
_INSTRUCTION = re.compile(
    r"^(?:(?:show|display|present|render|give)s? (?:(?:the|a) (?:user|person|customer) |me |them )?"
    r"(?:an? |the |their )?|(?:let|ask|help|allow)s? (?:the|a) \w+ (?:to )?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class CardView:
    view: Json
    warnings: list[Finding]


def make_view(
    *, intent: str, contract: Contract, props: Json, wishes: Json, previous: Json | None = None
) -> CardView:
    """`wishes` have passed `read_wishes`. A list that is empty now keeps its `previous` view."""
    card = card_data(intent, contract, props, wishes)
    enums = wishes.get("enums", {})
    values = ValueViews(card, enums)
    wished = wishes.get("props", {})
    views = values.fields_of(card.root, {"fields": _kept(previous, props, wished) | wished})
    _place_headings(card.root, views, wished)
    _join_maps(card.root, views)
    places = dict(_places(card.root, views))
    listings = [
        Listing(path, view, values.tables[node])
        for path, (node, view) in places.items()
        if node in values.tables and view["as"] in LIST_VIEWS
    ]
    lists = [one for one in listings if one.table.node.type == "array" or one.table.reshaping]
    _show_names_for_ids(lists)

    actions = ActionViews(
        card,
        [*lists, *(one for one in listings if one.view["as"] == "map" and one not in lists)],
        enums,
    )
    view: Json = {
        "title": _heading(intent, views, props, wishes),
        "wide": any(map(_needs_width, views.values())),
        "props": views,
        "actions": actions.of(contract.actions, wishes.get("actions", {})),
        "context": {
            name: slot_view(name, entry, card, lists, actions.planned, enums)
            | wishes.get("context", {}).get(name, {})
            for name, entry in contract.slots.items()
        },
        "streams": {
            name: stream_view(name, entry, values, lists, wishes.get("streams", {}).get(name, {}))
            for name, entry in contract.streams.items()
        },
    }
    for path, (node, shown) in places.items():
        if (
            node in actions.props_shown
            and path.partition(".")[0] not in wished
            and shown["as"] != "title"
        ):
            shown.clear()
            shown["as"] = "hidden"
    for node, shown in reversed(places.values()):
        inside = [one["as"] for one in shown.get("fields", {}).values()]
        if node.type == "object" and shown["as"] != "map" and set(inside) == {"hidden"}:
            shown.clear()
            shown["as"] = "hidden"
    for listing in lists:
        for key, node in listing.table.fields.items():
            if node in actions.props_shown:
                listing.view["fields"][key] = {"as": "hidden"}
    for stream in view["streams"].values():
        target = places.get(stream.get("into"), (None, {}))[1]
        if stream["as"] == "text" and target.get("as") in ("text", "prose"):
            target["as"] = "document"
    warnings = [
        Finding("VIEW_UNFINISHABLE", "warn", path, message)
        for name, ways in actions.planned.items()
        for path, message in dict(p for way in ways for p in unfinishable(name, way)).items()
    ]
    warnings += _replay_warnings(contract, view["streams"])
    return CardView({key: part for key, part in view.items() if part}, warnings[:10])


def guessed_view(contract: Contract, props: Json) -> Json:
    """For a card that has no intent and no wishes, such as one stored before there were views."""
    return make_view(intent="", contract=contract, props=props, wishes={}).view


def card_data(intent: str, contract: Contract, props: Json, wishes: Json) -> CardData:
    root = Node("", Schema({"type": "object"}))
    root.fields = {}
    declared = _prop_schemas(contract)
    for key in [*declared, *(key for key in props if key not in declared)]:
        schema, value = declared.get(key) or Schema({}), props.get(key)
        if value in (None, []):
            # The contract's example says what the prop will be like.
            entry = contract.props.get(key, {})
            value = entry.get("example") or entry.get("default") or value
        if (
            schema.type == "array"
            and not value
            and not schema.item.fields
            and schema.item.type in ("object", None)
        ):
            schema = (
                row_schema_from_stream(key, contract.streams, wishes.get("streams", {})) or schema
            )
        root.fields[key] = Node(key, schema, [value], root)
    return CardData(intent[:500], props, root, set(_action_words(contract)))


@lru_cache(maxsize=512)
def _prop_schemas(contract: Contract) -> dict[str, Schema]:
    schemas = {key: Schema(entry["schema"]) for key, entry in contract.props.items()}
    for key, schema in schemas.items():
        schema.keywords.setdefault("description", contract.props[key].get("description", ""))
    return schemas


@lru_cache(maxsize=512)
def _action_words(contract: Contract) -> tuple[str, ...]:
    words: list[str] = []
    for name, entry in contract.actions.items():
        payload = Node("", Schema(entry.get("schema")), [entry.get("example")])
        fields = [node for _, node in payload.walk(2)]
        verbs = [value for node in fields[:2] for value, _ in node.schema.options[:10]]
        words += [
            *words_of(name),
            *(node.key for node in fields),
            *(word for node in fields if is_id(node) for word in node.words),
        ]
        words += [verb for verb in verbs if verb in ("move", "toggle")]
    return tuple(words)


def _kept(previous: Json | None, props: Json, wished: Json) -> Json:
    views = (previous or {}).get("props", {})
    return {
        key: {option: value for option, value in view.items() if option != "columns"}
        for key, view in views.items()
        if view["as"] in LIST_VIEWS
        and view.get("fields")
        and not props.get(key)
        and key not in wished
    }


def _place_headings(root: Node, views: Json, wished: Json) -> None:
    """Some names have a place of their own: the heading, an alert, or the card's own words."""
    has_title = any(view["as"] == "title" for view in views.values())
    for key, node in root.fields.items():
        view = views[key]
        if key in wished or view["as"] in ("hidden", "secret"):
            continue
        is_text = node.type == "string"
        if is_text and node.named("title|heading|headline") and not has_title:
            views[key], has_title = {"as": "title"}, True
        elif is_text and node.named("subtitle"):
            views[key] = {"as": "subtitle"}
        elif node.named("status") and view["as"] == "badge":
            view["as"] = "status"
        elif node.name in _ALERTS and node.type not in ("boolean", "number"):
            views[key] = {
                "as": "alert",
                "tone": _ALERTS[node.name],
                **({} if is_text else {"item": view}),
            }
        elif node.named(_OWN_WORDS) and view["as"] in ("prose", "document") and not node.title:
            view["label"] = ""


def _join_maps(root: Node, views: Json) -> None:
    """Single places, such as a pickup and a driver, are markers on the card's first map."""
    maps = [key for key, view in views.items() if view["as"] == "map"]
    maps.sort(key=lambda key: key not in root.fields or root.fields[key].type != "array")
    for key in maps[1:]:
        node = root.fields.get(key)
        if node and node.named("(map )?(center|centre)") and "into" not in views[key]:
            views[key] = {"as": "hidden"}
        else:
            views[key].setdefault("into", maps[0])
    if maps and "zoom" in views:
        views["zoom"] = {"as": "hidden"}


def _places(node: Node, views: Json, prefix: str = "") -> Iterator[tuple[str, tuple[Node, Json]]]:
    """Each prop with its view, and each field of a prop that is an object."""
    for key, field in node.fields.items():
        if view := views.get(key):
            yield prefix + key, (field, view)
            if view["as"] in ("record", "figures") and field.type == "object":
                yield from _places(field, view.get("fields", {}), f"{prefix}{key}.")


def _show_names_for_ids(lists: list[Listing]) -> None:
    """A row's `assignee_id` is shown as the name that it has in `assignees`."""
    for listing in lists:
        for key, node in listing.table.fields.items():
            if (
                not is_id(node)
                or key == listing.table.id
                or key in listing.table.wish.get("fields", {})
            ):
                continue
            noun = noun_of(node)
            named = [one for one in lists if one is not listing and one.is_called(noun)]
            named = named or [
                one
                for one in lists
                if one is not listing
                and one.holds_people
                and noun in ("assignee", "owner", "author")
            ]
            if len(named) == 1 and named[0].table.id and named[0].table.title and node.is_scalar:
                table = named[0].table
                label = node.label.removesuffix(" ID")
                listing.view["fields"][key] = {
                    "as": "lookup",
                    "in": named[0].path,
                    "id": table.id,
                    "title": table.title,
                    "label": label,
                }


def _heading(intent: str, views: Json, props: Json, wishes: Json) -> str:
    """The agent's own title wins. The intent is what a card shows while it has no title prop."""
    if "title" not in wishes:
        first = re.split(r"(?<=\w{3})[.!?](?:\s|$)|\n", intent.strip()[:500], maxsplit=1)[0]
        text = _INSTRUCTION.sub("", first)
        if len(text) > LONGEST_HEADING / 2:
            text = re.split(
                r"[,;:] | [-\u2013\u2014] | \(| (?:so|and let|where|with|to let|that|which) ", text
            )[0]
        if len(text) > LONGEST_HEADING:
            text = text[:LONGEST_HEADING].rpartition(" ")[0] + "…"
        return text[:1].upper() + text[1:]
    for key, view in views.items():
        is_guess = key not in wishes.get("props", {})
        if view["as"] == "title" and is_guess and props.get(key) != wishes["title"]:
            view["as"] = "subtitle" if wishes["title"] else "hidden"
    return str(wishes["title"])


def _needs_width(view: Json) -> bool:
    columns = [field for field in view.get("fields", {}).values() if field["as"] != "hidden"]
    many = {"table": len(columns) > 6, "board": len(view.get("columns", ())) > 3}
    return many.get(view["as"], view["as"] in ("calendar", "diff"))


def _replay_warnings(contract: Contract, streams: Json) -> list[Finding]:
    message = (
        'Its items are lost when the card is reloaded. Declare "replay": "all", or amend them in.'
    )
    return [
        Finding("VIEW_STREAM_NOT_REPLAYED", "warn", f"streamSpec.{name}.replay", message)
        for name, view in streams.items()
        if view["as"] == "rows" and contract.channels[name].replay == "none"
    ]

"""Decides how the items that an agent streams on a channel are shown.

They may go `into` a prop, where they add or change rows, merge into an object, extend a text or
replace a value. Otherwise the channel is shown by itself, as a log, a document or a value.
"""

from collections.abc import Collection, Iterator

from ..contracts import Contract, Finding
from ..documents import Json
from .nodes import Node
from .props.currencies import CURRENCY_NAMES
from .props.ids import ID_WORDS, is_id, noun_of
from .props.scalars import is_date, scalar_view
from .props.tables import CardData, Listing
from .props.values import ValueViews
from .rows import PARENT
from .schemas import Schema
from .words import singular, words_of

# What an item can do to the prop that it goes into.
STREAM_EFFECTS = ("rows", "merge", "text", "replace", "typing")
_PIECES = "tokens?|deltas?|chunks?"
_WRITING = f"{_PIECES}|text|reply|answer|response|content|draft|markdown|summary|story|report"
_LOGS = "logs?|output|stdout|stderr|console|lines|trace"
_STATES = "status|state|phase|stage|step|progress|current|latest"
# A channel with such a name tells how things stand now, and not what has happened.
_UPDATES = (
    "updates?|updated|changes?|changed|status|statuses|prices?|quotes?|ticks?|tickers?|stocks"
    "|rates|scores|standings|leaderboard|positions?|locations?|levels|progress"
)
_STANDING = "prices?|quotes?|tickers?|rates|standings|leaderboard|positions?|locations?"
# Bare numbers are drawn as a line, in the order of their coming.
_READINGS = {"as": "chart", "kind": "line", "x": "name", "fields": {"name": {"label": "#"}}}
_OF_THE_LINE = "event|log|line|entry|message|trace|span|request"


def stream_view(name: str, entry: Json, values: ValueViews, hint: Json) -> Json:
    item, hinted = _item_node(name, entry, values.card.root), hint.get("as")
    piece = _text_field_of(item)
    into = hint.get("into", None if hinted else _target_of(item, piece, values.card))
    if into is not None and ("into" in hint or _may_go_into(item, piece, into, values.card, entry)):
        return _view_into_prop(item, piece, into, values, entry, hint) | hint
    is_writing = piece is not None and item.has_word(_WRITING) and not item.has_word(_LOGS)
    if hinted == "document" or (is_writing and not hinted):
        return {"as": "document", **({"text": piece} if piece else {}), **hint}
    if hinted != "log":
        node = stream_node(name, entry, values.card.root)
        if not hint and item.type == "number" and node.type == "array":
            return values.of(node, _READINGS)
        view = values.of(node, hint)
        if not hinted and _is_risky(view, node, entry):
            view = values.of(node, hint | {"as": "table"})
        if entry.get("mode") != "replace" and (key := _standing_key(item, view)):
            view = {"key": key} | view
        lowest, highest = item.schema.get("minimum"), item.schema.get("maximum")
        if view["as"] == "number" and None not in (lowest, highest) and lowest < highest:
            view = {"gauge": True} | view
        if hinted or entry.get("mode") == "replace" or not _is_log(item, view):
            return view
    # A line has nothing but an id, such as a `chargerId`, to say what it is about.
    subjects = [one for one in item.fields.values() if is_id(one) and len(one.words) > 1]
    subjects = [one for one in subjects if one.is_scalar and not one.is_secret]
    shown = {one.key: {"as": "text"} for one in subjects if not one.has_word(_OF_THE_LINE)}
    line = values.of(item, {"fields": shown} if shown else {})
    return {"as": "log", "item": line, "label": hint.get("label", item.label)}


def end_transcripts(listings: list[Listing], growing: Collection[str | None]) -> None:
    """A chat that no action or channel adds to is read from its start."""
    for listing in listings:
        if listing.view["as"] == "chat" and listing.path not in growing:
            listing.view.setdefault("ended", True)


def _is_risky(view: Json, rows: Node, entry: Json) -> bool:
    """A channel's view is chosen before its values come, and a table is right whatever they are."""
    if view["as"] == "calendar":
        start = rows.item.at(view.get("day") or view["start"]) or rows
        is_declared = start.schema.get("format") in ("date", "date-time")
        return not (is_declared or any(is_date(str(one)) for one in start.samples))
    are_bars = view["as"] == "chart" and view["kind"] == "bar"
    return are_bars and (entry.get("mode") != "replace" or len(view["y"]) > 1)


def _standing_key(item: Node, view: Json) -> str | None:
    """A quote or a position is a name with numbers, which replace those that the name had."""
    if view["as"] not in ("table", "map") or not item.has_word(_STANDING):
        return None
    kinds = {key: field["as"] for key, field in view["fields"].items() if key in item.fields}
    names = [key for key, kind in kinds.items() if kind in ("text", "prose", "hidden")]
    is_history = view["as"] == "table" and bool({"date", "time"} & {*kinds.values()})
    has_numbers = any(field.type == "number" for field in item.fields.values())
    return names[0] if len(names) == 1 and has_numbers and not is_history else None


def stream_node(name: str, entry: Json, root: Node) -> Node:
    """What a channel shows by itself: its latest item if items replace each other, else all."""
    item = _item_node(name, entry, root)
    if entry.get("mode") == "replace":
        return item
    # Bare rows take the names of their columns from a prop beside them.
    holder = root if item.type == "array" else item.parent
    return Node(name, _list_of(entry), [item.samples], holder)


def schema_from_stream(prop: str, streams: dict[str, Json], hints: Json) -> Schema | None:
    """A list that is open and still empty takes the shape of the items that will fill it."""
    nouns = {singular(word) for word in words_of(prop)[-1:]}
    for name, entry in streams.items():
        guessed = prop if nouns & set(map(singular, words_of(name))) else None
        if hints.get(name, {}).get("into", guessed) == prop and Schema(entry["schema"]).fields:
            return _list_of(entry)
    return None


def replay_warnings(contract: Contract, views: Json) -> Iterator[Finding]:
    message = 'Its items are lost when the card is reloaded. Declare "replay": "all".'
    for name, view in views.items():
        if view["as"] == "rows" and contract.channels[name].replay == "none":
            yield Finding("VIEW_STREAM_NOT_REPLAYED", "warn", f"streamSpec.{name}.replay", message)


def _list_of(entry: Json) -> Schema:
    return Schema({"type": "array", "items": entry["schema"]}, entry["schema"])


def _item_node(name: str, entry: Json, root: Node) -> Node:
    """Of the props, only the card's currency counts as lying beside an item."""
    found = [node for _, node in root.walk(2) if node.named(CURRENCY_NAMES)]
    found = [node for node in found if node.parent is root] or found
    holder = Node("", Schema({}))
    holder.fields = {"currency": found[0]} if len(found) == 1 else {}
    return Node(name, Schema(entry["schema"]), [entry.get("example")], holder)


def _is_log(item: Node, view_as_list: Json) -> bool:
    if view_as_list["as"] == "chart":
        return False
    if item.type != "object" or item.has_word(_LOGS) or item.field_named("level"):
        return True
    return view_as_list["as"] == "table" and item.field_named("message|msg|text|line") is not None


def _text_field_of(item: Node) -> str | None:
    """The field that holds an item's piece of text. It is "" if the item is itself a text."""
    if item.schema.holds_secret:
        return None
    if item.type == "string" and not item.schema.options:
        return ""
    if piece := item.field_named(f"(text )?({_PIECES})"):
        return piece.key if piece.type == "string" else None
    text = item.field_named("text|content")
    others = [field for field in item.fields.values() if field is not text and not is_id(field)]
    is_bare = all(field.named("done|final|index|seq") for field in others)
    return text.key if text and is_bare and item.has_word(_WRITING) else None


def _target_of(item: Node, piece: str | None, card: CardData) -> str | None:
    """The path of the prop that the items belong in. "" is the props as a whole."""
    chat = next((one.path for one in card.listings if one.view["as"] == "chat"), None)
    if item.key in card.root.fields:
        return item.key
    if chat and item.has_word("typing|thinking"):
        return chat
    if item.has_word(_LOGS):
        return None
    if piece is not None:
        return _text_for(item, card, chat)
    if item.type != "object":
        return None
    # An item could be a group or a row in one, so groups and nested trees take none unasked.
    lists = [one for one in card.listings if not one.table.reshaping.keys() & {"group", "children"}]
    lists = [one for one in lists if one.holds_many and _fits_rows(item, one)]
    if not lists:
        return _object_for(item, card)
    lists = lists if len(lists) == 1 else [one for one in lists if _names(item, one)]
    return lists[0].path if len(lists) == 1 else None


def _may_go_into(item: Node, piece: str | None, into: str, card: CardData, entry: Json) -> bool:
    """A secret may go only into a prop that holds secrets, and a log's lines only into a list."""
    target = card.root.at(into) or card.root
    if item.schema.holds_secret and not target.schema.holds_secret:
        return False
    are_lines = item.has_word(_LOGS) and not piece and entry.get("mode") != "replace"
    return not (are_lines and target.is_scalar)


def _text_for(item: Node, card: CardData, chat: str | None) -> str | None:
    texts = {path: node for path, node in card.root.walk(2) if node.type == "string"}
    named = [path for path, node in texts.items() if node.last_word in item.words]
    if len(named) == 1:
        return named[0]
    if not item.has_word(f"{_WRITING}|assistant|stream|said|messages?"):
        return None
    bodies = [
        p for p, node in texts.items() if node.named("document|answer|draft|content|body|report")
    ]
    return chat or (bodies[0] if len(bodies) == 1 and item.has_word(_WRITING) else None)


def _object_for(item: Node, card: CardData) -> str | None:
    """Of the objects with the item's fields, `driver.location` is the one for `driverLocation`."""
    objects = {path: node for path, node in card.root.walk() if node.type == "object"}
    fitting = [
        path for path, node in (objects | {"": card.root}).items() if _mostly_in(item, node.fields)
    ]

    def shared_words(path: str) -> int:
        return len(set(item.words) & set(words_of(path.replace(".", " "))))

    return max(fitting, key=shared_words, default=None)


def _names(item: Node, listing: Listing) -> bool:
    return any(singular(word) in listing.table.nouns for word in item.words)


def _fits_rows(item: Node, listing: Listing) -> bool:
    row, table = _wrapped_row(item, listing) or item, listing.table
    if not table.fields or not row.fields:
        return _names(item, listing)
    # A reading with no time has no place on a chart.
    if listing.view.get("x") in table.fields.keys() - row.fields and not _key_of(row, listing):
        return False
    is_meant = (
        _key_of(row, listing) or _names(item, listing) or row.fields.keys() == table.fields.keys()
    )
    return bool(is_meant) and _mostly_in(row, [*table.fields, *_nested_paths(row, table.row)])


def _mostly_in(item: Node, held: Collection[str]) -> bool:
    """Ids and the time of the item aside, at least half of its fields are among those held."""
    aside = "timestamp|ts|updated at"
    own = [key for key, node in item.fields.items() if not is_id(node) and not node.named(aside)]
    return bool(own) and 2 * sum(key in held for key in own) >= len(own)


def _nested_paths(item: Node, row: Node) -> dict[str, str]:
    """Where an item's `lat` goes, if its row keeps that in `position.lat`."""
    inside = {node.key: path for path, node in row.walk(2) if node.parent is not row}
    inside = {key: path for key, path in inside.items() if not path.startswith(PARENT)}
    return {key: inside[key] for key in item.fields if key in inside and key not in row.fields}


def _wrapped_row(item: Node, listing: Listing) -> Node | None:
    """In `{action: "updated", task: {…}}` the row is `task`."""
    for key, node in item.fields.items():
        is_called_so = listing.is_called(node.last_word) or node.named("item|data|row")
        if node.type == "object" and is_called_so and key not in listing.table.fields:
            return node
    return None


def _key_of(row: Node, listing: Listing) -> Json | None:
    """An item finds its row by the item's field `key` and the row's field `id`."""
    table = listing.table
    if table.id in row.fields:
        return {"key": table.id, "id": table.id}
    for key, node in row.fields.items():
        if table.id and is_id(node) and listing.is_called(noun_of(node)):
            return {"key": key, "id": table.id}
    only_grows = listing.view["as"] in ("chat", "timeline", "chart")
    by_title = table.title in row.fields and not table.id and not only_grows
    return {"key": table.title, "id": table.title} if by_title else None


def _is_own_id(key: str, listing: Listing) -> bool:
    """`id` or `order_number` names one order. A `symbol` or a `user_id` may be in many rows."""
    table = listing.table
    field = table.fields.get(key)
    if not field or table.hint.get("id") == key or field.named(f"{ID_WORDS}|key|sku|slug"):
        return True
    return key == table.id and any(word in table.nouns for word in field.words)


def _updates_rows(item: Node, row: Node, listing: Listing, entry: Json) -> bool:
    """Whether the items clearly update existing rows, rather than add new ones."""
    if listing.view["as"] in ("chat", "timeline"):
        return False
    own, held = row.fields.keys(), listing.table.fields.keys()
    is_other_shape = bool(held - own) or (own != held and not _names(item, listing))
    is_said = entry.get("mode") == "replace" or item.has_word(_UPDATES)
    return is_other_shape or is_said or row is not item


def _is_written_in_pieces(item: Node, target: Node) -> bool:
    """Whether streamed texts are appended to the prop. A status or an address replaces it."""
    kind = scalar_view(target)["as"]
    if item.has_word(_PIECES):
        return True
    if item.has_word(_STATES) or target.has_word(_STATES):
        return False
    is_short_value = kind == "text" and target.samples and target.last_word in item.words
    is_passage = kind in ("text", "prose", "document", "code") and not is_short_value
    return is_passage or item.has_word(_WRITING)


def _view_into_prop(
    item: Node, piece: str | None, into: str, values: ValueViews, entry: Json, hint: Json
) -> Json:
    card = values.card
    listing = next((one for one in card.listings if one.path == into and one.holds_many), None)
    target = card.root.at(into) or card.root
    is_chat = listing is not None and listing.view["as"] == "chat"
    is_replaced = entry.get("mode") == "replace"
    is_added = piece or (not is_replaced and _is_written_in_pieces(item, target))
    options: Json = {}
    if is_chat and item.has_word("typing|thinking"):
        name = "typing"
    elif piece is not None and (is_chat or (target.type in ("string", None) and is_added)):
        name = "text"
        options = {
            "text": piece,
            "key": next((k for k, one in item.fields.items() if is_id(one)), None),
        }
    elif target.type == "array" and not (item.type == "array" and is_replaced):
        name = "rows"
        options = _row_options(item, listing, entry, hint) if listing else {}
        if listing and listing.table.fields:
            _describe_new_columns(_wrapped_row(item, listing) or item, listing, options, values)
    elif item.type == "object" and target.type in ("number", "string", "boolean"):
        name = "replace"
        _describe_replacement(item, target, values)
    else:
        name = "merge" if item.type == "object" else "replace"
        if name == "merge" and not into:
            # An item may bring fields that no prop has, and these are shown too.
            brought = values.fields_of(item, {}).items()
            options = {"fields": {key: one for key, one in brought if key not in target.fields}}
    return {"as": name, "into": into} | {key: value for key, value in options.items() if value}


def _describe_new_columns(row: Node, listing: Listing, options: Json, values: ValueViews) -> None:
    """An item may bring fields that no row has yet, and these need views too."""
    known = {*listing.view["fields"], *options["paths"], options.get("key")}
    for key in [key for key in row.fields if key not in known]:
        listing.view["fields"][key] = values.of(row.fields[key], {})


def _describe_replacement(item: Node, target: Node, values: ValueViews) -> None:
    """A single value that an object will replace gets the views of that object's fields too."""
    if not (view := values.views.get(target)):
        return
    fields = values.fields_of(item, {})
    alike = [key for key, field in item.fields.items() if field.type == target.type]
    if len(alike) == 1 and fields[alike[0]] in ({"as": "number"}, {"as": "money"}):
        # A `currencyFrom` names a neighbour of the prop, so the item's currency is found anew.
        own = values.of(item.fields[alike[0]], {"as": "money"}) if "currencyFrom" in view else {}
        shared = {key: option for key, option in view.items() if key != "currencyFrom"}
        fields[alike[0]] = own | {"label": target.label} | shared
    view["fields"] = fields


def _row_options(item: Node, listing: Listing, entry: Json, hint: Json) -> Json:
    row, verb = _wrapped_row(item, listing), item.field_named("action|type|event|op|change")
    wrapping = {"row": row.key, "verb": verb and verb.key} if row else {}
    paths = _nested_paths(row or item, listing.table.row)
    key = _key_of(row or item, listing) or {}
    if named := hint.get("key") or hint.get("id"):
        held = named if named in listing.table.fields else listing.table.id
        key = key | {"id": held}
    elif key and not _is_own_id(key["id"], listing):
        key = key if _updates_rows(item, row or item, listing, entry) else {}
    return wrapping | key | {"paths": paths}

"""Decides where a channel's items land: in a list, a row, an object or a text, or by themselves."""

from ..documents import Json
from .nodes import Node
from .references import Listing, is_id, noun_of
from .schemas import Schema
from .tables import CardData
from .values import ValueViews
from .words import singular

# What an item does to the prop that it lands in.
LANDINGS = ("rows", "merge", "text", "replace", "typing")
_PIECES = "tokens?|deltas?|chunks?"
_WRITING = f"{_PIECES}|text|reply|answer|response|content|draft|markdown|summary|story|report"
_LOGS = "logs?|output|stdout|stderr|console|lines|trace"


def stream_view(
    name: str, entry: Json, values: ValueViews, listings: list[Listing], wish: Json
) -> Json:
    card = values.card
    item = _item_node(name, entry)
    piece = _piece_of(item)
    is_replaced = entry.get("mode") == "replace"
    if wish.get("as") in (None, *LANDINGS):
        into = wish.get("into")
        into = _target_of(item, piece, card, listings) if into is None else into
        if into is not None:
            return _landing(item, piece, into, card, listings, is_replaced) | wish
    if wish.get("as") == "log":
        return {"as": "log", "item": values.of(item, {}), **wish}
    is_writing = piece is not None and item.has_word(_WRITING) and not item.has_word(_LOGS)
    if wish.get("as") == "document" or (is_writing and not wish):
        return {"as": "document", **({"text": piece} if piece else {}), **wish}
    if is_replaced:
        return values.of(item, wish)
    is_line = item.type != "object" or item.has_word(_LOGS) or item.field_named("level|severity")
    if is_line and not wish.get("as"):
        return {"as": "log", "item": values.of(item, {}), **wish}
    view = values.of(stream_node(name, entry, card.root), wish)
    if view["as"] == "table" and not wish and item.field_named("message|msg|text|line"):
        return {"as": "log", "item": values.of(item, {})}
    return view


def stream_node(name: str, entry: Json, root: Node) -> Node:
    """What a channel shows by itself: its latest item if items replace each other, else all."""
    item = _item_node(name, entry)
    if entry.get("mode") == "replace":
        return item
    return Node(name, _list_of(entry), [item.samples], root)


def _list_of(entry: Json) -> Schema:
    return Schema({"type": "array", "items": entry["schema"]}, entry["schema"])


def _item_node(name: str, entry: Json) -> Node:
    return Node(name, Schema(entry["schema"]), [entry.get("example")], Node("", Schema({})))


def _piece_of(item: Node) -> str | None:
    """Where an item keeps a piece of text: "" if it is one, else the field that holds it."""
    if item.type == "string" and not item.schema.options:
        return ""
    if piece := item.field_named(f"(text )?({_PIECES})"):
        return piece.key
    text = item.field_named("text|content")
    others = [field for field in item.fields.values() if field is not text and not is_id(field)]
    is_bare = all(field.named("done|final|index|seq") for field in others)
    return text.key if text and is_bare and item.has_word(_WRITING) else None


def _target_of(
    item: Node, piece: str | None, card: CardData, listings: list[Listing]
) -> str | None:
    chat = next((one.path for one in listings if one.view["as"] == "chat"), None)
    if item.key in card.root.fields:
        return item.key
    if chat and item.has_word("typing|thinking"):
        return chat
    if item.has_word(_LOGS):
        return None
    if piece is not None:
        texts = [
            path
            for path, node in card.root.walk(2)
            if node.type == "string" and node.last_word in item.words
        ]
        if item.has_word(f"{_WRITING}|assistant|stream") and not texts and not chat:
            texts = [
                path
                for path, _ in card.props_named("document|answer|draft|content|body|report|text")
            ]
        is_said = chat and item.has_word(f"{_WRITING}|assistant|stream|said|messages?")
        return texts[0] if len(texts) == 1 and texts != ["title"] else chat if is_said else None
    if item.type != "object":
        return None
    found = [one.path for one in listings if _fits_rows(item, one)]
    if len(found) > 1:
        found = [one.path for one in listings if one.path in found and _names(item, one)]
    if found:
        return found[0] if len(found) == 1 else None
    objects = [(path, node) for path, node in card.root.walk() if node.type == "object"]
    objects.sort(
        key=lambda pair: (
            -len(set(item.words) & set(Node(pair[0].replace(".", " "), item.schema).words))
        )
    )
    return next(
        (path for path, node in [*objects, ("", card.root)] if _mostly_in(item, node)), None
    )


def _names(item: Node, listing: Listing) -> bool:
    return any(singular(word) in listing.table.nouns for word in item.words)


def _fits_rows(item: Node, listing: Listing) -> bool:
    row = _wrapped_row(item, listing) or item
    if not listing.table.fields or not row.fields:
        return _names(item, listing)
    is_keyed = _key_of(row, listing) is not None
    return _mostly_in(row, listing.table.row) and (
        is_keyed or _names(item, listing) or row.fields.keys() == listing.table.fields.keys()
    )


def _mostly_in(item: Node, holder: Node) -> bool:
    """Ids and the time of the item aside, most of its fields are the holder's too."""
    own = [
        key
        for key, node in item.fields.items()
        if not is_id(node) and not node.named("timestamp|ts|updated at")
    ]
    return 2 * sum(key in holder.fields for key in own) > len(own) - (len(own) > 2) and bool(own)


def _wrapped_row(item: Node, listing: Listing) -> Node | None:
    """In `{action: "updated", task: {…}}` the row is `task`."""
    inside = [node for node in item.fields.values() if node.type == "object"]
    is_row = inside and inside[0].key not in listing.table.fields
    return (
        inside[0]
        if is_row and (listing.is_called(inside[0].last_word) or inside[0].named("item|data|row"))
        else None
    )


def _key_of(row: Node, listing: Listing) -> tuple[str, str] | None:
    """The item's field and the rows' field by which an item finds its row."""
    table = listing.table
    if table.id in row.fields:
        return str(table.id), str(table.id)
    for key, node in row.fields.items():
        if table.id and is_id(node) and listing.is_called(noun_of(node)):
            return key, table.id
    is_named = (
        table.title in row.fields
        and not table.id
        and listing.view["as"] not in ("chat", "timeline", "chart")
    )
    return (str(table.title), str(table.title)) if is_named else None


def _landing(
    item: Node,
    piece: str | None,
    into: str,
    card: CardData,
    listings: list[Listing],
    is_replaced: bool,
) -> Json:
    listing = next((one for one in listings if one.path == into), None)
    target = card.root.at(into) if into else card.root
    is_chat = listing is not None and listing.view["as"] == "chat"
    if is_chat and item.has_word("typing|thinking"):
        return {"as": "typing", "into": into}
    if piece is not None and (
        is_chat or (target and target.type == "string" and (not is_replaced or piece))
    ):
        message_id = next((key for key, node in item.fields.items() if is_id(node)), None)
        options = {"text": piece, "key": message_id}
        return {"as": "text", "into": into} | {key: one for key, one in options.items() if one}
    if item.type == "array" and is_replaced:
        return {"as": "replace", "into": into}
    if target and target.type == "array":
        view: Json = {"as": "rows", "into": into}
        if listing and (row := _wrapped_row(item, listing)):
            verb = item.field_named("action|type|event|op|change")
            view |= {"row": row.key, **({"verb": verb.key} if verb else {})}
        if listing and (key := _key_of(_wrapped_row(item, listing) or item, listing)):
            view |= {"key": key[0], "id": key[1]}
        return view
    return {"as": "merge" if item.type == "object" else "replace", "into": into}


def row_schema_from_stream(prop: str, streams: dict[str, Json], wishes: Json) -> Schema | None:
    """A list that is open and still empty takes the shape of the items that will fill it."""
    for name, entry in streams.items():
        item = _item_node(name, entry)
        is_named = singular(Node(prop, item.schema).last_word) in map(singular, item.words)
        if (
            wishes.get(name, {}).get("into", prop if is_named else None) == prop
            and item.schema.fields
        ):
            return _list_of(entry)
    return None

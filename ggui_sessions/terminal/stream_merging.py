"""Merges stream items into the props, for display, where a channel's view has `into`.

Items become rows of a list, chat messages, or a prop's value. A later repaint by the agent wins
over them. The browser does the same in `renderer/card/streams/`, and the two must agree.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from ggui_sessions.client.adapter import StreamItem
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views import value_at

from .display import DisplayValue
from .lists import is_own

Items = Sequence[StreamItem]
Channel = tuple[Json, Items]
# A chat row, after its sort key: how many rows of the props precede it, then its item's `seq`.
Placed = tuple[int, int, Json]


def props_with_streams(props: Json, view: Json, items: Mapping[str, Items]) -> Json:
    """Return the props with each channel's items merged into their target."""
    targets: dict[str, list[Channel]] = {}
    for name, stream in view.get("streams", {}).items():
        if "into" in stream and items.get(name):
            targets.setdefault(stream["into"], []).append((stream, items[name]))
    for into, channels in targets.items():
        target = DisplayValue({"fields": view.get("props", {})}, props).at(into)
        value = target.value if into else props
        if target.kind == "chat":
            value = _chat(target.view, [row.value for row in target.rows()], channels)
        else:
            for stream, its_items in channels:
                value = _apply_items(value, stream, its_items)
        props = with_value(props, into, value)
    return props


def with_value(whole: Any, path: str, value: Any) -> Any:
    """Return a copy with a new value at a dotted path. An empty path replaces the whole value."""
    if not path:
        return value
    outer = whole if isinstance(whole, dict) else {}
    key, _, rest = (path, "", "") if path in outer else path.partition(".")
    return outer | {key: with_value(outer.get(key), rest, value)}


def joined_text(stream: Json, items: Items) -> str:
    pieces = [items[-1]] if items[-1].mode == "replace" else items
    texts = (
        value_at(one.payload, stream["text"]) if "text" in stream else one.payload for one in pieces
    )
    return "".join(text for text in texts if isinstance(text, str))


def _apply_items(value: Any, stream: Json, items: Items) -> Any:
    if stream["as"] == "rows":
        return _with_rows(value if isinstance(value, list) else [], stream, items)
    if not (items := [item for item in items if not _repaint_after(stream, item)]):
        return value
    if stream["as"] == "merge":
        return reduce(_merged, (item.payload for item in items), value)
    if stream["as"] == "text":
        return ("" if items[0].mode == "replace" else str(value or "")) + joined_text(stream, items)
    return items[-1].payload


def _repaint_after(stream: Json, item: StreamItem) -> list[int] | None:
    """Find the first repaint after the item, as [last stream `seq`, list length] at that time."""
    return next((one for one in stream.get("repaints", ()) if one[0] >= item.seq), None)


def _row_in(stream: Json, item: StreamItem) -> Any:
    row = value_at(item.payload, stream["row"]) if "row" in stream else item.payload
    if not isinstance(row, dict) or not {"key", "id"} <= stream.keys():
        return row
    return {stream["id"] if key == stream["key"] else key: one for key, one in row.items()}


def _id_of(view: Json, row: Any) -> str | None:
    return None if (value := value_at(row, view.get("id"))) in (None, "") else str(value)


def _with_rows(given: list[Any], stream: Json, items: Items) -> list[Any]:
    """Update the row with the item's key, or insert a row where the list ended when it arrived."""
    entries = [{"row": row, "at": at, "given": True} for at, row in enumerate(given)]
    by_id = {_id_of(stream, entry["row"]): entry for entry in entries}
    for item in items:
        row, repaint = _row_in(stream, item), _repaint_after(stream, item)
        verb = str(value_at(item.payload, stream.get("verb")))
        change = {"removed": bool(re.fullmatch("(delete|remove)d?", verb.lower()))}
        if (row_id := _id_of(stream, row)) and (known := by_id.get(row_id)):
            if not (repaint and known["given"]):  # A later repaint's rows win over the item.
                known |= change | {"row": _merged(known["row"], row)}
        elif row is not None and not (
            repaint and (len(given) < max(repaint[1], 1) or row in given)
        ):
            at = (repaint[1] if repaint else len(given)) - 0.5
            entries.append(change | {"row": row, "at": at, "given": False})
            by_id[row_id] = entries[-1]
    entries.sort(key=lambda entry: entry["at"])
    return [entry["row"] for entry in entries if not entry.get("removed")]


def _merged(target: Any, patch: Any) -> Any:
    if not isinstance(target, dict) or not isinstance(patch, dict):
        return patch
    return target | {key: _merged(target.get(key), value) for key, value in patch.items()}


def _chat(view: Json, given: list[Json], channels: list[Channel]) -> list[Json]:
    def of_kind(kind: str) -> list[Channel]:
        return [channel for channel in channels if channel[0]["as"] == kind]

    messages = [one for channel in of_kind("rows") for one in _messages(view, given, *channel)]
    breaks = [seq for _, seq, _ in messages]
    texts = [one for channel in of_kind("text") for one in _texts(view, given, breaks, *channel)]
    held = [(at + 1, 0, row) for at, row in enumerate(given)]
    ordered = sorted([*held, *messages, *texts], key=lambda placed: placed[:2])
    rows = [
        one[2]
        for one, after in zip(ordered, [*ordered[1:], None], strict=False)
        # Drop streamed text once the finished message follows it.
        if one not in texts or not after or after in texts or is_own(DisplayValue(view, after[2]))
    ]
    newest = max((seq for _, seq, _ in ordered), default=0)
    for stream, items in of_kind("typing"):
        payload = items[-1].payload
        values = list(payload.values()) if isinstance(payload, dict) else [payload]
        is_typing = next((one for one in values if isinstance(one, bool)), any(values))
        if is_typing and items[-1].seq > newest and not _repaint_after(stream, items[-1]):
            rows.append(with_value({}, view["text"], "Typing…"))
    return rows


def _messages(view: Json, given: list[Json], stream: Json, items: Items) -> list[Placed]:
    """Place the items that are whole messages, skipping any that the props already hold."""
    placed: dict[str | int, Placed] = {}
    ids, texts = {_id_of(view, row) for row in given}, [value_at(x, view["text"]) for x in given]
    for item in items:
        row, repaint = _row_in(stream, item), _repaint_after(stream, item)
        row = row if isinstance(row, dict) else with_value({}, view["text"], row)
        at, row_id = repaint[1] if repaint else len(given), _id_of(view, row)
        is_held = row_id in ids if row_id else value_at(row, view["text"]) in texts[at:]
        if not is_held and at <= len(given):
            at, seq, earlier = placed.get(row_id or item.seq, (at, item.seq, {}))
            placed[row_id or item.seq] = (at, seq, earlier | row)
    return list(placed.values())


def _texts(
    view: Json, given: list[Json], breaks: list[int], stream: Json, items: Items
) -> Iterator[Placed]:
    """Join pieces of text into one message, until a repaint, a message or a new id intervenes."""

    def message_of(item: StreamItem) -> tuple[list[int] | None, Any, int]:
        key = value_at(item.payload, stream.get("key"))
        return _repaint_after(stream, item), key, sum(seq < item.seq for seq in breaks)

    other = next((row for row in reversed(given) if not is_own(DisplayValue(view, row))), None)
    author = value_at(other, view.get("author"))
    base = with_value({}, view["author"], author) if author else {}
    for (repaint, _, _), group in groupby(items, message_of):
        text = joined_text(stream, pieces := list(group))
        # If the next repaint added no row, the agent cleared or trimmed the chat: drop the text.
        if text.strip() and not (repaint and repaint[1] >= len(given)):
            at = repaint[1] if repaint else len(given)
            yield at, pieces[0].seq, with_value(base, view["text"], text)

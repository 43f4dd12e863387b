"""Joins the pieces of a streamed text, so that a long one is replayed as a few stream items."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from .contracts import Contract
from .documents import Json, dump_json

# These fields say only where a piece stands in its text, so pieces are joined in spite of them.
_POSITIONS = ("index", "seq", "sequence", "offset", "timestamp", "ts")


def is_one_text(stream: Json, mode: str) -> bool:
    return stream.get("as") in ("text", "document") and mode == "append"


def text_streams(contract: Contract, view: Json) -> dict[str, Json]:
    """The view of each channel whose items are drawn as the pieces of one text."""
    return {
        name: stream
        for name, stream in view.get("streams", {}).items()
        if is_one_text(stream, contract.channels[name].mode)
    }


def join_pieces(envelopes: Iterable[Json], texts: dict[str, Json]) -> Iterator[Json]:
    """Neighbours that differ only in their text become one item, with the last one's `seq`."""

    def run_of(envelope: Json) -> object:
        stream, payload = texts.get(envelope["channel"]), envelope["payload"]
        if stream is None or not isinstance(_piece(stream, payload), str):
            return envelope["seq"]
        # A client orders items against the repaints of their prop, so no run may cross one.
        repaint = bisect_left([seq for seq, _ in stream.get("repaints", ())], envelope["seq"])
        return envelope["channel"], envelope.get("loopId"), repaint, _other_fields(stream, payload)

    for _, grouped in groupby(envelopes, run_of):
        *earlier, last = run = list(grouped)
        if earlier:
            stream = texts[last["channel"]]
            text = "".join(str(_piece(stream, envelope["payload"])) for envelope in run)
            field = stream.get("text")
            last = last | {"payload": last["payload"] | {field: text} if field else text}
        yield last


def _other_fields(stream: Json, payload: object) -> str:
    """A component or a program may read fields that the built-in card does not."""
    fields = payload if isinstance(payload, dict) else {}
    ignored = {stream.get("text"), *_POSITIONS} - {stream.get("key")}
    return dump_json({name: value for name, value in fields.items() if name not in ignored})


def _piece(stream: Json, payload: object) -> object:
    if field := stream.get("text"):
        return payload.get(field) if isinstance(payload, dict) else None
    return payload

"""Records when the agent changed (repainted) a prop that a stream also writes into.

A client uses this to order the stream's items against the change, which overrides earlier items. A
stream's `repaints` lists `[seq, length]`: the last item's number at that moment, and how many rows
the prop had before.
"""

from ..contracts import Contract
from ..documents import Json, same_json
from .rows import value_at
from .schemas import Schema

KEPT = 100


def with_repaints(
    view: Json, previous: Json, *, contract: Contract, before: Json, after: Json, stream_seq: int
) -> Json:
    streams = dict(view.get("streams", {}))
    for name, stream in streams.items():
        if (into := stream.get("into")) is None:
            continue
        repaints = previous.get("streams", {}).get(name, {}).get("repaints", [])
        paths = [into] if into else list(Schema(contract.streams[name]["schema"]).fields)
        changed = any(not same_json(value_at(before, p), value_at(after, p)) for p in paths)
        if changed and stream_seq > (repaints[-1][0] if repaints else 0):
            rows = value_at(before, into)
            earlier = repaints[1 - KEPT :] if isinstance(rows, list) else []
            repaints = [*earlier, [stream_seq, len(rows) if isinstance(rows, list) else 0]]
        streams[name] = stream | ({"repaints": repaints} if repaints else {})
    return view | ({"streams": streams} if streams else {})


def forgotten_until(stream: Json) -> int:
    """Items up to this `seq` are older than every listed repaint, so no client could place them."""
    repaints = stream.get("repaints", ())
    return int(repaints[0][0]) if len(repaints) == KEPT else 0

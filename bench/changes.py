"""What a small change costs on a large card, and a piece of text at the end of a long stream."""

import json
from statistics import median
from time import perf_counter as now
from typing import Any

from .loop import Suite, timed
from .servers import serving
from .wire import Agent, Card, Json

ROW = {
    "type": "object",
    "properties": {
        "id": {"type": "integer"},
        "customer": {"type": "string"},
        "status": {"enum": ["open", "paid"]},
        "total": {"type": "number", "minimum": 0},
        "due": {"type": "string", "format": "date"},
    },
    "required": ["id", "customer"],
}
TABLE = {
    "propsSpec": {
        "properties": {
            "note": {"schema": {"type": "string"}},
            "orders": {"schema": {"type": "array", "items": ROW}, "required": True},
        }
    }
}
TEXT = {"streamSpec": {"answer": {"schema": {"type": "string"}}}}
PIECES = 30_000  # Five minutes, at 100 a second.


def _orders(count: int) -> list[Json]:
    row = {"status": "open", "total": 1234.5, "due": "2027-01-31"}
    return [{"id": n, "customer": f"Customer number {n}", **row} for n in range(count)]


async def _measure(card: Card, name: str, change: Any) -> dict[str, float]:
    overhead = []

    async def amend() -> None:
        card.n += 1
        await card.agent.call("amend", sessionId=card.session, **(sent := change(card.n)))
        overhead.append(len(await card.socket.receive_str()) - len(json.dumps(sent)))

    took = await timed(amend, times=40)
    return {f"{name}, ms": took, f"{name}, bytes to a viewer beyond the change": median(overhead)}


async def changes(repeats: int) -> Suite:
    """A small change to large props, from the call to the viewer's frame"""
    async with serving() as subject:
        agent, rendered = subject.agent, {}
        for name, count in {"1 KB": 10, "2 MB": 21_000, "50,000 rows": 50_000}.items():
            props = {"note": "", "orders": _orders(count)}
            rendered[name] = await agent.call(
                "render", intent="Orders", contract=TABLE, props=props
            )
        for name in [*rendered] * repeats:
            card = await agent.open(rendered[name], patches=True)
            card.n = int(now() * 1000)
            yield name, await _measure(card, "Merge", lambda n: {"patch": {"note": f"Note {n}"}})
            yield name, await _measure(card, "Upsert", _upsert)
            await card.socket.close()


def _upsert(n: int) -> Json:
    return {"prop": "orders", "upsert": [{"id": n % 10, "total": n + 0.5}]}


def _copy_pieces(session_id: str, count: int) -> None:
    """Copy the card's only piece. Emitting them all takes minutes."""
    from ggui_sessions.models import GguiSession, StreamItem

    first: Any = StreamItem.objects.values().get(session__id=session_id)
    copies = (first | {"id": None, "seq": n, "position": n} for n in range(2, count + 1))
    StreamItem.objects.bulk_create(StreamItem(**copy) for copy in copies)
    GguiSession.objects.filter(pk=session_id).update(stream_seq=count)


async def _emit(agent: Agent, session: str, count: int) -> float:
    started = now()
    for _ in range(count):
        await agent.call("emit", sessionId=session, channel="answer", payload="word ")
    return (now() - started) / count * 1000


async def texts(repeats: int) -> Suite:
    """A text that is streamed in 30,000 pieces, against one of 1,000"""
    async with serving() as subject:
        agent, cards, counts = subject.agent, {}, {"1,000 pieces": 1000, "30,000 pieces": PIECES}
        for name, count in counts.items():
            cards[name] = await agent.call("render", intent="Answer", contract=TEXT)
            await _emit(agent, cards[name]["sessionId"], 1)
            await subject.server.run(_copy_pieces, cards[name]["sessionId"], count)
        for name in [*cards] * repeats:
            piece = await _emit(agent, cards[name]["sessionId"], 100)
            counts[name] += 100
            started, length = now(), 0
            card = await agent.open(cards[name], patches=True, fromSeq=0)
            while length < counts[name] * len("word "):
                length += len((await card.frame("data"))["payload"])
            reload = (now() - started) * 1000
            await card.socket.close()
            yield name, {"One more piece, ms": piece, "The whole text after a reload, ms": reload}

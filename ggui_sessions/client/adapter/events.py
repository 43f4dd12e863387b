"""The events and stream items of a session, and the filter with which a reader selects them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from ggui_sessions.protocol.documents import Json


@dataclass(frozen=True)
class Event:
    """One entry of the session's journal. `EventFilter` calls these "enduring"."""

    seq: int
    type: str
    data: Json = field(default_factory=dict)
    timestamp: datetime | None = None

    @property
    def loop_id(self) -> str | None:
        return self.data.get("loopId")


@dataclass(frozen=True)
class StreamItem:
    """One item of a stream ("ephemeral" in `EventFilter`). Its `seq` is not the journal's."""

    seq: int
    channel: str
    payload: Any
    mode: str = "append"
    complete: bool = False
    loop_id: str | None = None


@dataclass(frozen=True)
class EventFilter:
    """The ids of the agent loops to receive, or None for all. Events with no loop always pass."""

    enduring: Collection[str] | None = ()
    ephemeral: Collection[str] | None = ()

    @classmethod
    def all_loops(cls) -> Self:
        return cls(enduring=None, ephemeral=None)

    def passes(self, event: Event | StreamItem) -> bool:
        loops = self.enduring if isinstance(event, Event) else self.ephemeral
        if isinstance(loops, str):  # On a string, `in` would match a substring.
            loops = [loops]
        return loops is None or event.loop_id is None or event.loop_id in loops


def is_public(event: Event) -> bool:
    return event.type != "private"


def read_datetime(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def read_event(wire: Json) -> Event:
    moment = read_datetime(wire.get("timestamp"))
    return Event(wire["seq"], wire["type"], wire.get("data", {}), moment)


def read_stream_item(wire: Json) -> StreamItem:
    return StreamItem(
        seq=wire["seq"],
        channel=wire["channel"],
        payload=wire["payload"],
        mode=wire["mode"],
        complete=wire.get("complete", False),
        loop_id=wire.get("loopId"),
    )

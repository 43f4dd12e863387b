"""The adapter's interfaces. It consumes a `SessionController` for the live connection and a
`ReplayOpener` for the stored journal, and it provides an `Agent` to a user interface.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from ggui_sessions.protocol.documents import Json

from .events import Event, EventFilter, StreamItem
from .state import SessionState

Update = Event | StreamItem | SessionState


class SessionController(Protocol):
    """One connection to one session. A refusal is a `GguiError`."""

    @property
    def opening_state(self) -> SessionState:
        """The session when the controller attached."""

    def live_events(self) -> AsyncIterator[Update]:
        """Yield the updates since `opening_state`. Events may be missing or repeated.

        It also yields a state after a reconnect, and when the connection or the status changes.
        """

    async def submit(self, action: str, data: Any, *, context: Json, epoch: int) -> int: ...

    async def sync_context(self, context: Json) -> None: ...

    async def respond_gate(self, gate_id: str, action: str, values: Json) -> None: ...

    async def shutdown(self) -> None:
        """Release the connection. The session lives on."""


@dataclass(frozen=True)
class ReplayRequest:
    """The events with `after < seq <= until`; with no `until`, to the journal's end."""

    after: int = 0
    until: int | None = None


class ReplayOpener(Protocol):
    def open_event_replayer(self, session_id: str, request: ReplayRequest) -> AsyncIterator[Event]:
        """The events in order.

        It raises `UnavailableError` if a retry may help, and a `GguiError` with the code
        `replay_horizon_passed` if they were swept.
        """


class EventStream(Protocol):
    """One reader's updates. Cancelling a read loses nothing."""

    def __aiter__(self) -> Self: ...

    async def __anext__(self) -> Update: ...

    async def __aenter__(self) -> Self: ...

    async def __aexit__(self, *exception: object) -> None: ...

    async def aclose(self) -> None: ...


class Agent(Protocol):
    """The person's end of a session, which a user interface calls. It is not the AI agent.

    The name comes from looprig's adapter protocol. `SessionAdapter` documents each member.
    """

    @property
    def state(self) -> SessionState: ...

    @property
    def backlog(self) -> Sequence[Event]: ...

    def subscribe(self, filter: EventFilter) -> EventStream: ...

    async def submit(
        self, action: str, data: Any = None, *, context: Mapping[str, Any] | None = None
    ) -> int: ...

    async def set_context(self, slots: Mapping[str, Any]) -> None: ...

    async def approve(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None: ...

    async def deny(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None: ...

    async def provide_answer(
        self, loop_id: str | None, tool_execution_id: str, answer: Any
    ) -> None: ...

    async def respond_gate(self, gate_id: str, action: str, values: Json | None = None) -> None: ...

    async def close(self) -> None: ...

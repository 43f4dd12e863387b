"""`SessionAdapter`: a session controller, as the `Agent` that a screen consumes."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, Self

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

from ..errors import UnavailableError
from .bridge import Bridge
from .events import Event, EventFilter, is_public
from .gates import Gate, GateNotOpenError
from .protocols import EventStream, ReplayOpener, ReplayRequest, SessionController
from .repair import replay
from .state import SessionState, fold


class SessionAdapter:
    """It owns its controller from the moment it is given it. Make it inside a running loop."""

    def __init__(self, controller: SessionController) -> None:
        """A new or headless session. Nothing is replayed."""
        self._start(controller, None, controller.opening_state, ())

    @classmethod
    async def with_replay(cls, controller: SessionController, store: ReplayOpener) -> Self:
        """A new session with committed history: `backlog` runs from its start, or this raises."""
        return await cls._replaying(controller, store, may_be_swept=False)

    @classmethod
    async def restore(cls, controller: SessionController, store: ReplayOpener) -> Self:
        """A session of any age. If its journal was swept, `backlog` is empty and `state` whole."""
        return await cls._replaying(controller, store, may_be_swept=True)

    @classmethod
    async def _replaying(
        cls, controller: SessionController, store: ReplayOpener, *, may_be_swept: bool
    ) -> Self:
        # The controller has been listening since its opening state, so the two overlap.
        try:
            state = controller.opening_state
            try:
                history = await replay(store, state.session_id, ReplayRequest())
            except GguiError as error:
                if not (may_be_swept and error.code == Code.REPLAY_HORIZON_PASSED):
                    raise
                history = []
            adapter = cls.__new__(cls)
            adapter._start(controller, store, reduce(fold, history, state), history)
        except BaseException:
            await asyncio.shield(controller.shutdown())
            raise
        return adapter

    def _start(
        self,
        controller: SessionController,
        store: ReplayOpener | None,
        state: SessionState,
        history: Sequence[Event],
    ) -> None:
        self._controller, self._bridge = controller, Bridge(state, store)
        self._backlog, self._backlog_end = tuple(filter(is_public, history)), state.sequence
        self._in_turn = asyncio.Lock()  # An action waits for the context that was set before it.
        self._closing: asyncio.Task[None] | None = None
        self._following = asyncio.create_task(self._bridge.follow(controller))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def state(self) -> SessionState:
        """The session now. It is never behind an event that a reader has been given."""
        return self._bridge.state

    @property
    def backlog(self) -> Sequence[Event]:
        """The public history at the time of construction, of all loops."""
        return self._backlog

    def subscribe(self, filter: EventFilter) -> EventStream:
        """All that follows `backlog`; with no store, all from now on."""
        return self._bridge.subscribe(filter, after=self._backlog_end)

    async def submit(
        self, action: str, data: Any = None, *, context: Mapping[str, Any] | None = None
    ) -> int:
        """Take an action, with `context` laid over `state.context`. Returns its event's seq."""
        epoch = self.state.epoch
        async with self._in_turn:
            self._refuse_if_closed()
            slots = {**self.state.context, **(context or {})}
            return await self._controller.submit(action, data, context=slots, epoch=epoch)

    async def set_context(self, slots: Mapping[str, Any]) -> None:
        """Change these slots, and keep the others."""
        async with self._in_turn:
            self._refuse_if_closed()
            context = {**self.state.context, **slots}
            await self._controller.sync_context(context)
            self._bridge.state = replace(self.state, context=context)

    async def approve(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None:
        """Permit the tool call."""
        gate = self._gate_of(loop_id, tool_execution_id)
        await self._respond(gate, "approve", {"reason": reason} if reason else {})

    async def deny(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None:
        """Refuse the tool call, or decline its form."""
        gate = self._gate_of(loop_id, tool_execution_id)
        action = next((one["action"] for one in gate.answers if one["tone"] == "negative"), "deny")
        await self._respond(gate, action, {"reason": reason} if reason else {})

    async def provide_answer(
        self, loop_id: str | None, tool_execution_id: str, answer: Any
    ) -> None:
        """Answer the tool call's question, or give its form's values."""
        gate = self._gate_of(loop_id, tool_execution_id)
        actions = {one["takes"]: one["action"] for one in gate.answers}
        if "values" in actions:
            await self._respond(gate, actions["values"], answer)
        else:
            await self._respond(gate, actions.get("answer", "answer"), {"answer": answer})

    async def respond_gate(self, gate_id: str, action: str, values: Json | None = None) -> None:
        """Answer a gate by its id, which is all that a host-raised one has."""
        gate = next((gate for gate in self.state.open_gates if gate.id == gate_id), None)
        if not gate:
            raise GateNotOpenError(None, None, gate_id)
        await self._respond(gate, action, values or {})

    async def close(self) -> None:
        """End every reader and shut the controller down, once. The session lives on."""
        self._closing = self._closing or asyncio.create_task(self._close())
        await asyncio.shield(self._closing)

    async def _close(self) -> None:
        self._following.cancel()
        await asyncio.wait([self._following])
        await self._bridge.close()
        await self._controller.shutdown()

    def _refuse_if_closed(self) -> None:
        if self._closing:
            raise UnavailableError(Code.UNAVAILABLE, "This adapter is closed. Nothing was sent.")

    def _gate_of(self, loop_id: str | None, tool_execution_id: str) -> Gate:
        if not (gate := self.state.gate_index.get((loop_id or None, tool_execution_id))):
            raise GateNotOpenError(loop_id, tool_execution_id)
        return gate

    async def _respond(self, gate: Gate, action: str, values: Json) -> None:
        self._refuse_if_closed()
        try:
            await self._controller.respond_gate(gate.id, action, values)
        except GguiError as error:
            if error.code != Code.GATE_NOT_OPEN:
                raise
            raise GateNotOpenError(
                gate.loop_id, gate.tool_execution_id, gate.id, message=error.message
            ) from error

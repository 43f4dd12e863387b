"""`SessionAdapter` implements `Agent`, the person's end of a session, on top of a controller."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, Self

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

from ..errors import UnavailableError
from .catch_up import replay
from .events import Event, EventFilter, is_public
from .gates import Gate, GateNotOpenError
from .protocols import EventStream, ReplayOpener, ReplayRequest, SessionController
from .sequencer import EventSequencer
from .state import SessionState, apply_event


class SessionAdapter:
    """Create it inside a running event loop. It shuts its controller down when it closes."""

    def __init__(self, controller: SessionController) -> None:
        """Attach without replaying any history."""
        self._start(controller, None, controller.opening_state, ())

    @classmethod
    async def with_replay(cls, controller: SessionController, store: ReplayOpener) -> Self:
        """Attach, and replay the whole journal into `backlog`. Raises if it has been swept."""
        return await cls._replaying(controller, store, may_be_swept=False)

    @classmethod
    async def restore(cls, controller: SessionController, store: ReplayOpener) -> Self:
        """Like `with_replay`, but a swept journal only leaves `backlog` empty."""
        return await cls._replaying(controller, store, may_be_swept=True)

    @classmethod
    async def _replaying(
        cls, controller: SessionController, store: ReplayOpener, *, may_be_swept: bool
    ) -> Self:
        # The controller is already listening, so no event falls between replay and live.
        try:
            state = controller.opening_state
            try:
                history = await replay(store, state.session_id, ReplayRequest())
            except GguiError as error:
                if not (may_be_swept and error.code == Code.REPLAY_HORIZON_PASSED):
                    raise
                history = []
            adapter = cls.__new__(cls)
            adapter._start(controller, store, reduce(apply_event, history, state), history)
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
        self._controller, self._sequencer = controller, EventSequencer(state, store)
        self._backlog, self._backlog_end = tuple(filter(is_public, history)), state.sequence
        self._send_lock = asyncio.Lock()  # An action must wait for an earlier `set_context`.
        self._closing: asyncio.Task[None] | None = None
        self._following = asyncio.create_task(self._sequencer.follow(controller))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def state(self) -> SessionState:
        """The current state. It already includes every event that a reader has received."""
        return self._sequencer.state

    @property
    def backlog(self) -> Sequence[Event]:
        """The public events, of all agent loops, from before the adapter was created."""
        return self._backlog

    def subscribe(self, filter: EventFilter) -> EventStream:
        """Stream the updates after `backlog`, or from now on if there is no replay store."""
        return self._sequencer.subscribe(filter, after=self._backlog_end)

    async def submit(
        self, action: str, data: Any = None, *, context: Mapping[str, Any] | None = None
    ) -> int:
        """Send an action, with `context` merged over `state.context`. Return its event's seq."""
        epoch = self.state.epoch
        async with self._send_lock:
            self._refuse_if_closed()
            slots = {**self.state.context, **(context or {})}
            return await self._controller.submit(action, data, context=slots, epoch=epoch)

    async def set_context(self, slots: Mapping[str, Any]) -> None:
        """Change these slots, and keep the others."""
        async with self._send_lock:
            self._refuse_if_closed()
            context = {**self.state.context, **slots}
            await self._controller.sync_context(context)
            self._sequencer.state = replace(self.state, context=context)

    async def approve(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None:
        """Permit the tool call, or every call of a review."""
        gate = self._gate_of(loop_id, tool_execution_id)
        if gate.calls:
            return await self._respond(gate, "decide", gate.deciding_all("approve", reason))
        await self._respond(gate, "approve", {"reason": reason} if reason else {})

    async def deny(
        self, loop_id: str | None, tool_execution_id: str, *, reason: str | None = None
    ) -> None:
        """Refuse the tool call or every call of a review, or decline a form."""
        gate = self._gate_of(loop_id, tool_execution_id)
        if gate.calls:
            return await self._respond(gate, "decide", gate.deciding_all("reject", reason))
        action = next((one["action"] for one in gate.answers if one["tone"] == "negative"), "deny")
        await self._respond(gate, action, {"reason": reason} if reason else {})

    async def provide_answer(
        self, loop_id: str | None, tool_execution_id: str, answer: Any
    ) -> None:
        """Answer the tool call's question, or give a form's values or a review's decisions."""
        gate = self._gate_of(loop_id, tool_execution_id)
        actions = {one["takes"]: one["action"] for one in gate.answers}
        if gate.calls:
            await self._respond(gate, "decide", {"decisions": answer})
        elif "values" in actions:
            await self._respond(gate, actions["values"], answer)
        else:
            await self._respond(gate, actions.get("answer", "answer"), {"answer": answer})

    async def respond_gate(self, gate_id: str, action: str, values: Json | None = None) -> None:
        """Answer a gate by its id. This also works for one with no `tool_execution_id`."""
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
        await self._sequencer.close()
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

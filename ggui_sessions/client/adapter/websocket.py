"""The `SessionController` over the server's WebSocket. It reconnects while the link is valid."""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from pydantic_core import to_jsonable_python
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.documents import Json, check_json, dump_json, same_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import frame
from ggui_sessions.protocol.views.review_answers import closed_as_sent

from ..errors import UnavailableError, error_from_wire
from ..transport import retry_delays
from .events import read_event, read_stream_item
from .link import CardLink
from .protocols import Update
from .state import SessionState, read_state

OPEN_SECONDS = 15
TOO_BIG_CLOSE_CODES = (1009, 4009)  # Stock Daphne can only send the second.
MAX_DEPTH = 200  # The server cannot parse much deeper JSON, so it could not say what it refused.
RETRYABLE = (Code.UNAVAILABLE, Code.LIMIT_EXCEEDED)


class WebSocketController:
    """Create one with `connect`."""

    opening_state: SessionState
    _running: asyncio.Task[None]

    def __init__(self, link: CardLink, retry_seconds: float) -> None:
        self._link, self._retry_seconds = link, retry_seconds
        self._updates: asyncio.Queue[Update | None] = asyncio.Queue()
        self._socket: ClientConnection | None = None
        self._connected = asyncio.Event()
        self._ended = False
        self._failure: Exception | None = None
        # Requests go one at a time, so that they keep their order when resent after a reconnect.
        self._send_lock = asyncio.Lock()
        self._replies: dict[str, asyncio.Future[Json | None]] = {}
        self._sequence: int | None = None
        self._stream_seq = 0
        self._pending_state: SessionState | None = None

    @classmethod
    async def connect(cls, card_url: str, *, retry_seconds: float = 60) -> Self:
        """Connect, or raise at once. Later requests wait `retry_seconds` for a lost server."""
        self = cls(CardLink(card_url), retry_seconds)
        self.opening_state = await self._open()
        self._running = asyncio.create_task(self._run(self.opening_state))
        return self

    async def live_events(self) -> AsyncIterator[Update]:
        while update := await self._updates.get():
            yield update
        if self._failure:
            raise self._failure

    async def submit(self, action: str, data: Any, *, context: Json, epoch: int) -> int:
        envelope = {
            "type": "data:submit",
            "payload": {"action": action, "data": data},
            "actionId": str(uuid.uuid4()),
            "uiContext": context,
            "epoch": epoch,
        }
        reply, _ = await self._request("action", envelope)
        return int(_payload_or_raise(reply)["sequence"])

    async def sync_context(self, context: Json) -> None:
        reply, _ = await self._request("context_sync", {"snapshot": context})
        _payload_or_raise(reply)

    async def respond_gate(self, gate_id: str, action: str, values: Json) -> None:
        response = {"gateId": gate_id, "action": action, "values": values}
        reply, resent = await self._request("gate_response", response)
        # If only the ack was lost, the resend finds the gate closed by this very answer.
        closed = reply["payload"].get("details", {}).get("gate", {})
        ours = _as_json(response) | {"actor": self.opening_state.actor}
        if resent and "calls" in closed and closed_as_sent(closed, ours["values"]):
            del ours["values"]
        if not (resent and all(same_json(closed.get(key), ours[key]) for key in ours)):
            _payload_or_raise(reply)

    async def shutdown(self) -> None:
        self._running.cancel()
        await asyncio.wait([self._running])
        await self._disconnect()

    async def _request(self, kind: str, payload: Json) -> tuple[Json, bool]:
        """Return the reply, and whether the request had to be sent more than once."""
        request_id, resent = uuid.uuid4().hex, False
        text = dump_json(frame(kind, _as_json(payload), request_id))
        try:
            async with asyncio.timeout(self._retry_seconds), self._send_lock:
                while not (reply := await self._send(text, request_id)):
                    resent = True
                return reply, resent
        except TimeoutError:
            message = f"No answer came from {self._link.server} in {self._retry_seconds:g} seconds."
            raise UnavailableError(Code.UNAVAILABLE, message) from None

    async def _send(self, text: str, request_id: str) -> Json | None:
        """Return the reply, or None if the socket closed before it arrived."""
        while not (socket := self._socket):
            if self._ended:
                raise self._failure or UnavailableError(
                    Code.UNAVAILABLE, "The connection is closed."
                )
            await self._connected.wait()
        self._replies[request_id] = asyncio.get_running_loop().create_future()
        try:
            with suppress(ConnectionClosed):
                await socket.send(text)
            reply = await self._replies[request_id]
        finally:
            del self._replies[request_id]
        if not reply and socket.close_code in TOO_BIG_CLOSE_CODES:
            message = f"{len(text.encode()):,} bytes is more than the server takes. Send less."
            raise GguiError(Code.LIMIT_EXCEEDED, message)
        return reply

    async def _run(self, state: SessionState) -> None:
        self._state = state
        try:
            while True:
                await self._listen()
                self._updates.put_nowait(replace(self._state, connection="reconnecting"))
                self._pending_state = await self._reopen()
                self._emit_pending_state()
        except Exception as error:  # `live_events` and every request raise it.
            self._failure = error
            await self._disconnect()

    async def _open(self) -> SessionState:
        """Open a socket with a new token. An open socket keeps working after its token expires."""
        async with self._link.http() as http:
            token = await self._link.token(http)
        subscribe = {
            "sessionId": token["sessionId"],
            "wsToken": token["wsToken"],
            "journal": True,
            "texts": True,
            "fromSeq": self._stream_seq,
            "supportedVersions": [VERSION],
        } | ({} if self._sequence is None else {"sinceSequence": self._sequence})
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                url = f"{token['wsUrl']}?wsToken={token['wsToken']}"
                socket = await connect(url, max_size=None, close_timeout=2)
                try:
                    await socket.send(dump_json(frame("subscribe", subscribe)))
                    state = read_state(
                        _payload_or_raise(json.loads(await socket.recv()))["session"], token=token
                    )
                except BaseException:
                    await socket.close()
                    raise
        except (OSError, WebSocketException) as error:
            raise self._link.unreachable(f"WebSocket: {str(error) or 'timed out'}") from error
        self._socket, self._token = socket, token
        self._sequence = state.sequence if self._sequence is None else self._sequence
        self._connected.set()
        return state

    async def _reopen(self) -> SessionState:
        delays = retry_delays()
        while True:
            await asyncio.sleep(next(delays))
            try:
                return await self._open()
            except GguiError as error:
                if error.code not in RETRYABLE:
                    raise

    async def _listen(self) -> None:
        assert self._socket
        with suppress(ConnectionClosed):
            async for text in self._socket:
                self._receive(json.loads(text))
        self._socket = None
        self._connected.clear()
        self._give_up_on_replies()

    def _receive(self, message: Json) -> None:
        kind, payload = message["type"], message["payload"]
        if reply := self._replies.get(message.get("requestId", "")):
            if not reply.done():
                reply.set_result(message)
        elif kind == "render_event":
            self._sequence = payload["seq"]
            self._updates.put_nowait(read_event(payload))
        elif kind == "data" and not payload["channel"].startswith("_ggui:"):
            self._stream_seq = payload["seq"]
            self._updates.put_nowait(read_stream_item(payload))
        elif kind == "render":
            self._pending_state = read_state(payload["session"], token=self._token)
            self._sequence = self._pending_state.sequence
        elif kind == "error" and payload["code"] == Code.REPLAY_HORIZON_PASSED.name:
            self._sequence = payload["details"]["currentSequence"]
        self._emit_pending_state()

    def _emit_pending_state(self) -> None:
        """Emit a snapshot only after the events before it, which a reconnect replays first."""
        if self._pending_state and self._pending_state.sequence <= (self._sequence or 0):
            self._state, self._pending_state = self._pending_state, None
            self._updates.put_nowait(self._state)

    async def _disconnect(self) -> None:
        socket, self._socket, self._ended = self._socket, None, True
        self._updates.put_nowait(None)
        self._give_up_on_replies()
        self._connected.set()
        if socket:
            await socket.close()

    def _give_up_on_replies(self) -> None:
        for reply in self._replies.values():
            if not reply.done():
                reply.set_result(None)


def _as_json(payload: Json) -> Json:
    document: Json = to_jsonable_python(payload, by_alias=True)
    check_json(document, name="The data", max_depth=MAX_DEPTH)
    return document


def _payload_or_raise(reply: Json) -> Json:
    payload: Json = reply["payload"]
    if reply["type"] == "error":
        violations = payload.get("details", {}).get("violations", [])
        raise error_from_wire(payload | {"code": payload["code"].lower(), "violations": violations})
    return payload

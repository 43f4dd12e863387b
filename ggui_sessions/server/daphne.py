"""Daphne, changed to limit the memory that one connection can use, and to stop gracefully.

This is the only module that relies on the internals of Daphne, Twisted or Autobahn.
tests/server/test_daphne_internals.py lists and checks them.
"""

import asyncio
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any
from weakref import WeakSet

from daphne.server import Server  # isort: skip (it must be first, as it installs the reactor)

from autobahn.websocket.types import ConnectionDeny
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import reactor

from ggui_sessions.conf import conf
from ggui_sessions.http.attachments import ATTACH_ROUTE, SPOOLED_KEY, file_too_large, max_body_bytes
from ggui_sessions.http.exchange import body_too_large
from ggui_sessions.http.statuses import status_of
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.files.parts import refusal_for

from .backlog import Backlog

IDLE_SECONDS = 75  # Proxies close an idle upstream connection sooner, so they close it first.
PING_SECONDS = 45  # Pings cost processor time, but proxies close a socket after 60 s of silence.
LINGER_SECONDS = 5  # A peer has this long to read our last bytes before the connection is reset.
MAX_UNREAD_FRAMES = 8
MAX_ATTACHING = 32
PARSE_STEPS_PER_TICK = 64  # A frame takes two steps: its header and its payload.
TICK_SECONDS = 0.01
SERVICE_RESTART = 1012


class DaphneServer(Server):  # type: ignore[misc]
    """`run` starts the event loop, awaits `main(server)` in it, and returns when that ends."""

    def __init__(self, main: Callable[["DaphneServer"], Coroutine[Any, Any, None]]) -> None:
        behind_proxy = bool(settings.SECURE_PROXY_SSL_HEADER)
        super().__init__(
            import_string(str(settings.ASGI_APPLICATION)),
            endpoints=["placeholder"],
            signal_handlers=False,
            ready_callable=lambda: asyncio.get_event_loop().call_soon(self._start, main),
            request_buffer_size=2**16,
            websocket_max_message_size=conf.MAX_FRAME_BYTES,
            websocket_max_frame_size=conf.MAX_FRAME_BYTES,
            proxy_forwarded_address_header="X-Forwarded-For" if behind_proxy else None,
        )
        # Daphne demands an endpoint, but cannot adopt an IPv6 socket. `accepting` does that.
        self.endpoints: list[str] = []
        self._backlog = Backlog(unsent=_unsent_bytes, drop=lambda tcp: tcp.abortConnection())
        self._ending: set[Any] = set()  # Their application has ended, or their peer has left.

    def _start(self, main: Callable[["DaphneServer"], Coroutine[Any, Any, None]]) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(
            autoPingInterval=PING_SECONDS,
            failByDrop=False,  # After an oversized frame, close with code 1009.
            closeHandshakeTimeout=LINGER_SECONDS,
            allowNullOrigin=True,  # Sandboxed frames send it, and each call here resets the option.
        )
        self._main_task = asyncio.create_task(main(self))
        self._main_task.add_done_callback(lambda _: self.stop())

    def run(self) -> None:
        super().run()
        self._main_task.result()

    @contextmanager
    def accepting(self, listener: socket.socket) -> Iterator[None]:
        """Accept new connections from `listener` until the block ends."""
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(self))
        listener.close()  # Twisted has duplicated the descriptor.
        yield
        port.stopListening()

    async def finish_connections(self) -> None:
        """Close the WebSockets, then wait until every request has ended and its reply is sent."""
        while running := [p for p, details in self.connections.items() if _is_running(details)]:
            for protocol in running:
                if isinstance(protocol, BoundedSocket):
                    protocol.serverClose(SERVICE_RESTART)
            await asyncio.sleep(0.05)
        # Daphne forgets a request once its reply is buffered. Only the reactor knows what is left.
        while reactor.getWriters():  # type: ignore[misc]  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {"websocket.http.response": {}}
        elif protocol.is_attach:
            scope[SPOOLED_KEY] = protocol.take_body()
        queue = super().create_application(protocol, scope)
        if application := self.connections.get(protocol, {}).get("application_instance"):
            application.add_done_callback(partial(self._forget, protocol))
        return queue

    def _forget(self, protocol: Any, application: asyncio.Task[None]) -> None:
        """Free a finished request now. Daphne would keep it in memory for up to a second."""
        clean = not application.cancelled() and not application.exception()
        if clean and self.connections.get(protocol, {}).get("disconnected"):
            del self.connections[protocol]
            self._ending.discard(protocol)
            return
        self._ending.add(protocol)
        if (
            clean
            and isinstance(protocol, BoundedRequest)
            and protocol.tcp
            and not protocol.finished
        ):
            protocol.tcp.abortConnection()  # Its reader must learn that the reply was cut short.

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """Daphne visits every connection each second, but has work only where one is ending."""
        self._ending = {protocol for protocol in self._ending if protocol in self.connections}
        if self._ending:
            super().application_checker()
        else:
            asyncio.get_running_loop().call_later(1, self.application_checker)

    def timeout_checker(self) -> None:
        """Do nothing: Autobahn times pings and handshakes, without visiting every connection."""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await _wait_for_slow_reader(protocol)
        size = len(message.get("body") or message.get("text") or "")
        await self._backlog.wait_for_room(protocol.tcp, size)
        with _writing_immediately(tcp := protocol.tcp):
            await super().handle_reply(protocol, message)
        self._backlog.note(tcp)

    def kill_all_applications(self) -> None:
        """Do nothing: Daphne's version raises on a connection that has no application yet."""


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Answers 413 as soon as a body is too large. Daphne would first buffer all of it."""

    max_stall_seconds = 30
    received = 0
    refused = is_attach = False
    content: Any
    _attaching = WeakSet["BoundedRequest"]()  # Their bodies fill the disk before a key is checked.

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django parses forms itself.

    @property
    def tcp(self) -> Any:
        channel = getattr(self, "channel", None)  # Twisted deletes it from a finished request.
        return channel and channel.transport

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        path = self.channel._path.partition(b"?")[0].decode("latin-1")
        self.is_attach = self.channel._command == b"POST" and bool(ATTACH_ROUTE.search(path))
        super().gotLength(length)
        self._refuse_if_over(length or 0)
        if self.is_attach and not self.refused:
            self._attaching.add(self)
            if sum(bool(other.tcp) for other in self._attaching) > MAX_ATTACHING:
                self._refuse(GguiError(Code.UNAVAILABLE, "Too many files are arriving. Try again."))

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        self._refuse_if_over(self.received)
        if not self.refused:
            try:
                super().handleContentChunk(data)
                self.content.flush()
            except OSError as error:  # Twisted keeps a large body in a temporary file.
                self._refuse(refusal_for(error))

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        self._attaching.discard(self)
        if self.refused:
            self.tcp.loseConnection()
        else:
            super().requestReceived(*request_line)

    def take_body(self) -> IO[bytes]:
        """Daphne would read all of it into the application's queue."""
        body: IO[bytes] = self.content
        self.content = BytesIO()
        return body

    def _refuse_if_over(self, size: int) -> None:
        if not self.refused and size > (
            max_body_bytes() if self.is_attach else conf.MAX_BODY_BYTES
        ):
            self._refuse(file_too_large() if self.is_attach else body_too_large())

    def _refuse(self, error: GguiError) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        body, status = dump_json({"error": error.wire()}).encode(), HTTPStatus(status_of(error))
        self.tcp.write(
            b"HTTP/1.1 %d %b\r\nconnection: close\r\n"
            b"content-type: application/json\r\naccess-control-allow-origin: *\r\n"
            b"content-length: %d\r\n\r\n%b" % (status, status.phrase.encode(), len(body), body)
        )
        # Many clients read no reply until they have sent everything, so discard input for a while.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.tcp.abortConnection)


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def log(self, request: BoundedRequest) -> None:
        """Keep no access log, because URLs contain card links and tokens."""

    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        channel = super().buildProtocol(addr)
        channel.requestFactory, channel.timeOut = BoundedRequest, IDLE_SECONDS
        return channel


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that parses incoming frames no faster than the application reads them.

    Unlike Daphne's, it can refuse an upgrade with any HTTP status and close with any standard code.
    """

    max_stall_seconds = 0.5
    steps_left = 0

    @property
    def tcp(self) -> Any:
        return self.transport

    def consumeData(self) -> None:  # noqa: N802
        is_open = self.state == self.STATE_OPEN
        behind = is_open and self.application_queue.qsize() > MAX_UNREAD_FRAMES
        self.steps_left = 0 if behind else PARSE_STEPS_PER_TICK
        super().consumeData()

    def processData(self) -> bool:  # noqa: N802
        """One read can hold thousands of frames, and Autobahn would parse them all in one go."""
        if not self.steps_left:
            self.tcp.pauseProducing()
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._resume_reading)
            return False
        self.steps_left -= 1
        return bool(super().processData())

    def _resume_reading(self) -> None:
        if self.state != self.STATE_CLOSED:
            self.tcp.resumeProducing()
            self.consumeData()

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:  # noqa: N802, N803
        """Autobahn would apply the limit on incoming messages to ours, and props can be larger."""
        self.tcp.write(self.factory.prepareMessage(payload, isBinary).payloadHybi)

    def sendPing(self, payload: bytes | None = None) -> None:  # noqa: N802
        with _writing_immediately(self.tcp):
            super().sendPing(payload)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.http.response.start":
            self.denial_status = message["status"]
        elif message["type"] == "websocket.http.response.body":
            denial = ConnectionDeny(self.denial_status, message["body"].decode())  # type: ignore[no-untyped-call]
            self.handshake_deferred.errback(denial)
            del self.handshake_deferred
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def serverClose(self, code: int | None = None) -> None:  # noqa: N802
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=code or 1000)


def _is_running(connection: dict[str, Any]) -> bool:
    application = connection.get("application_instance")
    return bool(application and not application.done())


async def _wait_for_slow_reader(protocol: BoundedRequest | BoundedSocket) -> None:
    """Wait while too much output is unsent, and disconnect a peer that has stopped reading."""
    tcp, stalled = protocol.tcp, 0.0
    while (unsent := _unsent_bytes(tcp)) > conf.MAX_UNSENT_BYTES:
        await asyncio.sleep(TICK_SECONDS)
        stalled = 0 if _unsent_bytes(tcp) < unsent else stalled + TICK_SECONDS
        if stalled > protocol.max_stall_seconds:
            tcp.abortConnection()


@contextmanager
def _writing_immediately(tcp: Any) -> Iterator[None]:
    """Send the block's output as it ends. Twisted would wait for the event loop's next turn."""
    if not tcp:
        yield
        return
    tcp.startWriting = lambda: None
    try:
        yield
    finally:
        del tcp.startWriting
        if _unsent_bytes(tcp) and not tcp.disconnecting:
            tcp.doWrite()
        if tcp.connected and (_unsent_bytes(tcp) or tcp.disconnecting):
            tcp.startWriting()


def _unsent_bytes(tcp: Any) -> int:
    if not (tcp and tcp.connected):
        return 0
    return int(len(tcp.dataBuffer) - tcp.offset + tcp._tempDataLen)  # Twisted has no public count.

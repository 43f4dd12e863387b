"""One HTTP request that is answered outside Django's handler, and whose caller may leave."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, MutableMapping
from typing import Any, Protocol, Self

from django.http import HttpRequest, HttpResponse

from ggui_sessions.conf import conf
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import Code, GguiError

from .statuses import headers_for, status_of

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
Headers = Iterable[tuple[bytes, bytes]]

COMPRESSIONS = (b"gzip", b"x-gzip", b"deflate", b"br", b"zstd", b"compress")
UNBUFFERED = [(b"cache-control", b"no-store, no-transform"), (b"x-accel-buffering", b"no")]


class EarlyReply(Protocol):
    """The form of a reply that begins, with status 200, before its content is known."""

    @property
    def content_type(self) -> bytes: ...

    def sign_of_life(self, seconds: float) -> bytes: ...

    def frame(self, body: bytes) -> bytes: ...


class Exchange:
    """Enter it once the body is read. On exit, work that the caller never heard of is undone."""

    def __init__(self, receive: Receive, send: Send, *, headers: Headers = ()) -> None:
        self._receive, self._send = receive, send
        self._headers = list(headers)
        self._answered = self._is_replying = self.is_abandoned = False
        self.early_reply: EarlyReply | None = None  # It is set once its head has been sent.
        self._sending = asyncio.Lock()
        self.if_unanswered: list[Callable[[], Awaitable[None]]] = []

    async def __aenter__(self) -> Self:
        self.gone = asyncio.create_task(self._until_disconnect())
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gone.cancel()
        if not self._answered:
            for undo in self.if_unanswered:
                await undo()

    def abandon(self) -> None:
        """Treat the caller as gone, although its connection is still open."""
        self.is_abandoned = True
        self.gone.cancel()

    async def _until_disconnect(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    async def send(self, message: Message) -> None:
        async with self._sending:
            if message["type"] == "http.response.start":
                self._is_replying = True
                self._answered = not (self.is_abandoned or self.gone.done())
                if self.early_reply:
                    return
            elif self.early_reply:
                message = {**message, "body": self.early_reply.frame(message.get("body", b""))}
            await self._send(message)

    async def send_sign_of_life(self, reply: EarlyReply, seconds: float) -> None:
        """After the first one, the real reply can add only its body, which must be in one piece."""
        async with self._sending:
            if self._is_replying or self.gone.done():
                return
            if not self.early_reply:
                self.early_reply = reply
                headers = [*self._headers, (b"content-type", reply.content_type), *UNBUFFERED]
                await self._send({"type": "http.response.start", "status": 200, "headers": headers})
            body = reply.sign_of_life(seconds)
            await self._send({"type": "http.response.body", "body": body, "more_body": True})

    async def start(self, status: int, headers: Headers) -> None:
        headers = [*self._headers, *headers]
        await self.send({"type": "http.response.start", "status": status, "headers": headers})

    async def write(self, body: bytes, *, more: bool = False) -> None:
        await self.send({"type": "http.response.body", "body": body, "more_body": more})

    async def reply(self, status: int, text: str, kind: bytes, headers: Headers = ()) -> None:
        body = text.encode()
        length = (b"content-length", b"%d" % len(body))
        await self.start(status, [(b"content-type", kind), length, *headers])
        await self.write(body)

    async def reply_json(self, status: int, document: Any, headers: Headers = ()) -> None:
        await self.reply(status, dump_json(document), b"application/json", headers)

    async def reply_with(self, response: HttpResponse) -> None:
        response["Content-Length"] = len(response.content)
        await self.start(response.status_code, self.unsent_headers(response.headers))
        await self.write(response.content)

    def unsent_headers(self, headers: Mapping[str, str]) -> Headers:
        """These headers, less those that every reply of this exchange has already."""
        sent = {name.lower() for name, _ in self._headers}
        encoded = ((name.lower().encode(), value.encode()) for name, value in headers.items())
        return [(name, value) for name, value in encoded if name not in sent]

    async def refuse(
        self, error: GguiError, document: Any = None, mcp_request: HttpRequest | None = None
    ) -> None:
        named = headers_for(error, mcp_request)
        headers = [(name.encode(), value.encode()) for name, value in named.items()]
        await self.reply_json(status_of(error), document or {"error": error.wire()}, headers)


def body_too_large() -> GguiError:
    text = f"The request body is over the limit of {conf.MAX_BODY_BYTES:,} bytes. Send less."
    return GguiError(Code.LIMIT_EXCEEDED, text)


def refuse_compressed(scope: Scope) -> None:
    if (encoding := dict(scope["headers"]).get(b"content-encoding", b"").lower()) in COMPRESSIONS:
        text = f"The request body is compressed ({encoding.decode()}). Send it uncompressed."
        raise GguiError(Code.INVALID_JSON, text)


async def read_body(scope: Scope, receive: Receive) -> bytes:
    refuse_compressed(scope)
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if len(body) > conf.MAX_BODY_BYTES:
            raise body_too_large()
        if not message.get("more_body"):
            return bytes(body)


def replaying(body: bytes, then: Receive) -> Receive:
    """A `receive` that gives an inner application the body which was already read."""
    pending = [body]

    async def receive() -> Message:
        return {"type": "http.request", "body": pending.pop()} if pending else await then()

    return receive

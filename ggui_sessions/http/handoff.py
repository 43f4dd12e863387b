"""Letting a view finish its request after Django has returned.

Django keeps a thread, and often a connection, for each request in flight. So a view only
authenticates and validates, and hands whatever may wait to the ASGI wrapper.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse

from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import GguiError

from .exchange import Application, Exchange, Message, Receive, Scope, Send, read_body, replaying

Responder = Callable[[Exchange], Awaitable[None]]

SCOPE_KEY = "ggui_sessions.handoff"
ADMITTED_AT_ONCE = 8  # Each needs a thread and a connection, so a burst waits outside.


@dataclass
class Handoff:
    responder: Responder | None = None
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)


def hand_off(request: HttpRequest, responder: Responder) -> HttpResponse:
    """Return a placeholder. Its headers, with those that middleware adds, go on the real reply."""
    if not (handoff := getattr(request, "scope", {}).get(SCOPE_KEY)):
        raise not_wrapped()
    handoff.responder = responder
    return HttpResponse(headers={"Cache-Control": "no-store"})


def run_in_turn(
    request: HttpRequest,
    database: Runner,
    view: Callable[[], HttpResponse],
    refusal: Callable[[GguiError], HttpResponse],
) -> HttpResponse:
    """Run the rest of a view as a database job. Without our ASGI wrapper, it runs at once."""
    if SCOPE_KEY not in getattr(request, "scope", {}):
        return view()

    async def respond(exchange: Exchange) -> None:
        try:
            response = await database.run(view)
        except GguiError as error:
            response = refusal(error)
        await exchange.reply_with(response)

    return hand_off(request, respond)


def not_wrapped() -> ImproperlyConfigured:
    return ImproperlyConfigured(
        "This route needs an ASGI server, and the project's ASGI application wrapped in "
        "ggui_sessions.asgi.GguiApplication."
    )


class HandoffRunner:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._admission = asyncio.Semaphore(ADMITTED_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            handoff = await self._through_django(scope, receive, send)
        except GguiError as error:
            any_origin = [(b"access-control-allow-origin", b"*")]
            async with Exchange(receive, send, headers=any_origin) as exchange:
                await exchange.refuse(error)
            return
        # The request lives until a garbage collection, and must not keep the responder's data.
        responder, handoff.responder = handoff.responder, None
        if responder:
            async with Exchange(receive, send, headers=handoff.headers) as exchange:
                await responder(exchange)

    async def _through_django(self, scope: Scope, receive: Receive, send: Send) -> Handoff:
        handoff = Handoff()
        left = False
        reply: list[Message] = []

        async def keep_unless_handed_off(message: Message) -> None:
            if not handoff.responder:
                reply.append(message)
            elif message["type"] == "http.response.start":
                own = (b"content-type", b"content-length")
                handoff.headers = [(k, v) for k, v in message["headers"] if k.lower() not in own]

        async def receive_disconnect() -> Message:
            nonlocal left
            message = await receive()
            left = True
            return message

        inner_receive = replaying(await read_body(scope, receive), receive_disconnect)
        async with self._admission:
            await self._django({**scope, SCOPE_KEY: handoff}, inner_receive, keep_unless_handed_off)
        for message in reply:  # Only now, since a slow reader must not keep others out.
            await send(message)
        return Handoff() if left else handoff

"""Answering 503 while the database is down, where a Django view would hang or fail."""

import asyncio
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from ggui_sessions.db import outages
from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services import health

from .exchange import Application, Exchange, Message, Receive, Scope, Send
from .statuses import headers_for

PATIENCE_SECONDS = 0.5


class OutageGuard:
    """ASGI middleware. While a view is slow to reply, it asks whether the database still answers.

    A view's thread cannot be interrupted, so the view is left to finish, and its reply is dropped.
    """

    def __init__(self, inner: Any) -> None:
        self.inner: Application = inner
        self._views: set[asyncio.Future[None]] = set()  # The event loop keeps weak references.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.inner(scope, receive, send)
        replying = refused = False

        async def send_unless_refused(message: Message) -> None:
            nonlocal replying
            replying = True
            checking.cancel()
            if not refused:
                await send(message)

        checking = asyncio.create_task(_until_outage())
        view = asyncio.ensure_future(self.inner(scope, receive, send_unless_refused))
        self._views.add(view)
        view.add_done_callback(self._views.discard)
        view.add_done_callback(lambda _: checking.cancel())
        try:
            await asyncio.wait([checking])
            if checking.cancelled() or view.done() or replying:
                return await view
        except asyncio.CancelledError:
            view.cancel()
            raise
        refused = True
        any_origin = [(b"access-control-allow-origin", b"*")]
        async with Exchange(asyncio.Future, send, headers=any_origin) as exchange:
            return await exchange.refuse(checking.result())


async def _until_outage() -> GguiError:
    while True:
        await asyncio.sleep(PATIENCE_SECONDS)
        try:
            await Runner().run(health.check_database)
        except GguiError as error:
            return error


class OutageMiddleware(MiddlewareMixin):
    """Django middleware that turns a view's database failure into a 503."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable_response() if isinstance(error, outages.OUTAGES) else None


def unavailable_response() -> HttpResponse:
    refusal = outages.unavailable()
    return HttpResponse(refusal.message, "text/plain", 503, headers=headers_for(refusal))

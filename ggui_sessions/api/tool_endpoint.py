"""The ASGI endpoint for `/api/v1/tools/…`, which calls the DRF view without Django's handler.

An agent's key needs no session, CSRF token or message store, and passing through those
middlewares takes longer than the call itself.
"""

import io

from django.core.handlers.asgi import ASGIRequest
from rest_framework.response import Response

from ggui_sessions.http.authentication import authenticate
from ggui_sessions.http.exchange import Exchange, Receive, Scope, Send, read_body
from ggui_sessions.http.handoff import SCOPE_KEY, Handoff
from ggui_sessions.http.origins import check_host
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.large_calls import TURN_KEY, LargeCallTurn

from .base import CALLER_KEY
from .tools import ToolView

ROUTE = "api/v1/tools/"
HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]

_view = ToolView.as_view()


async def serve_tool(scope: Scope, receive: Receive, send: Send) -> None:
    with LargeCallTurn() as turn:
        await _serve({**scope, TURN_KEY: turn}, receive, send)


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    handoff = Handoff()
    try:
        body = io.BytesIO(await read_body(scope, receive))
        request = ASGIRequest({**scope, SCOPE_KEY: handoff}, body)
        request.META["CONTENT_LENGTH"] = len(body.getvalue())  # A chunked body states none.
        check_host(request)
        authorization = request.META.get("HTTP_AUTHORIZATION", "")
        caller = request.META[CALLER_KEY] = await authenticate(authorization)
        await scope[TURN_KEY].take_if_large(caller.app.pk, body.getvalue())
        response = _view(request, name=scope["path"].partition(ROUTE)[2].removesuffix("/"))
    except GguiError as error:
        async with Exchange(receive, send, headers=HEADERS) as exchange:
            return await exchange.refuse(error)
    async with Exchange(receive, send, headers=HEADERS) as exchange:
        if handoff.responder:
            await handoff.responder(exchange)
        elif isinstance(response, Response):
            await exchange.reply_json(response.status_code, response.data)

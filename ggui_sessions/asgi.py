"""The ASGI wrapper: it serves MCP and the socket itself, and finishes what views hand off."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.urls import get_script_prefix, reverse

from .http.attachments import ATTACH_ROUTE
from .http.cors import serve_with_cors
from .http.exchange import Application, Receive, Scope, Send

# Views under these paths may hand their request off. Any other path goes straight to Django, so
# that a host project's own requests are left alone, and `ggui/live` answers whatever else waits.
OWN_ROUTES = (
    *(f"api/v1/{name}/" for name in ("sessions", "gates", "host-sessions", "schema", "docs")),
    *("api/sessions/", "cards/", "card-frame", "ggui/health", "ggui/auth-check", "metrics"),
    *("inbox/api/", "conversation/cards"),
)
# Pages on allowed origins may call these, and `/mcp`. None of them reads a cookie.
CORS_ROUTES = (
    *(f"api/v1/{name}/" for name in ("tools", "sessions", "gates", "host-sessions", "schema")),
    "ggui/auth-check",
)
MCP_ROUTES = ("mcp", "mcp/")
# The admin may be anywhere in a project, and this view of it hands its uploads to the wrapper.
ADMIN_UPLOADS = re.compile(r"/ggui_sessions/gate/[^/]+/files/$")


class GguiApplication:
    def __init__(self, inner: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        # These load models, and a project's asgi.py may import this module before Django is set up.
        from .api.attach_endpoint import serve_attach
        from .api.tool_endpoint import serve_tool
        from .http.handoff import HandoffRunner
        from .http.outages import OutageGuard
        from .live.part_endpoint import PART_ROUTE, serve_part
        from .live.socket import CardSocket
        from .mcp.endpoint import McpEndpoint

        self._inner: Application = inner
        self._tools: Application = serve_tool
        # These take a file's bytes, which Django's handler would hold in memory.
        self._uploads: dict[str, tuple[re.Pattern[str], Application]] = {
            "POST": (ATTACH_ROUTE, serve_attach),
            "PUT": (PART_ROUTE, serve_part),
        }
        self._mcp = McpEndpoint()
        self._socket: Application = CardSocket.as_asgi()  # type: ignore[assignment]
        self._handoffs = OutageGuard(HandoffRunner(inner))

    @cached_property
    def _prefix(self) -> str:
        return "/" + reverse("ggui_sessions:landing").removeprefix(get_script_prefix())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        route = path.removeprefix(self._prefix) if path.startswith(self._prefix) else ""
        for name, value in scope.get("headers", ()):
            if name == b"content-type" and b"*" in value:
                scope = _with_bare_content_type(scope)
                break
        application = self._application_for(scope["type"], route)
        if (upload := self._uploads.get(scope.get("method", ""))) and upload[0].fullmatch(
            f"/{route}"
        ):
            application = upload[1]
        if scope["type"] == "http" and ADMIN_UPLOADS.search(path):
            application = self._handoffs
        if scope["type"] == "http" and (route in MCP_ROUTES or route.startswith(CORS_ROUTES)):
            application = partial(serve_with_cors, application)
        with suppress(ConnectionAbortedError):
            await application(scope, receive, send)

    def _application_for(self, kind: str, route: str) -> Application:
        if kind == "websocket" and route in ("ws", "ws/"):
            return self._socket
        if kind == "http" and route in MCP_ROUTES:
            return self._mcp
        if kind == "http" and route.startswith("api/v1/tools/"):
            return self._tools
        if kind == "http" and route.startswith(OWN_ROUTES):
            return self._handoffs
        if kind == "websocket" and isinstance(
            getattr(self._inner, "inner", self._inner), ASGIHandler
        ):
            return _refuse_socket  # Django alone would raise.
        return self._inner


def _with_bare_content_type(scope: Scope) -> Scope:
    """Django cannot make a request from one with a parameter such as `charset*=unknown''`."""
    headers = [
        (name, value.partition(b";")[0] if name == b"content-type" else value)
        for name, value in scope["headers"]
    ]
    return {**scope, "headers": headers}


async def _refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})

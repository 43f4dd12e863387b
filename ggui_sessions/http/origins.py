"""Host and Origin checks for the endpoints that bypass Django's middleware."""

import io

from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http.request import split_domain_port

from ggui_sessions.conf import conf
from ggui_sessions.protocol.errors import Code, GguiError

from .exchange import Scope

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def as_request(scope: Scope) -> ASGIRequest:
    """The scope's headers and query, read by Django's rules."""
    return ASGIRequest({"method": "GET", **scope}, io.BytesIO())


def check_host(request: ASGIRequest) -> None:
    """Stops DNS rebinding, by which a web page reaches a server that is bound to loopback."""
    try:
        request.get_host()
    except DisallowedHost:
        message = "Unknown Host header. Name it in GGUI_PUBLIC_URL or GGUI_ALLOWED_HOSTS."
        raise GguiError(Code.FORBIDDEN, message) from None


def is_allowed_origin(origin: str) -> bool:
    host = split_domain_port(origin.partition("://")[2])[0]
    return host in LOOPBACK or origin in (conf.PUBLIC_URL, *conf.ALLOWED_ORIGINS)


def check_origin(request: ASGIRequest) -> None:
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None or is_allowed_origin(origin):
        return
    if origin.partition("://")[2] != request.get_host():
        message = "This Origin may not call with a key. Name it in GGUI_ALLOWED_ORIGINS."
        raise GguiError(Code.FORBIDDEN, message)

"""The HTTP status and headers that fit each error."""

from django.apps import apps
from django.http import HttpRequest
from django.urls import reverse

from ggui_sessions.conf import conf
from ggui_sessions.protocol.errors import Code, GguiError, InvalidTokenError

STATUSES = {
    Code.BLUEPRINT_NOT_FOUND: 404,
    Code.BOOTSTRAP_EXPIRED: 410,
    Code.BOOTSTRAP_INVALID: 401,
    Code.BOOTSTRAP_SESSION_MISMATCH: 401,
    Code.CHANNEL_COMPLETE: 409,
    Code.CHANNEL_NOT_COMPLETABLE: 422,
    Code.CHANNEL_NOT_DECLARED: 422,
    Code.COMPONENT_INVALID: 422,
    Code.CONTRACT_INVALID: 422,
    Code.CONTRACT_VIOLATION: 422,
    Code.FILE_NOT_FOUND: 404,
    Code.FILE_TYPE: 415,
    Code.FORBIDDEN: 403,
    Code.GATE_CONFLICT: 409,
    Code.GATE_NOT_FOUND: 404,
    Code.GATE_NOT_OPEN: 409,
    Code.HANDSHAKE_NOT_FOUND: 404,
    Code.LIMIT_EXCEEDED: 413,
    Code.OVERRIDE_CONTRACT_INVALID: 422,
    Code.RATE_LIMITED: 429,
    Code.REF_CONFLICT: 409,
    Code.RENDER_SOURCE_UNAVAILABLE: 404,
    Code.REPLAY_HORIZON_PASSED: 410,
    Code.SESSION_EXPIRED: 410,
    Code.SESSION_NOT_FOUND: 404,
    Code.STORAGE_FULL: 507,
    Code.TOOL_NOT_FOUND: 404,
    Code.UNAUTHENTICATED: 401,
    Code.UNAVAILABLE: 503,
}


def status_of(error: GguiError) -> int:
    return STATUSES.get(error.code, 400)


def headers_for(error: GguiError, mcp_request: HttpRequest | None = None) -> dict[str, str]:
    if error.code in (Code.UNAVAILABLE, Code.RATE_LIMITED):
        return {"Retry-After": str((error.details or {}).get("retryAfterSeconds", 1))}
    if error.code != Code.UNAUTHENTICATED:
        return {}
    challenge = 'Bearer realm="mcp"'
    if mcp_request and apps.is_installed("ggui_sessions.oauth"):
        path = reverse("ggui_oauth:resource") + reverse("ggui_sessions:mcp")
        challenge += f', resource_metadata="{conf.origin(mcp_request)}{path}"'
    if isinstance(error, InvalidTokenError):  # RFC 6750 names no error if nothing was sent.
        challenge += ', error="invalid_token"'
    return {"WWW-Authenticate": challenge}

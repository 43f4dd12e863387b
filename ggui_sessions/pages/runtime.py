"""The Django view behind a slice's `runtimeUrl`, for a chat host that builds its own shell."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ggui_sessions.components import host_runtime
from ggui_sessions.conf import conf

from .compressed import compressed_reply

HEADERS = {
    # A module is always fetched with CORS, and a sandboxed frame's origin is "null".
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Cache-Control": "public, no-cache",
    "Content-Type": "text/javascript; charset=utf-8",
}


@require_safe
def script(request: HttpRequest) -> HttpResponse:
    return compressed_reply(request, host_runtime.script(conf.base_url(request)), HEADERS)

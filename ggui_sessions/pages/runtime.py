"""The Django view behind a slice's `runtimeUrl`, for a chat host that builds its own shell."""

from functools import lru_cache
from gzip import compress
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from ggui_sessions.components import host_runtime
from ggui_sessions.conf import conf

HEADERS = {
    # A module is always fetched with CORS, and a sandboxed frame's origin is "null".
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Cache-Control": "public, no-cache",
    "Content-Type": "text/javascript; charset=utf-8",
    "Vary": "Accept-Encoding",
}


@require_safe
def script(request: HttpRequest) -> HttpResponse:
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    body, etag = _encoded(host_runtime.script(conf.base_url(request)), zipped=zipped)
    response = get_conditional_response(request, etag=etag) or HttpResponse(body)
    for name, value in (HEADERS | {"ETag": etag}).items():
        response[name] = value
    if zipped and response.status_code == 200:
        response["Content-Encoding"] = "gzip"
    return response


@lru_cache(maxsize=4)
def _encoded(text: str, *, zipped: bool) -> tuple[bytes, str]:
    """Anyone may ask for the script, so it is not compressed again for each request."""
    body = compress(text.encode(), mtime=0) if zipped else text.encode()
    return body, f'"{sha256(body).hexdigest()[:32]}"'

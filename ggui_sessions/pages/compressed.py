"""Serves a large text that is the same for everyone: compressed once, and with an ETag."""

from functools import lru_cache
from gzip import compress
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response


def compressed_reply(request: HttpRequest, text: str, headers: dict[str, str]) -> HttpResponse:
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    body, etag = _encoded(text, zipped=zipped)
    response = get_conditional_response(request, etag=etag) or HttpResponse(body)
    for name, value in (headers | {"ETag": etag, "Vary": "Accept-Encoding"}).items():
        response[name] = value
    if zipped and response.status_code == 200:
        response["Content-Encoding"] = "gzip"
    return response


@lru_cache(maxsize=8)
def _encoded(text: str, *, zipped: bool) -> tuple[bytes, str]:
    """Anyone may ask for the text, so it is not compressed again for each request."""
    body = compress(text.encode(), mtime=0) if zipped else text.encode()
    return body, f'"{sha256(body).hexdigest()[:32]}"'

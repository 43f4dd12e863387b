"""CORS for the routes that take a key, so that pages on allowed origins can call them."""

from .exchange import Application, Message, Receive, Scope, Send
from .origins import is_allowed_origin

ALLOW_ORIGIN = b"access-control-allow-origin"
EXPOSED = b"Mcp-Session-Id, Retry-After, WWW-Authenticate"


async def serve_with_cors(inner: Application, scope: Scope, receive: Receive, send: Send) -> None:
    """Any other origin gets no CORS headers, so a browser does not let its pages send a key."""
    asked = dict(scope["headers"])
    origin = asked.get(b"origin")
    if not (origin and is_allowed_origin(origin.decode("latin-1"))):
        return await inner(scope, receive, send)
    allowing = [(ALLOW_ORIGIN, origin), (b"vary", b"Origin")]
    is_preflight = scope["method"] == "OPTIONS" and b"access-control-request-method" in asked
    replaced = False

    async def send_allowing(message: Message) -> None:
        nonlocal replaced
        if replaced:
            return
        headers = message.get("headers", ())
        # A host project's own CORS middleware goes first, which is why a preflight is passed on.
        if message["type"] != "http.response.start" or any(
            name.lower() == ALLOW_ORIGIN for name, _ in headers
        ):
            await send(message)
        elif is_preflight:
            replaced = True
            headers = [*allowing, *_preflight_headers(asked)]
            await send({"type": "http.response.start", "status": 204, "headers": headers})
            await send({"type": "http.response.body"})
        else:
            headers = [*headers, *allowing, (b"access-control-expose-headers", EXPOSED)]
            await send({**message, "headers": headers})

    return await inner(scope, receive, send_allowing)


def _preflight_headers(asked: dict[bytes, bytes]) -> list[tuple[bytes, bytes]]:
    return [
        (b"access-control-allow-methods", b"GET, POST, DELETE"),
        (b"access-control-allow-headers", asked.get(b"access-control-request-headers", b"")),
        (b"access-control-max-age", b"600"),
    ]

"""A call's reply as an event stream: `notifications/progress` while it waits, then its result."""

import json
from dataclasses import dataclass

from django.http import HttpRequest

from ggui_sessions.protocol.documents import Json

WAITING = "Waiting for a person."


@dataclass(frozen=True)
class ProgressStream:
    token: int | str
    content_type: bytes = b"text/event-stream"

    def sign_of_life(self, seconds: float) -> bytes:
        params = {"progressToken": self.token, "progress": round(seconds, 3), "message": WAITING}
        notification = {"jsonrpc": "2.0", "method": "notifications/progress", "params": params}
        return self.frame(json.dumps(notification).encode())  # It escapes any token.

    def frame(self, body: bytes) -> bytes:
        return body and b"event: message\ndata: %b\n\n" % body


def progress_stream(request: HttpRequest, meta: Json) -> ProgressStream | None:
    """The stream for a client that asked for progress and can read it."""
    token = meta.get("progressToken")
    if type(token) in (int, str) and request.accepts("text/event-stream"):
        return ProgressStream(token)  # type: ignore[arg-type]
    return None

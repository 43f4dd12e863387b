"""`Prefer: long-wait`, with which a REST client asks to wait longer than proxies usually allow."""

import re
from collections.abc import Mapping

from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.keep_alive import KeepAlive


class PaddedJson:
    """JSON may begin with any number of spaces."""

    content_type = b"application/json"

    def sign_of_life(self, seconds: float) -> bytes:
        return b" "

    def frame(self, body: bytes) -> bytes:
        return body


def keep_alive_if_asked(exchange: Exchange, headers: Mapping[str, str]) -> KeepAlive | None:
    if "long-wait" not in re.split(r"[\s,;]+", headers.get("Prefer", "").lower()):
        return None
    return KeepAlive(exchange, PaddedJson(), headers.get("Authorization", ""))

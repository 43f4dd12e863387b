"""The limit on how fast a client may send frames."""

import time
from functools import lru_cache

from ggui_sessions.conf import conf
from ggui_sessions.protocol.errors import Code, GguiError


class TokenBucket:
    def __init__(self) -> None:
        self._tokens, self._at = float(conf.MAX_FRAME_BURST), time.monotonic()

    def admit(self) -> None:
        rate, burst, now = conf.MAX_FRAMES_PER_SECOND, conf.MAX_FRAME_BURST, time.monotonic()
        self._tokens, self._at = min(self._tokens + (now - self._at) * rate, burst), now
        if self._tokens < 1:
            message = f"Frames are limited to {rate:,} a second, in bursts of {burst:,}. Slow down."
            raise GguiError(Code.RATE_LIMITED, message)
        self._tokens -= 1


@lru_cache(maxsize=4096)
def bucket_for(session_id: str, scope: str, subject: str | None) -> TokenBucket:
    """The bucket for frames that come over plain HTTP. Each holder of a link has their own."""
    return TokenBucket()

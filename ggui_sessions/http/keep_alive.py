"""Keeping a long wait's connection busy, so that no client or proxy takes it for dead."""

import asyncio
import time

from ggui_sessions.conf import conf
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access import keys

from .authentication import authenticate
from .exchange import EarlyReply, Exchange

LONGEST_SILENCE_SECONDS = 25
ALIGN_SECONDS = 0.2


class KeepAlive:
    """Sends a sign of life at intervals, from `start` until the exchange has its real reply.

    The interval is that of an ordinary wait, whose silence every client and proxy has to bear.
    """

    def __init__(self, exchange: Exchange, reply: EarlyReply, authorization: str) -> None:
        self._exchange, self._reply, self._authorization = exchange, reply, authorization
        # It is done once the wait should end: the caller has gone, or its credential has lapsed.
        self.ended = asyncio.Future[None]()
        self._signalling: asyncio.Task[None] | None = None
        exchange.gone.add_done_callback(self._end)

    def start(self) -> None:
        self._signalling = asyncio.create_task(self._signal())

    def _end(self, *_: object) -> None:
        if not self.ended.done():
            self.ended.set_result(None)

    async def _signal(self) -> None:
        began, interval = time.monotonic(), min(conf.MAX_CONSUME_SECONDS, LONGEST_SILENCE_SECONDS)
        while not (await asyncio.wait([self.ended], timeout=_aligned(interval)))[0]:
            await self._exchange.send_sign_of_life(self._reply, time.monotonic() - began)
            if not keys.holds_key(self._authorization):
                await self._end_if_token_lapsed()

    async def _end_if_token_lapsed(self) -> None:
        """Unlike a key, an OAuth token expires or is revoked without any notification."""
        try:
            await authenticate(self._authorization)
        except GguiError as error:
            if error.code == Code.UNAUTHENTICATED:
                self._end()


def _aligned(seconds: float) -> float:
    """A little less, so that many waits share one wake-up of the process."""
    return seconds - time.monotonic() % min(ALIGN_SECONDS, seconds / 2)

"""The limit on output that all of a worker's connections together have not yet sent."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from ggui_sessions.conf import conf

SMALL_BYTES = 64 * 1024  # A connection may always have this much waiting.
STALL_SECONDS = 1
CHECK_SECONDS = 0.02


class Backlog:
    """Over the limit, large messages wait, and readers that have stopped are disconnected."""

    def __init__(self, *, unsent: Callable[[Any], int], drop: Callable[[Any], None]) -> None:
        self._unsent, self._drop = unsent, drop
        # For each connection that is behind: its unsent bytes, and when it last sent any.
        self._behind: dict[Any, tuple[int, float]] = {}
        self._total = 0
        self._checking: asyncio.Task[None] | None = None

    async def wait_for_room(self, connection: Any, size: int) -> None:
        while (  # noqa: ASYNC110
            self._total > conf.MAX_UNSENT_TOTAL_BYTES
            and size + self._unsent(connection) > SMALL_BYTES
        ):
            await asyncio.sleep(CHECK_SECONDS)

    def note(self, connection: Any) -> None:
        """Call this after each write."""
        if (unsent := self._unsent(connection)) <= SMALL_BYTES:
            return
        before, sent_at = self._behind.get(connection, (0, time.monotonic()))
        self._behind[connection] = unsent, sent_at
        self._total += unsent - before
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        while self._behind:
            await asyncio.sleep(CHECK_SECONDS)
            now, over = time.monotonic(), self._total > conf.MAX_UNSENT_TOTAL_BYTES
            for connection, (before, sent_at) in list(self._behind.items()):
                unsent = self._unsent(connection)
                if unsent < before:
                    sent_at = now
                elif over and now > sent_at + STALL_SECONDS:
                    self._drop(connection)
                    unsent = 0
                self._behind[connection] = unsent, sent_at
                if unsent <= SMALL_BYTES:
                    del self._behind[connection]
            self._total = sum(unsent for unsent, _ in self._behind.values())

"""Lets an app make only one call at a time whose request or reply may be megabytes.

Parsing and writing such JSON happens on the event loop, outside the turns that database jobs take,
and the parsed form needs several times its size in memory.
"""

import asyncio
from typing import Self
from weakref import WeakValueDictionary

LARGE_BYTES = 128 * 1024
TURN_KEY = "ggui_sessions.large_call_turn"  # An endpoint keeps the turn in its ASGI scope.

_locks = WeakValueDictionary[tuple[asyncio.AbstractEventLoop, int], asyncio.Lock]()


class LargeCallTurn:
    """One call's hold on its app's turn. Leaving the `with` block ends it."""

    _held: asyncio.Lock | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    async def take(self, app_id: int) -> None:
        if not self._held:
            lock = _locks.setdefault((asyncio.get_running_loop(), app_id), asyncio.Lock())
            await lock.acquire()
            self._held = lock

    async def take_if_large(self, app_id: int, body: bytes) -> None:
        if len(body) > LARGE_BYTES:
            await self.take(app_id)

    def release(self) -> None:
        if lock := self._held:
            self._held = None
            lock.release()

"""One reader's stream of updates. If its buffer overflows, it fetches the gap from the journal."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Self

from .catch_up import fetch_missed
from .events import Event, EventFilter, StreamItem, is_public
from .protocols import ReplayOpener, Update
from .state import SessionState

BUFFER = 1024
MOST_PIECES = 100_000  # Pieces of text outlast the buffer, since a text needs all of them.


class Subscription:
    def __init__(
        self,
        filter: EventFilter,
        *,
        store: ReplayOpener | None,
        after: int,
        state: Callable[[], SessionState],
        on_close: Callable[["Subscription"], None],
    ) -> None:
        self._filter, self._store, self._cursor = filter, store, after
        self._state, self._on_close = state, on_close
        # Each entry holds the seq of the event before it, so an overflow shows up as a gap.
        self._buffer: deque[tuple[int, Event | StreamItem | None]] = deque(
            maxlen=None if store is None else BUFFER
        )
        self._replayed: deque[Event] = deque()
        self._older_pieces: deque[StreamItem] = deque(maxlen=MOST_PIECES)
        # Catching up runs as a task, so that cancelling a read does not interrupt it.
        self._catch_up_task: asyncio.Task[tuple[list[Event] | None, int]] | None = None
        self._changed = asyncio.Event()
        self._state_changed = self._ended = self._closed = False
        self._failure: Exception | None = None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        while not self._closed:
            if self._replayed:
                if self._wanted(event := self._replayed.popleft()):
                    return event
            elif self._older_pieces:
                return self._older_pieces.popleft()
            elif self._catch_up_task and self._catch_up_task.done():
                self._finish_catch_up(self._catch_up_task)
            elif self._buffer and not self._catch_up_task:
                if update := self._next_buffered():
                    return update
            elif self._state_changed:
                self._state_changed = False
                return self._state()
            elif self._ended and not self._catch_up_task:
                await self.aclose()
                if self._failure:
                    raise self._failure
            else:
                self._changed.clear()
                await self._changed.wait()
        raise StopAsyncIteration

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        self.close()
        if self._catch_up_task:
            self._catch_up_task.cancel()
            await asyncio.gather(self._catch_up_task, return_exceptions=True)

    def close(self) -> None:
        self._closed = True
        self._on_close(self)
        self._buffer.clear()
        self._changed.set()

    def push(self, event: Event | StreamItem | None, *, after: int) -> None:
        """Buffer an event that follows seq `after`. None only reports the journal's position."""
        if isinstance(event, StreamItem):
            # Without a store the buffer is unbounded, so limit the stream items here.
            room = MOST_PIECES if self._state().draws_as_text(event) else BUFFER
            full = self._store is None and len(self._buffer) >= room
            if full or not self._filter.passes(event):
                return
        if len(self._buffer) == self._buffer.maxlen:
            oldest = self._buffer[0][1]
            if isinstance(oldest, StreamItem) and self._state().draws_as_text(oldest):
                self._older_pieces.append(oldest)
        self._buffer.append((after, event))
        self._changed.set()

    def announce_state(self) -> None:
        self._state_changed = True
        self._changed.set()

    def end(self, failure: Exception | None) -> None:
        """End the stream, or raise `failure`, once the buffered updates have been read."""
        self._ended, self._failure = True, failure
        self._changed.set()

    def _wanted(self, event: Event) -> bool:
        return is_public(event) and self._filter.passes(event)

    def _next_buffered(self) -> Event | StreamItem | None:
        after, event = self._buffer[0]
        if after > self._cursor:
            self._catch_up_task = asyncio.create_task(
                fetch_missed(self._store, self._state().session_id, after=self._cursor, until=after)
            )
            self._catch_up_task.add_done_callback(lambda _: self._changed.set())
            return None
        self._buffer.popleft()
        if not isinstance(event, Event):
            return event
        self._cursor = event.seq
        return event if self._wanted(event) else None

    def _finish_catch_up(self, task: "asyncio.Task[tuple[list[Event] | None, int]]") -> None:
        self._catch_up_task = None
        events, self._cursor = task.result()
        self._replayed.extend(events or ())
        self._state_changed |= events is None

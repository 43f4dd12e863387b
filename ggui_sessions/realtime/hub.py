"""The hub, which passes each committed change to the sockets and long polls that watch it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from ggui_sessions.db import notifications
from ggui_sessions.db.executor import call_on
from ggui_sessions.db.notifications import Change, key_topic

from .listener import Listener

# Each change may hold a card's whole props. A watcher that falls further behind than this is
# given none of them, and reads the database instead.
MAX_UNREAD_CHANGES = 64
MAX_UNREAD_SECONDS = 0.25


class Watch:
    """One poll's or socket's subscription to a topic. Open it before reading the database."""

    def __init__(
        self, *, consumes: bool, user: str = "", on_change: Callable[[], object] | None = None
    ) -> None:
        self.consumes, self.user, self._on_change = consumes, user, on_change
        self.revision = 0  # The topic's revision when the watcher last read it.
        self.agent_began_waiting = False
        self._changes: list[Change] = []
        self._unread_since = 0.0
        self._woken = asyncio.Event()

    def deliver(self, change: Change) -> None:
        if self._on_change:
            self._on_change()
        now = time.monotonic()
        if not self._changes:
            self._unread_since = now
        if (
            len(self._changes) >= MAX_UNREAD_CHANGES
            or now > self._unread_since + MAX_UNREAD_SECONDS
        ):
            self._changes = [Change(change.topic)]
        else:
            self._changes.append(change)
        self.wake()

    def wake(self, *_: object) -> None:
        self._woken.set()

    async def wait(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()

    def take_changes(self) -> list[Change] | None:
        """The changes since the last read, or None when only the database knows them all."""
        changes, self._changes = self._changes, []
        changes = [change for change in changes if change.revision > self.revision]
        for expected, change in enumerate(changes, self.revision + 1):
            if change.revision != expected or change.events is None:
                return None
        self.revision += len(changes)
        return changes


class Hub:
    """The watches of this process, by topic."""

    def __init__(self) -> None:
        self.watches: dict[str, dict[Watch, None]] = {}  # The inner dicts are ordered sets.
        self.draining = False
        self._loop: asyncio.AbstractEventLoop | None = None
        notifications.subscribers.append(self._deliver_from_any_thread)

    def start(self) -> None:
        if self._loop is not (loop := asyncio.get_running_loop()):
            self._loop = loop
            self._listening = loop.create_task(Listener(self.watches, self.deliver).run())

    @contextmanager
    def watch(
        self,
        topic: str,
        *,
        key_id: int | None,
        consumes: bool = False,
        user: str = "",
        on_change: Callable[[], object] | None = None,
    ) -> Iterator[Watch]:
        """With a `key_id`, the watch is also woken when that key is revoked."""
        self.start()
        watch = Watch(consumes=consumes, user=user, on_change=on_change)
        topics = [topic, key_topic(key_id)] if key_id else [topic]
        for watched in topics:
            self.watches.setdefault(watched, {})[watch] = None
        try:
            yield watch
        finally:
            for watched in topics:
                del self.watches[watched][watch]
                if not self.watches[watched]:
                    del self.watches[watched]

    def newest_consume(self, topic: str, user: str | None = None) -> Watch | None:
        """Among everyone's, or one user's. Users who name the same queue have separate cards."""
        watches = reversed(self.watches.get(topic, {}))
        return next((w for w in watches if w.consumes and user in (None, w.user)), None)

    def report_waiting_agent(self, topic: str) -> None:
        """Let a card's sockets tell their viewers that an agent has begun to listen."""
        for watch in self.watches[topic]:
            if not watch.consumes:
                watch.agent_began_waiting = True
                watch.wake()

    def deliver(self, change: Change) -> None:
        for watch in self.watches.get(change.topic, ()):
            if watch.revision < change.revision:
                watch.deliver(change)

    def drain(self) -> None:
        """End every poll and feed, now and from now on, because the server is stopping."""
        self.draining = True
        for watches in self.watches.values():
            for watch in watches:
                watch.wake()

    def _deliver_from_any_thread(self, change: Change) -> None:
        if self._loop and change.topic in self.watches:
            call_on(self._loop, partial(self.deliver, change))


hub = Hub()

"""Wake-ups: telling those who watch a session that it changed.

The database is the record. A wake-up only saves waiting, so it may be lost or doubled.
"""

import asyncio
import hashlib
import logging
import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

import psycopg
from django.db import connection, transaction

from ggui_sessions.db import database
from ggui_sessions.db.statements import Statement, write
from ggui_sessions.models import ApiKey, GguiSession
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError

logger = logging.getLogger(__name__)

CHANNEL = "ggui_sessions"
QUEUE, KEY = "queue:", "key:"
SQLITE_CHECK_SECONDS = 0.25
SLOW_CHECK_SECONDS = 15  # makes up for any lost wake-up
RECONNECT_SECONDS = 0.5
MAX_UNREAD_CHANGES = 64  # Each may hold a card's whole props; past this, the watcher rereads.
UNKNOWN_REVISION = sys.maxsize

_INSTANCE = uuid.uuid4().hex[:12]


@dataclass(eq=False)
class Change:
    """One commit. From this process it brings its content, which saves each watcher a read."""

    topic: str  # a session's id, `queue_topic` or `key_topic`
    revision: int = UNKNOWN_REVISION
    events: list[Json] | None = None
    envelopes: list[Json] = field(default_factory=list)
    due_at: datetime | None = None
    memo: dict[Any, Any] = field(default_factory=dict)  # what watchers derive, made once for all


def queue_topic(app_id: int, queue: str) -> str:
    return f"{QUEUE}{app_id}:{hashlib.sha256(queue.encode()).hexdigest()[:32]}"


def key_topic(key_id: int) -> str:
    return f"{KEY}{key_id}"


class Watch:
    """One poll's or socket's interest in a topic. Open it before reading the database."""

    def __init__(self, *, poll: bool, user: str = "") -> None:
        self.poll, self.user = poll, user
        self.revision = 0  # of the watcher's last read
        self.poll_parked = False  # news for a socket: an agent has begun to listen
        self._changes: list[Change] = []
        self._stirred = asyncio.Event()

    def deliver(self, change: Change) -> None:
        if len(self._changes) >= MAX_UNREAD_CHANGES:
            self._changes = [Change(change.topic)]
        self._changes.append(change)
        self.stir()

    def stir(self, *_: object) -> None:
        self._stirred.set()

    async def wait(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._stirred.wait()
        self._stirred.clear()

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
    """The watches of this process, and the tasks that notice other processes' commits."""

    def __init__(self) -> None:
        self.watches: dict[str, dict[Watch, None]] = {}  # ordered sets
        self.draining = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @contextmanager
    def watch(
        self, topic: str, *, key_id: int | None, poll: bool = False, user: str = ""
    ) -> Iterator[Watch]:
        self.start()
        watch = Watch(poll=poll, user=user)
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

    def newest_poll(self, topic: str, user: str | None = None) -> Watch | None:
        """Anyone's, or one user's: users who name the same queue do not take turns."""
        watches = reversed(self.watches.get(topic, {}))
        return next((w for w in watches if w.poll and user in (None, w.user)), None)

    def report_parked_poll(self, topic: str) -> None:
        for watch in self.watches[topic]:
            if not watch.poll:
                watch.poll_parked = True
                watch.stir()

    def deliver(self, change: Change) -> None:
        for watch in self.watches.get(change.topic, ()):
            watch.deliver(change)

    def deliver_from_any_thread(self, change: Change) -> None:
        if self._loop and change.topic in self.watches:
            database.call_on(self._loop, partial(self.deliver, change))

    def drain(self) -> None:
        """End every poll and feed, now and from now on."""
        self.draining = True
        for watches in self.watches.values():
            for watch in watches:
                watch.stir()

    def start(self) -> None:
        if self._loop is not (loop := asyncio.get_running_loop()):
            self._loop = loop
            if connection.vendor == "sqlite":  # Its counter misses nothing.
                self._tasks = [loop.create_task(self._follow_sqlite())]
            else:
                followers = self._follow_postgresql(), self._check_slowly()
                self._tasks = [loop.create_task(follower) for follower in followers]

    async def _check_all(self) -> None:
        watched = iter(list(self.watches))
        while batch := list(islice(watched, 500)):
            revisions = await database.run(_revisions, batch)
            for topic in batch:
                revision = revisions.get(topic, UNKNOWN_REVISION)
                for watch in self.watches.get(topic, ()):
                    if watch.revision < revision:
                        watch.deliver(Change(topic, revision))

    async def _check_slowly(self) -> None:
        while True:
            await asyncio.sleep(SLOW_CHECK_SECONDS)
            with suppress(GguiError):
                await self._check_all()

    async def _follow_sqlite(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(SQLITE_CHECK_SECONDS)
            with suppress(GguiError):
                if self.watches and (version := await database.run(_data_version)) != seen:
                    await self._check_all()
                    seen = version

    async def _follow_postgresql(self) -> None:
        parameters = database.direct_parameters()
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**parameters) as listener:
                    await listener.execute(f"LISTEN {CHANNEL}")
                    await database.run(database.replace_dead_connections)
                    await self._check_all()
                    async for notice in listener.notifies():
                        sender, topic, revision = notice.payload.split()
                        if sender != _sender():
                            self.deliver(Change(topic, int(revision)))
            except (psycopg.Error, GguiError, ValueError) as error:
                logger.warning("Not listening for wake-ups: %s", error)
            await asyncio.sleep(RECONNECT_SECONDS)


hub = Hub()


def announce(change: Change, *writes: Statement) -> None:
    """The one exit for news. Nothing leaves unless the surrounding transaction commits.

    The `writes` that the news is about can share its round trip.
    """
    if connection.vendor == "postgresql":
        payload = f"{_sender()} {change.topic} {change.revision}"
        writes = (*writes, ("SELECT pg_notify(%s, %s)", [CHANNEL, payload]))
    write(*writes)
    transaction.on_commit(partial(hub.deliver_from_any_thread, change))


def _sender() -> str:
    return f"{_INSTANCE}.{os.getpid()}"  # forked processes share the first part


def _revisions(topics: list[str]) -> dict[str, int]:
    """Whatever is left out may have changed: a queue, a revoked key, a deleted session."""
    key_ids = [topic.removeprefix(KEY) for topic in topics if topic.startswith(KEY)]
    valid = ApiKey.objects.filter(pk__in=key_ids, revoked_at=None).values_list("id", flat=True)
    sessions = GguiSession.objects.filter(pk__in=[topic for topic in topics if ":" not in topic])
    revisions = {str(pk): revision for pk, revision in sessions.values_list("id", "revision")}
    return revisions | {key_topic(key_id): 0 for key_id in valid}


def _data_version() -> int:
    """SQLite changes this number whenever another connection commits."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])

"""Noticing what other processes commit: by `LISTEN` on PostgreSQL, and by polling on SQLite."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import psycopg
from django.db import connection

from ggui_sessions.conf import conf
from ggui_sessions.db import notifications, postgresql
from ggui_sessions.db.notifications import CALL, KEY, UNKNOWN_REVISION, Change, key_topic
from ggui_sessions.db.runners import Runner
from ggui_sessions.models import ApiKey, GguiSession
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.delivery import cancellations

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
SLOW_CHECK_SECONDS = 15  # This check makes up for any lost notification.
RECONNECT_SECONDS = 0.5
TOPICS_PER_QUERY = 500

_database = Runner()


@dataclass(frozen=True)
class Listener:
    watched_topics: Collection[str]
    deliver: Callable[[Change], None]

    async def run(self) -> None:
        if connection.vendor == "sqlite":
            await self._poll_sqlite()
        else:
            await asyncio.gather(
                self._listen_to_postgresql(), self._check_every(SLOW_CHECK_SECONDS)
            )

    async def _check_all_topics(self) -> None:
        await check_topics(list(self.watched_topics), self.deliver)

    async def _check_every(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            with suppress(GguiError):
                await self._check_all_topics()

    async def _poll_sqlite(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(GguiError):
                if self.watched_topics and (version := await _database.run(_data_version)) != seen:
                    await self._check_all_topics()
                    seen = version

    async def _listen_to_postgresql(self) -> None:
        parameters = postgresql.direct_parameters()
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**parameters) as listening:
                    if not conf.DIRECT_DATABASE_URL and await _is_pooled(listening):
                        break
                    await listening.execute(f"LISTEN {notifications.CHANNEL}")
                    await _database.run(postgresql.replace_dead_connections)
                    await self._check_all_topics()
                    async for notice in listening.notifies():
                        if change := notifications.from_another_process(notice.payload):
                            self.deliver(change)
            except (psycopg.Error, GguiError, ValueError) as error:
                logger.warning("Not listening for wake-ups: %s", error)
            await asyncio.sleep(RECONNECT_SECONDS)
        logger.warning(
            "DATABASE_URL is a connection pooler's, so this worker polls for the changes of "
            "others. Set GGUI_DIRECT_DATABASE_URL to hear of them at once."
        )
        await self._check_every(POLL_SECONDS)


async def check_topics(topics: list[str], deliver: Callable[[Change], None]) -> None:
    """Deliver each topic's stored revision."""
    remaining = iter(topics)
    while batch := list(islice(remaining, TOPICS_PER_QUERY)):
        revisions = await _database.run(_revisions, batch)
        for topic in batch:
            deliver(Change(topic, revisions.get(topic, UNKNOWN_REVISION)))


async def _is_pooled(database: psycopg.AsyncConnection[Any]) -> bool:
    """A pooler makes up the process id that it gives to a client."""
    row = await (await database.execute("SELECT pg_backend_pid()")).fetchone()
    return row != (database.info.backend_pid,)


def _revisions(topics: list[str]) -> dict[str, int]:
    """A topic that is left out may have changed: a queue, a revoked key or a deleted session."""
    revisions: dict[str, int] = {}
    if key_ids := [topic.removeprefix(KEY) for topic in topics if topic.startswith(KEY)]:
        valid = ApiKey.objects.filter(pk__in=key_ids, revoked_at=None).values_list("id", flat=True)
        revisions |= {key_topic(key_id): 0 for key_id in valid}
    if session_ids := [topic for topic in topics if ":" not in topic]:
        sessions = GguiSession.objects.filter(pk__in=session_ids).values_list("id", "revision")
        revisions |= {str(pk): revision for pk, revision in sessions}
    if calls := [topic for topic in topics if topic.startswith(CALL)]:
        revisions |= cancellations.revisions(calls)
    return revisions


def _data_version() -> int:
    """SQLite changes this number whenever another connection commits."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])

"""Telling open sockets and long polls that something was committed.

The database is the record. A notification only saves waiting, so it may be lost or doubled.
"""

import hashlib
import os
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from django.db import connection, transaction

from ggui_sessions.protocol.documents import Json

from .statements import Statement, write

CHANNEL = "ggui_sessions"
QUEUE, KEY, CALL = "queue:", "key:", "call:"
UNKNOWN_REVISION = sys.maxsize

_INSTANCE = uuid.uuid4().hex[:12]


@dataclass(eq=False)
class Change:
    """One commit. Within the process that made it, it carries its content, which saves a read."""

    topic: str  # This is a session's id, a `queue_topic`, a `key_topic` or a `call_topic`.
    revision: int = UNKNOWN_REVISION
    events: list[Json] | None = None
    envelopes: list[Json] = field(default_factory=list)
    due_at: datetime | None = None
    events_as_patches: list[Json] = field(default_factory=list)
    # The first socket keeps its serialised frames here, for the other sockets of the card.
    frames: dict[Any, Any] = field(default_factory=dict)


# These are called after each commit of this process, in the thread that committed.
subscribers: list[Callable[[Change], None]] = []


def queue_topic(app_id: int, queue: str) -> str:
    return f"{QUEUE}{app_id}:{hashlib.sha256(queue.encode()).hexdigest()[:32]}"


def key_topic(key_id: int) -> str:
    return f"{KEY}{key_id}"


def call_topic(key_id: int | None, client: str, request_id: int | str) -> str:
    """The key is part of it, so that nobody can name a call that was made with another key."""
    return f"{CALL}{key_id}:{hashlib.sha256(ascii((client, request_id)).encode()).hexdigest()[:32]}"


def notify(change: Change) -> None:
    """Notify every process's watchers, if and when the surrounding transaction commits."""
    write_and_notify([], change)


def write_and_notify(writes: list[Statement], change: Change) -> None:
    """Run the writes, then `notify`. On PostgreSQL both share one round trip."""
    if connection.vendor == "postgresql":
        payload = f"{_sender()} {change.topic} {change.revision}"
        writes = [*writes, ("SELECT pg_notify(%s, %s)", [CHANNEL, payload])]
    write(*writes)
    for subscriber in subscribers:
        transaction.on_commit(partial(subscriber, change))


def from_another_process(payload: str) -> Change | None:
    """Read a PostgreSQL notification. This process's subscribers already had its own."""
    sender, topic, revision = payload.split()
    return None if sender == _sender() else Change(topic, int(revision))


def _sender() -> str:
    return f"{_INSTANCE}.{os.getpid()}"  # Forked processes share the first part.

"""The one way for async code to reach the database.

A few long-lived threads do the work, so whoever waits for something holds neither a thread nor a
connection.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync, sync_to_async
from django.db import (
    DEFAULT_DB_ALIAS,
    IntegrityError,
    InterfaceError,
    InternalError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet

from ggui_sessions.conf import KEEPALIVE, conf
from ggui_sessions.protocol.errors import Code, GguiError

P = ParamSpec("P")
T = TypeVar("T")
Row = TypeVar("Row", bound=Model)
Loop = asyncio.AbstractEventLoop

logger = logging.getLogger(__name__)

POSTGRESQL_THREADS = 4
GROUP_SIZE = 32
KEEP_CONNECTION_SECONDS = 0.1
AWAY_SECONDS = 0.25
OUTAGES = (OperationalError, InterfaceError, InternalError)  # the last: read-only after a failover

_away_until = 0.0
_in_callers_thread = ContextVar("in_callers_thread", default=False)
_outbox: ContextVar[list[tuple[Loop, Callable[[], None]]]] = ContextVar("outbox")
_owed_check: ContextVar[Callable[[], object] | None] = ContextVar("owed_check", default=None)


@dataclass
class _Job:
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    urgent: bool
    result: Any = None
    error: Exception | None = None

    def attempt(self) -> None:
        try:
            self.result = self.work()
        except OUTAGES:
            raise
        except Exception as error:
            self.error = error

    def answer(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


async def run(service: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Return once what the service wrote is committed."""
    work = partial(service, *args, **kwargs)
    if _in_callers_thread.get():
        return await sync_to_async(work)()
    return await start(work)


def start(work: Callable[[], T], *, urgent: bool = False) -> asyncio.Future[T]:
    """Whoever awaits an `urgent` job resumes ahead of the watchers of what it wrote."""
    if check := _owed_check.get():
        _owed_check.set(None)
        work = partial(_checked, check, work)
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _jobs().put(_Job(work, future, urgent))
    return future


def call_on(loop: Loop, callback: Callable[[], None]) -> None:
    """From any thread. A database thread wakes the loop once, for this and its jobs' answers."""
    if (outbox := _outbox.get(None)) is None:
        loop.call_soon_threadsafe(callback)
    else:
        outbox.append((loop, callback))


def check_first(check: Callable[[], object]) -> None:
    """Have this task's next `run` begin with a check, which saves the check a visit of its own."""
    _owed_check.set(check)


async def settle() -> None:
    """Make that check now, if no `run` has."""
    if _owed_check.get():
        await run(lambda: None)


def _checked(check: Callable[[], object], work: Callable[[], T]) -> T:
    check()
    return work()


def run_here(work: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call async code from sync code, with its services in this thread's transaction."""

    async def here() -> T:
        token = _in_callers_thread.set(True)
        try:
            return await work(*args, **kwargs)
        finally:
            _in_callers_thread.reset(token)

    return async_to_sync(here)()


@cache
def _jobs() -> SimpleQueue[_Job]:
    # SQLite has one writer at a time, so one thread serves, and jobs that wait share its next
    # commit. On PostgreSQL a group would hold many sessions' locks, and could deadlock.
    threads, size = (1, GROUP_SIZE) if connection.vendor == "sqlite" else (POSTGRESQL_THREADS, 1)
    if pool := getattr(connection, "pool", None):
        threads = min(threads, pool.max_size // 2 or 1)  # Django's views need the rest.
    jobs: SimpleQueue[_Job] = SimpleQueue()
    for _ in range(threads):
        Thread(target=_serve, args=(jobs, size), name="ggui-database", daemon=True).start()
    return jobs


def _serve(jobs: SimpleQueue[_Job], size: int) -> None:
    own = connections[DEFAULT_DB_ALIAS]
    _outbox.set(outbox := list[tuple[Loop, Callable[[], None]]]())
    while True:
        outbox.clear()
        try:
            group = [jobs.get(timeout=KEEP_CONNECTION_SECONDS)]
        except Empty:
            if getattr(own, "pool", None):
                own.close()  # This only hands it back.
            group = [jobs.get()]
        group += [jobs.get() for _ in range(min(jobs.qsize(), size - 1))]
        try:
            _commit(group, own)
        except Exception as error:
            for job in group:
                job.error = error
        for job in group:
            outbox.insert(0 if job.urgent else len(outbox), (job.future.get_loop(), job.answer))
        for loop in {loop for loop, _ in outbox}:
            with suppress(RuntimeError):  # It has closed.
                callbacks = [callback for to, callback in outbox if to is loop]
                loop.call_soon_threadsafe(_call_all, callbacks)


def _commit(group: list[_Job], own: BaseDatabaseWrapper) -> None:
    global _away_until
    if time.monotonic() < _away_until:
        raise unavailable()
    try:
        with transaction.atomic() if len(group) > 1 else nullcontext():
            for job in group:
                job.attempt()
                if own.in_atomic_block and own.needs_rollback:
                    raise OperationalError(f"A job spoilt its group's transaction: {job.error!r}")
    except OUTAGES as error:
        logger.warning("The database failed: %s", error)
        read_only = isinstance(error, InternalError)
        if read_only or own.connection is None:  # Every queued job would learn the same.
            _away_until = time.monotonic() + AWAY_SECONDS
        own.close()  # It may be broken; the next job opens another.
        if read_only and (pool := getattr(own, "pool", None)):
            pool.drain()  # Its connections look healthy, and would stay with the old primary.
        raise unavailable() from error


def _call_all(callbacks: list[Callable[[], None]]) -> None:
    for callback in callbacks:
        callback()


def replace_dead_connections() -> None:
    """After PostgreSQL restarts, each pooled connection would otherwise fail one call."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def direct_parameters() -> dict[str, Any]:
    """For a connection of our own to PostgreSQL, past any pooler, that can hold session state."""
    if conf.DIRECT_DATABASE_URL:
        return {"conninfo": conf.DIRECT_DATABASE_URL, "autocommit": True, **KEEPALIVE}
    parameters = KEEPALIVE | connection.get_connection_params() | {"autocommit": True}
    del parameters["cursor_factory"]  # Django's is synchronous
    return parameters


def unavailable() -> GguiError:
    return GguiError(Code.UNAVAILABLE, "The database is not answering. Try again in a moment.")


def in_seq_order(rows: QuerySet[Row], *, chunk: int) -> Iterator[Row]:
    """Rows can be megabytes each, so a reader that may stop early takes a few at a time."""
    page: list[Any] = list(rows.order_by("seq")[:chunk])
    yield from page
    while len(page) == chunk:
        page = list(rows.filter(seq__gt=page[-1].seq).order_by("seq")[:chunk])
        yield from page


def find_or_create(find: Callable[[], T | None], create: Callable[[], T]) -> T:
    """Of two who create at once, a unique constraint stops one, who then finds the other's."""
    if (found := find()) is not None:
        return found
    try:
        with transaction.atomic():
            return create()
    except (IntegrityError, GguiError):
        if (found := find()) is None:
            raise
        return found

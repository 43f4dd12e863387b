"""The threads that do all database work for async code.

A request that waits for its job therefore holds neither a thread nor a connection.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from threading import Thread, current_thread
from typing import Any, TypeVar

from django.db import (
    DEFAULT_DB_ALIAS,
    InternalError,
    OperationalError,
    connection,
    connections,
    transaction,
)

from ggui_sessions.protocol.errors import GguiError

from . import outages, postgresql
from .job_queue import Job, JobQueue
from .outages import OUTAGES, unavailable
from .prepared import prepares, stop_if_unusable
from .transactions import quick_atomic

T = TypeVar("T")
Loop = asyncio.AbstractEventLoop

POSTGRESQL_THREADS = 4
SQLITE_JOBS_PER_COMMIT = 32
SHARED_COMMIT_SECONDS = 0.02  # After this long, a transaction takes no more jobs.
KEEP_CONNECTION_SECONDS = 0.1
# A statement or commit that takes longer is given up, so that callers hear within 5 seconds.
TIMEOUT_SECONDS = 3.5
WATCH_SECONDS = 0.25


class Executor:
    """Runs jobs, and reports each one's result only once it is committed.

    Up to `jobs_per_commit` waiting jobs share one transaction, each in a savepoint of its own.
    Cancelling a job's future stops the job only if it has not begun.
    """

    def __init__(
        self, *, threads: int, jobs_per_commit: int, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.jobs_per_commit, self.timeout = jobs_per_commit, timeout
        self.queue = JobQueue(running_per_app=max(threads - 1, 1))
        self._workers = [Worker(self) for _ in range(threads)]
        for thread in *self._workers, Thread(target=self._watch, daemon=True):
            thread.start()

    def submit(
        self, work: Callable[[], T], *, app_id: int | None = None, session_id: str | None = None
    ) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.queue.put(Job(work, future, app_id, session_id))
        return future

    def refuse_waiting(self, matches: Callable[[Job], bool] = lambda job: True) -> None:
        for job in self.queue.remove(matches):
            outages.log.record("It is not answering.")
            _report(job, error=unavailable())

    def _watch(self) -> None:
        """Enforce the timeout from this side, since a frozen database enforces none of its own."""
        while True:
            time.sleep(WATCH_SECONDS)
            cutoff = time.monotonic() - self.timeout
            for worker in self._workers:
                if worker.jobs and not worker.given_up and worker.progress_at < cutoff:
                    outages.log.record(f"It gave no answer for {self.timeout} s.")
                    worker.give_up()
            if max(worker.answered_at for worker in self._workers) < cutoff:
                self.refuse_waiting(partial(_queued_before, cutoff))


class Worker(Thread):
    """One of the executor's threads, with its own connection."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(name="ggui-database", daemon=True)
        self._executor, self._queue = executor, executor.queue
        self.jobs: list[Job] = []  # These have begun, and are not yet committed.
        self.answered_at = self.progress_at = 0.0
        self.given_up = False
        self._cancelling: Thread | None = None
        self.callbacks: dict[Loop, list[Callable[[], None]]] = defaultdict(list)

    def run(self) -> None:
        self._connection = connections[DEFAULT_DB_ALIAS]
        prepares.set(is_postgresql := self._connection.vendor == "postgresql")
        with (
            self._connection.execute_wrapper(self._execute),
            self._connection.execute_wrapper(stop_if_unusable) if is_postgresql else nullcontext(),
        ):
            while True:
                self._commit(self._next_job())
                while self.callbacks:
                    loop, callbacks = self.callbacks.popitem()
                    _call_soon(loop, partial(_call_all, callbacks))

    def give_up(self) -> None:
        """Refuse the running jobs, and roll them back if their commit has not been sent."""
        self.given_up, jobs = True, list(self.jobs)
        cards = {job.session_id for job in jobs if job.session_id}
        self._executor.refuse_waiting(lambda job: job.session_id in cards)
        self._cancelling = postgresql.cancel_statement(self._connection)
        # The callers hear last, so that neither step above can hit their next try.
        for job in jobs:
            self._queue.finish(job, cpu_seconds=0)
            _report(job, error=unavailable())

    def _next_job(self) -> Job:
        if self._cancelling:
            self._cancelling.join()  # A cancel that came late would stop the next job instead.
        while not (job := self._queue.take(KEEP_CONNECTION_SECONDS)):
            if getattr(self._connection, "pool", None):
                self._connection.close()  # This only hands the connection back to the pool.
        return job

    def _commit(self, first: Job) -> None:
        """Run this job, and any that may share its transaction. Then report to their callers."""
        began = self.progress_at = time.monotonic()
        self.given_up, self.jobs = False, [first]
        most = self._executor.jobs_per_commit if self._queue.has_waiting() else 1
        try:
            with transaction.atomic() if most > 1 else nullcontext():
                outcomes = [self._run(first, in_savepoint=most > 1)]
                while len(self.jobs) < most and time.monotonic() < began + SHARED_COMMIT_SECONDS:
                    if not (job := self._queue.take(0)):
                        break
                    self.jobs.append(job)
                    outcomes.append(self._run(job, in_savepoint=True))
        except Exception as error:
            self._queue.finish(first, cpu_seconds=0)
            refusal = self._recover(error) if isinstance(error, OUTAGES) else error
            outcomes = [(None, refusal)] * len(self.jobs)
        jobs, self.jobs = self.jobs, []
        for job, (result, failure) in zip(jobs, outcomes, strict=True):
            _report(job, result, failure)

    def _run(self, job: Job, *, in_savepoint: bool) -> tuple[Any, Exception | None]:
        began = time.thread_time()
        try:
            with quick_atomic() if in_savepoint else nullcontext():
                try:
                    return None if job.future.cancelled() else job.work(), None
                except GguiError as refusal:
                    # A service that refuses has undone what should not stand, so the rest is kept.
                    # The traceback would keep the request in memory until a garbage collection.
                    return None, refusal.with_traceback(None)
        except OUTAGES:
            raise
        except Exception as error:
            return None, error
        finally:
            self._queue.finish(job, cpu_seconds=time.thread_time() - began)

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        commits = sql.endswith("COMMIT")
        if self.given_up and commits:
            raise OperationalError("The job took longer than the timeout.")
        result = execute(sql, *rest)
        if self.given_up and not commits:
            raise OperationalError("It answered after the timeout.")
        self.answered_at = self.progress_at = time.monotonic()
        return result

    def _recover(self, error: Exception) -> GguiError:
        own, read_only = self._connection, isinstance(error, InternalError)
        if not self.given_up:
            outages.log.record(str(error))
            if read_only or own.connection is None:  # Each waiting job would fail the same way.
                self._executor.refuse_waiting()
        own.close()  # It may be broken, and the next job opens another.
        if read_only and (pool := getattr(own, "pool", None)):
            pool.drain()  # The pool's connections look healthy, and would stay on the old primary.
        return unavailable()


def call_on(loop: Loop, callback: Callable[[], None]) -> None:
    """Schedule a callback from any thread. A worker wakes the loop only once for each commit."""
    if isinstance(worker := current_thread(), Worker):
        worker.callbacks[loop].append(callback)
    else:
        _call_soon(loop, callback)


def _queued_before(moment: float, job: Job) -> bool:
    return job.queued_at < moment


def _call_soon(loop: Loop, callback: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # The event loop has closed.
        loop.call_soon_threadsafe(callback)


def _call_all(callbacks: list[Callable[[], None]]) -> None:
    for callback in callbacks:
        callback()


def _report(job: Job, result: Any = None, error: Exception | None = None) -> None:
    def resolve() -> None:
        if job.future.done():  # It was cancelled or given up.
            return
        if error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)

    call_on(job.future.get_loop(), resolve)


@cache
def shared_executor() -> Executor:
    """The executor of this process."""
    if connection.vendor == "sqlite":  # It has one writer at a time, and commits are slow.
        return Executor(threads=1, jobs_per_commit=SQLITE_JOBS_PER_COMMIT)
    threads = POSTGRESQL_THREADS
    if pool := getattr(connection, "pool", None):
        threads = min(threads, pool.max_size // 2 or 1)  # Django's views need the rest.
    # A shared transaction would hold many sessions' locks, and could deadlock.
    return Executor(threads=threads, jobs_per_commit=1)

"""The queue of database jobs, which decides whose job runs next so that apps take turns.

Each app's jobs run in order. The app that has lately used the least processor time goes first.
Python runs one thread at a time, so a busy app slows every other one even from a separate thread.
An app that is over its share therefore pauses, but only while an app within its share is active.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Condition
from typing import Any

SHARE = 1 / 3  # of the time, for an app that competes with a lighter one
BURST_SECONDS = 0.03  # An app that was idle may run ahead of its share by this much.
ACTIVE_SECONDS = 0.05  # An app whose job ended this recently is likely to send another.


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    future: asyncio.Future[Any]
    app_id: int | None = None  # Without an app, the job is the server's own, and never pauses.
    session_id: str | None = None
    queued_at: float = field(default_factory=time.monotonic)


@dataclass
class _App:
    waiting: deque[Job] = field(default_factory=deque)
    running: set[Job] = field(default_factory=set)
    over_share_until: float = 0
    active_until: float = 0


class JobQueue:
    """Safe to use from any thread. Call `finish` for each job that `take` returns."""

    def __init__(self, *, running_per_app: int) -> None:
        self._running_per_app = running_per_app
        self._apps: dict[int | None, _App] = {}
        self._changed = Condition()

    def put(self, job: Job) -> None:
        with self._changed:
            self._apps.setdefault(job.app_id, _App()).waiting.append(job)
            self._changed.notify()

    def has_waiting(self) -> bool:
        with self._changed:
            return any(app.waiting for app in self._apps.values())

    def take(self, timeout: float) -> Job | None:
        deadline = time.monotonic() + timeout
        with self._changed:
            while True:
                job, try_again_at = self._next(now := time.monotonic())
                if job or now >= deadline:
                    return job
                self._changed.wait(min(try_again_at, deadline) - now)

    def finish(self, job: Job, *, cpu_seconds: float) -> None:
        with self._changed:
            if not (app := self._apps.get(job.app_id)) or job not in app.running:
                return
            app.running.remove(job)
            now, cost = time.monotonic(), cpu_seconds / SHARE
            until = max(app.over_share_until, now - cpu_seconds - BURST_SECONDS) + cost
            # An app that had the server to itself is not made to pay for all of that later.
            app.over_share_until = min(until, now + max(cost, BURST_SECONDS))
            app.active_until = now + ACTIVE_SECONDS
            if app.waiting:
                self._changed.notify()

    def remove(self, matches: Callable[[Job], bool]) -> list[Job]:
        """Take the waiting jobs that match out of the queue, without running them."""
        with self._changed:
            removed = [job for app in self._apps.values() for job in app.waiting if matches(job)]
            for job in removed:
                self._apps[job.app_id].waiting.remove(job)
            return removed

    def _next(self, now: float) -> tuple[Job | None, float]:
        """The job to run now, or else the time at which a paused app may go on."""
        lighter_active_until = 0.0
        for app_id, app in sorted(self._apps.items(), key=lambda item: item[1].over_share_until):
            if (
                not (app.waiting or app.running)
                and max(app.active_until, app.over_share_until) < now
            ):
                del self._apps[app_id]
                continue
            paused_until = 0 if app_id is None else min(app.over_share_until, lighter_active_until)
            if paused_until > now and app.waiting:
                return self._start(self._apps.get(None)), paused_until
            if job := self._start(app):
                return job, now
            if app_id is not None and app.over_share_until <= now:
                active_until = now + ACTIVE_SECONDS if app.running else app.active_until
                lighter_active_until = max(lighter_active_until, active_until)
        return None, float("inf")

    def _start(self, app: _App | None) -> Job | None:
        if not app or len(app.running) >= self._running_per_app:
            return None
        # A second job for one card would only hold a thread while it waited for the card's lock.
        busy = {job.session_id for job in app.running if job.session_id}
        if job := next((job for job in app.waiting if job.session_id not in busy), None):
            app.waiting.remove(job)
            app.running.add(job)
        return job

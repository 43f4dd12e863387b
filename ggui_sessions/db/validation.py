"""Runs costly validation in child processes, while no database thread or event loop waits for it.

A job that needs such a check is rolled back. It runs again once the verdict is in.
"""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from multiprocessing import Pipe
from queue import LifoQueue
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ggui_sessions.conf import conf
from ggui_sessions.protocol.contracts.budget import OverBudgetError
from ggui_sessions.protocol.errors import Code, GguiError

T = TypeVar("T")

PROCESSES = 2  # An app uses one at a time, which leaves the other to other apps.
PROGRAM = "ggui_sessions.protocol.contracts.child"
# A job needs at most three verdicts, but another worker may change the card between its runs.
KEPT_VERDICTS = 4
MAX_RUNS = 50
LARGE_REQUEST_BYTES = 64 * 1024

_verdicts = ContextVar[dict[bytes, Any] | None]("verdicts", default=None)
_threads = ThreadPoolExecutor(16, thread_name_prefix="ggui-validation")
_locks = WeakValueDictionary[Hashable, asyncio.Lock]()


class VerdictNeededError(Exception):
    def __init__(self, request: bytes) -> None:
        self._request = request

    def take_request(self) -> bytes:
        """This error is in a reference cycle, which would keep the job's data in memory."""
        request, self._request, self.__traceback__ = self._request, b"", None
        return request


class _Process:
    """It starts when it is first asked, and ends when the server's end of the pipe closes."""

    child: subprocess.Popen[bytes] | None = None

    def ask(self, request: bytes) -> Any:
        for _ in range(2):  # It may have been killed while it was idle.
            child = self.child or self._start()
            try:
                self._pipe.send_bytes(request)
                return self._pipe.recv()
            except (EOFError, ConnectionError):
                self._pipe.close()
                self.child, ending = None, child.wait()
        if ending:
            raise RuntimeError(f"The validation process did not start: exit status {ending}.")
        return OverBudgetError()  # The work crashed its fork, by taking all its stack.

    def _start(self) -> subprocess.Popen[bytes]:
        self._pipe, theirs = Pipe()
        with theirs:
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-m", PROGRAM],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C must not end it before the server has drained.
            )
        return self.child


_idle = LifoQueue[_Process]()
for _ in range(PROCESSES):
    _idle.put(_Process())


def run_in_child(function: Callable[..., Any], arguments: tuple[Any, ...], may_defer: bool) -> Any:
    """The server's `budget.runner`. Outside a database job, it waits for the result."""
    name = f"{function.__module__}:{function.__name__}"
    request = json.dumps([conf.MAX_VALIDATION_SECONDS, name, arguments]).encode()
    if not may_defer or (verdicts := _verdicts.get()) is None:
        verdict = _ask(request)
    elif (verdict := verdicts.get(request)) is None:
        raise VerdictNeededError(request)
    if isinstance(verdict, Exception):
        raise verdict
    return verdict


async def in_turn(app_id: int | None, work: Callable[[], T]) -> T:
    """Run work that may wait for a child process on a thread, after the app's earlier work."""
    lock = _lock("app", app_id)
    await lock.acquire()
    running = asyncio.get_running_loop().run_in_executor(_threads, work)
    # A caller that hangs up does not free its app's turn while the work goes on.
    running.add_done_callback(lambda _: lock.release())
    return await asyncio.shield(running)


async def run_with_verdicts(
    submit: Callable[[Callable[[], T]], Awaitable[T]],
    work: Callable[[], T],
    *,
    app_id: int | None,
    session_id: str | None,
) -> T:
    """Submit a job, and again after each costly check that it asks for."""
    verdicts: dict[bytes, Any] = {}
    job = partial(_run_with, verdicts, work)
    try:
        return await submit(job)
    except VerdictNeededError as needed:
        request = needed.take_request()
    if len(request) < LARGE_REQUEST_BYTES:
        # Changes to one card go one at a time, or each would make the others' verdicts useless.
        lock = _lock("card", app_id, session_id or object())
    elif (lock := _lock("large", app_id)).locked():
        request = b""  # It may hold a whole card, so the job makes it again when its turn comes.
    async with lock:
        for _ in range(MAX_RUNS):
            if len(verdicts) == KEPT_VERDICTS:
                del verdicts[next(iter(verdicts))]
            if request:
                verdicts[request] = await in_turn(app_id, partial(_ask, request))
            try:
                return await submit(job)
            except VerdictNeededError as needed:
                request = needed.take_request()
    raise GguiError(Code.UNAVAILABLE, "The card kept changing during the check. Try again.")


def _run_with(verdicts: dict[bytes, Any], work: Callable[[], T]) -> T:
    token = _verdicts.set(verdicts)
    try:
        return work()
    finally:
        _verdicts.reset(token)


def _ask(request: bytes) -> Any:
    process = _idle.get()
    try:
        return process.ask(request)
    finally:
        _idle.put(process)


def _lock(*key: Hashable) -> asyncio.Lock:
    return _locks.setdefault((asyncio.get_running_loop(), *key), asyncio.Lock())

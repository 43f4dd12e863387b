"""Runs an agent under test in a thread, so that the test can answer while the agent waits."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self

RESULT_SECONDS = 30


class _Outcome(Future[Any]):
    was_read = False

    def result(self, timeout: float | None = RESULT_SECONDS) -> Any:
        """An agent that still waits for a person fails the test, rather than hanging it."""
        self.was_read = True
        return super().result(timeout)


class Agents:
    """The threads are daemons. One that still waits ends when its test's key is revoked."""

    def __init__(self) -> None:
        self._outcomes: list[_Outcome] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for outcome in self._outcomes:
            if outcome.done() and not outcome.was_read:
                outcome.result()  # A crash that the test never looked at must not pass unseen.

    def start(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        def run() -> None:
            try:
                value = function(*args, **kwargs)
                outcome.set_result(asyncio.run(value) if inspect.iscoroutine(value) else value)
            except BaseException as error:
                outcome.set_exception(error)

        self._outcomes.append(outcome := _Outcome())
        threading.Thread(target=run, daemon=True).start()
        return outcome

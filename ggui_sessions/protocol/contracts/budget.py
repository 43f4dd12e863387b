"""Hands work that may be costly to whatever can stop it in time.

The validator cannot be interrupted, and holds the GIL. So the server sets `runner`, which sends
such work to a child process. Anywhere else, the work is simply done.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")

_BYTES_PER_BUDGET = 256 * 1024


class OverBudgetError(Exception):
    """The work was stopped."""

    def __str__(self) -> str:
        return "it passes the server's limit on processor time (MAX_VALIDATION_SECONDS) or memory"


runner: Callable[[Callable[..., Any], tuple[Any, ...], bool], Any] | None = None
# A child process sets these two.
seconds = 4.0
stop_after: Callable[[float], object] | None = None


def run_limited(function: Callable[..., T], *arguments: Any, may_defer: bool = False) -> T:
    """`function` is at the top level of its module, and the arguments are plain JSON.

    With `may_defer`, the caller has committed nothing yet, so the server may run it again later.
    """
    return cast("T", runner(function, arguments, may_defer)) if runner else function(*arguments)


def start_clock(size: int) -> float:
    """Allow the time for a value of this size. Returns when to stop explaining what is wrong."""
    allowed = seconds * max(1, size / _BYTES_PER_BUDGET)
    if stop_after:
        stop_after(allowed)
    return time.thread_time() + allowed / 2

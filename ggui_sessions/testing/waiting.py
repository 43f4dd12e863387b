"""Waits for the agent under test to do something, and fails the test if it does not."""

import time
from collections.abc import Callable
from typing import TypeVar

PAUSE_SECONDS = 0.02

T = TypeVar("T")


def wait_for(find: Callable[[], T | None], seconds: float, failure: Callable[[], str]) -> T:
    __tracebackhide__ = True
    deadline = time.monotonic() + seconds
    while (found := find()) is None:
        if time.monotonic() > deadline:
            raise AssertionError(f"{failure()}. The person waited {seconds:g} seconds.")
        time.sleep(PAUSE_SECONDS)
    return found

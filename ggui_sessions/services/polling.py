"""What a service tells a long poll each time that the poll checks the database."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from ggui_sessions.db.notifications import Change

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class PollResult(Generic[T]):
    """What to reply with now. If it is not `ready`, the other fields say when to check again."""

    value: T
    ready: bool
    revision: int = 0
    check_again_at: datetime | None = None
    is_relevant: Callable[[Change], bool] = lambda change: False
    # The last check has something to say, so the poll ends within MAX_CONSUME_SECONDS.
    check_at_timeout: bool = False

    def giving(self, value: U) -> "PollResult[U]":
        return replace(cast("PollResult[Any]", self), value=value)

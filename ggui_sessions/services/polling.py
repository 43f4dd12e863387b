"""What a service tells a long poll each time that the poll checks the database."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from ggui_sessions.db.notifications import Change

T = TypeVar("T")


@dataclass(frozen=True)
class PollResult(Generic[T]):
    """What to reply with now. If it is not `ready`, the other fields say when to check again."""

    value: T
    ready: bool
    revision: int = 0
    check_again_at: datetime | None = None
    is_relevant: Callable[[Change], bool] = lambda change: False
    check_at_timeout: bool = False

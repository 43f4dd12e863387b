"""Outages of the database: the errors that mean one, the refusal for it, and its log line."""

import logging
import time

from django.db import InterfaceError, InternalError, OperationalError

from ggui_sessions.protocol.errors import Code, GguiError

logger = logging.getLogger(__name__)

SAME_OUTAGE_SECONDS = 10

# PostgreSQL raises InternalError when it is read-only, as after a failover.
OUTAGES = (OperationalError, InterfaceError, InternalError)


def unavailable() -> GguiError:
    return GguiError(Code.UNAVAILABLE, "The database is not answering. Try again in a moment.")


class OutageLog:
    """Logs one line for an outage, however many calls fail during it."""

    def __init__(self) -> None:
        self._failed_at = float("-inf")

    @property
    def is_recent(self) -> bool:
        return time.monotonic() < self._failed_at + SAME_OUTAGE_SECONDS

    def record(self, reason: str) -> None:
        if not self.is_recent:
            logger.warning("The database failed: %s", reason)
        self._failed_at = time.monotonic()


log = OutageLog()

"""Recording that an agent has cancelled a call, which any worker may be holding.

The revision of a call's topic is the time at which it was last cancelled.
"""

import time

from ggui_sessions.db.notifications import Change, notify
from ggui_sessions.models import Cancellation

SECOND = 1_000_000
KEEP = 60 * SECOND  # A worker that missed the notification checks several times within this.


def now() -> int:
    return time.time_ns() // 1000


def cancel_call(topic: str, *, at: int) -> None:
    Cancellation.objects.filter(cancelled_at__lt=at - KEEP).delete()
    Cancellation.objects.bulk_create(
        [Cancellation(topic, at)],
        update_conflicts=True,
        unique_fields=["topic"],
        update_fields=["cancelled_at"],
    )
    notify(Change(topic, at))


def revisions(topics: list[str]) -> dict[str, int]:
    """When each of these calls was cancelled, or 0 if it was not."""
    cancelled = Cancellation.objects.filter(pk__in=topics).values_list("topic", "cancelled_at")
    return dict.fromkeys(topics, 0) | dict(cancelled)

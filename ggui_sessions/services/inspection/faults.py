"""Finds actions that an agent has not handled: still queued, or consumed with no repaint since."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Case, F, Max, OuterRef, Q, QuerySet, Subquery, When

from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.gates import GATE_INTENT

# A session with queued actions always has `due_at`. Testing for it lets the query use an index.
WAITING = Q(due_at__isnull=False, pending_actions__gt=0)
NOT_REPAINTED = Q(unanswered_since__isnull=False)

State = Literal["waiting", "delivered", "answered", "repainted", "unanswered", "unchanged"]


@dataclass(frozen=True)
class ActionProgress:
    """What the agent has done about one action."""

    action: Action
    repainted_at: datetime | None
    unanswered: bool

    @property
    def state(self) -> State:
        if not self.action.consumed_at:
            return "waiting"
        if self.action.name == GATE_INTENT:
            return "delivered"  # A gate's answer calls for no repaint.
        if self.action.answer:
            return "answered"
        if self.repainted_at:
            return "repainted"
        return "unanswered" if self.unanswered else "unchanged"

    @property
    def time_to_pick_up(self) -> timedelta | None:
        return self.action.consumed_at - self.action.fired_at if self.action.consumed_at else None

    @property
    def time_to_repaint(self) -> timedelta | None:
        if self.repainted_at and self.action.consumed_at:
            return self.repainted_at - self.action.consumed_at
        return None


def progress_of(actions: QuerySet[Action]) -> list[ActionProgress]:
    repaints = JournalEntry.objects.filter(
        session=OuterRef("session"),
        seq__gt=OuterRef("seq"),
        type=EventType.UPDATED,
        created_at__gte=OuterRef("consumed_at"),
    )
    unanswered = Q(consumed_at__gte=F("session__unanswered_since"))
    found = actions.annotate(
        unanswered=Case(When(unanswered, then=True), default=False),
        # Skip the search if there can be no repaint, as it would read the whole journal.
        repainted_at=Case(
            When(unanswered | Q(consumed_at=None), then=None),
            default=Subquery(repaints.order_by("seq").values("created_at")[:1]),
        ),
    )
    return [ActionProgress(action, action.repainted_at, action.unanswered) for action in found]


def last_key_use(session: GguiSession) -> datetime | None:
    """When any key of the session's app was last used, which shows whether an agent is running."""
    latest: datetime | None = session.app.keys.aggregate(at=Max("last_used_at"))["at"]
    return latest

"""Finds clicks that led to nothing: refused, queued, not repainted, or on a lease that ran out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Case, Exists, F, Max, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from ggui_sessions.models import Action, EventType, Gate, GguiSession, JournalEntry, Refusal
from ggui_sessions.protocol.gates import GATE_INTENT

_CLOSED_BY_NOBODY = Gate.objects.filter(
    Q(action="cancelled") | Q(source="policy"),
    session=OuterRef("session"),
    epoch=OuterRef("epoch"),
    seq=OuterRef("seq"),
)
# A gate that its agent withdrew, or that timed out, queues an action too. No person sent that one,
# so nobody is waiting for the agent to consume it.
SENT_BY_NOBODY = Q(name=GATE_INTENT) & Q(Exists(_CLOSED_BY_NOBODY))
WAITING_ACTION = Q(consumed_at=None) & ~SENT_BY_NOBODY

# A session with queued or leased actions always has `due_at`. Testing for it lets the query use an
# index.
WAITING = Q(due_at__isnull=False, pending_actions__gt=0) & Q(
    Exists(Action.objects.filter(WAITING_ACTION, session=OuterRef("pk")))
)
NOT_REPAINTED = Q(unanswered_since__isnull=False)

# A refused click stops being a fault once its sender has one of the same name stored.
_LATER = Q(session=OuterRef("session"), seq__gt=OuterRef("after_seq"), actor=OuterRef("actor"))
SENT_AGAIN = Exists(Action.objects.filter(_LATER, name=OuterRef("name"))) | Exists(
    Gate.objects.filter(_LATER, action=OuterRef("name"))
)
# The first test lets a query start from the few sessions that have refusals.
REFUSED = Q(pk__in=Refusal.objects.values("session")) & Q(
    Exists(Refusal.objects.filter(~SENT_AGAIN, session=OuterRef("pk")))
)

State = Literal[
    "waiting", "unread", "delivered", "answered", "swept", "repainted", "unanswered", "unchanged"
]


@dataclass(frozen=True)
class Fault:
    label: str
    condition: Q  # It selects the sessions that have the fault.


def session_faults() -> dict[str, Fault]:
    """Each fault by its name in the address of a filtered list."""
    return {
        "waiting": Fault("Waiting for an agent", WAITING),
        "not-repainted": Fault("Not repainted", NOT_REPAINTED),
        "lease-ran-out": Fault("Lease ran out", lease_ran_out()),
        "refused": Fault("Refused a click", REFUSED),
    }


def lease_ran_out() -> Q:
    return Q(due_at__isnull=False, leased_until__lte=timezone.now())


@dataclass(frozen=True)
class ActionProgress:
    """What the agent has done about one action."""

    action: Action
    repainted_at: datetime | None
    unanswered: bool
    sent_by_nobody: bool
    swept: bool  # The sweep has deleted the journal entries that followed its pick-up.
    lease_ran_out: bool

    @property
    def state(self) -> State:
        if not self.action.consumed_at:
            return "unread" if self.sent_by_nobody else "waiting"
        if self.action.name == GATE_INTENT:
            return "delivered"  # A gate's answer calls for no repaint.
        if self.action.answer:
            return "answered"
        if self.swept:
            return "swept"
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
    since_pick_up = JournalEntry.objects.filter(
        session=OuterRef("session"), created_at__gte=OuterRef("consumed_at")
    )
    repaints = since_pick_up.filter(seq__gt=OuterRef("seq"), type=EventType.UPDATED)
    unanswered = Q(consumed_at__gte=F("session__unanswered_since"))
    found = actions.annotate(
        unanswered=flag(unanswered),
        # Skip the search if there can be no repaint, as it would read the whole journal.
        repainted_at=Case(
            When(unanswered | Q(consumed_at=None), then=None),
            default=Subquery(repaints.order_by("seq").values("created_at")[:1]),
        ),
        sent_by_nobody=flag(SENT_BY_NOBODY),
        # The sweep leaves one entry, at the horizon, with the time of the sweep.
        swept=Exists(since_pick_up.filter(seq=OuterRef("session__horizon"))),
        lease_ran_out=flag(action_lease_ran_out()),
    )
    return [
        ActionProgress(a, a.repainted_at, a.unanswered, a.sent_by_nobody, a.swept, a.lease_ran_out)
        for a in found
    ]


def action_lease_ran_out() -> Q:
    return Q(awaits_ack=True, consumed_at__isnull=False, session__leased_until__lte=timezone.now())


def flag(condition: Q) -> Case:
    """A condition as a column, which is false where SQL would give NULL."""
    return Case(When(condition, then=True), default=False)


def last_key_use(session: GguiSession) -> datetime | None:
    """When any key of the session's app was last used, which shows whether an agent is running."""
    latest: datetime | None = session.app.keys.aggregate(at=Max("last_used_at"))["at"]
    return latest

"""Collects the reasons why a card may seem to do nothing, for the top of its page in the admin."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from ggui_sessions.models import SHOWN_COLUMNS, Action, Gate, GguiSession, Refusal
from ggui_sessions.services.delivery.refusals import KEPT_PER_CARD

from .faults import NOT_REPAINTED, SENT_AGAIN, WAITING, WAITING_ACTION, lease_ran_out
from .inbox import still_open
from .listings import count_subquery, expired

SHOWN = 20


@dataclass(frozen=True)
class Sample:
    """The first rows of a query, and how many more it has."""

    rows: list[Any]
    more: int


@dataclass(frozen=True)
class Diagnosis:
    at: datetime
    busy_sessions: Sample  # These have a fault, or an action that is out on a lease.
    open_gates: Sample
    refusals: list[Any]
    # Only the latest of these is named, because every card of an old host session may be one.
    expired_or_revoked: GguiSession | None
    swept: Sample

    @property
    def has_standing_refusal(self) -> bool:
        """Whether a refused click was not followed by a stored one of the same name and sender."""
        return any(not refusal.sent_again for refusal in self.refusals)

    @property
    def is_clear(self) -> bool:
        samples = (self.busy_sessions, self.open_gates, self.swept)
        return not (self.has_standing_refusal or any(sample.rows for sample in samples))


def diagnose(sessions: QuerySet[GguiSession]) -> Diagnosis:
    latest = sessions.defer(*SHOWN_COLUMNS, "contract_text", "mirror").order_by("-last_activity_at")
    waiting = Action.objects.filter(WAITING_ACTION, session=OuterRef("pk"))
    first_click = Subquery(waiting.order_by("seq").values("fired_at")[:1])
    busy = latest.filter(WAITING | NOT_REPAINTED | Q(leased_until__isnull=False)).annotate(
        waiting_actions=count_subquery(waiting),
        unheard_since=Greatest("waiting_since", first_click),
    )
    gates = Gate.objects.filter(still_open(), session__in=sessions).defer("body", "schema")
    return Diagnosis(
        at=timezone.now(),
        busy_sessions=_sample(busy, SHOWN),
        open_gates=_sample(gates.order_by("-opened_at"), SHOWN),
        refusals=list(_refusals(sessions)[:KEPT_PER_CARD]),
        expired_or_revoked=latest.filter(expired() | Q(link_generation__gt=0)).first(),
        swept=_sample(latest.filter(horizon__gt=0), 1),
    )


def page_version(sessions: QuerySet[GguiSession]) -> str:
    """A string that changes when a page about these sessions is outdated, even by time alone."""
    state = sessions.aggregate(
        cards=Count("pk"),
        revisions=Sum("revision"),
        horizons=Sum("horizon"),
        unanswered=Count("unanswered_since"),
        expired=Count("pk", filter=expired()),
        leases_run_out=Count("pk", filter=lease_ran_out()),
        gates_overdue=Count("pk", filter=Q(gate_deadline__lte=timezone.now())),
    )
    state |= Refusal.objects.filter(session__in=sessions).aggregate(refused=Max("refused_at"))
    return " ".join(map(str, state.values()))


def _refusals(sessions: QuerySet[GguiSession]) -> QuerySet[Refusal]:
    found = Refusal.objects.filter(session__in=sessions).annotate(sent_again=SENT_AGAIN)
    long = [f"session__{name}" for name in (*SHOWN_COLUMNS, "mirror")]
    return found.select_related("session").defer(*long).order_by("-refused_at")


def _sample(rows: QuerySet[Any], size: int) -> Sample:
    first = list(rows[:size])
    return Sample(first, rows.count() - size if len(first) == size else 0)

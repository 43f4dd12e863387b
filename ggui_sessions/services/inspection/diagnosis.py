"""Collects the reasons why a card may seem to do nothing, for the top of its page in the admin."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from ggui_sessions.models import SHOWN_COLUMNS, Gate, GguiSession

from .faults import NOT_REPAINTED, WAITING
from .inbox import still_open
from .listings import expired

SHOWN = 5


@dataclass(frozen=True)
class Diagnosis:
    at: datetime
    stuck_sessions: list[GguiSession]
    open_gates: list[Gate]
    expired_or_revoked: (
        GguiSession | None
    )  # Only the latest is named, because every card of an old host session may have expired.


def diagnose(sessions: QuerySet[GguiSession]) -> Diagnosis:
    latest = sessions.defer(*SHOWN_COLUMNS, "contract_text", "mirror").order_by("-last_activity_at")
    gates = Gate.objects.filter(still_open(), session__in=sessions).defer("body", "schema")
    return Diagnosis(
        at=timezone.now(),
        stuck_sessions=list(latest.filter(WAITING | NOT_REPAINTED)[:SHOWN]),
        open_gates=list(gates.order_by("-opened_at")[:SHOWN]),
        expired_or_revoked=latest.filter(expired() | Q(link_generation__gt=0)).first(),
    )

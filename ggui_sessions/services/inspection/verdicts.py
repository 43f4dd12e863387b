"""Why a card, or the cards of a chat, may seem to do nothing."""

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
class Verdict:
    at: datetime
    at_fault: list[GguiSession]
    open_gates: list[Gate]
    refusing: GguiSession | None  # only the latest, as all of an old chat's cards may have expired


def verdict_on(sessions: QuerySet[GguiSession]) -> Verdict:
    latest = sessions.defer(*SHOWN_COLUMNS, "contract_text", "mirror").order_by("-last_activity_at")
    gates = Gate.objects.filter(still_open(), session__in=sessions).defer("body", "schema")
    return Verdict(
        at=timezone.now(),
        at_fault=list(latest.filter(WAITING | NOT_REPAINTED)[:SHOWN]),
        open_gates=list(gates.order_by("-opened_at")[:SHOWN]),
        refusing=latest.filter(expired() | Q(link_generation__gt=0)).first(),
    )

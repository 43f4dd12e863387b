"""Which gates can still be answered. One past its deadline cannot, even if it is unresolved."""

from django.db.models import Q
from django.utils import timezone

from ggui_sessions.models import Gate


def still_open() -> Q:
    now = timezone.now()
    return Q(resolved_at=None) & ~Q(deadline__lte=now) & ~Q(session__expires_at__lte=now)


def is_open(gate: Gate) -> bool:
    return not gate.resolved_at and not (gate.closes_at and gate.closes_at <= timezone.now())

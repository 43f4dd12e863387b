"""The conditions and totals of the admin's lists of sessions and host sessions."""

from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from ggui_sessions.models import GguiSession, HostSession

from .faults import flag, session_faults

MAX_IDS = 500
HOSTS_SAMPLED = 1000


def expired() -> Q:
    return Q(expires_at__lte=timezone.now())


def filter_sessions(sessions: QuerySet[GguiSession], condition: Q) -> QuerySet[GguiSession]:
    """Filter by id if there are few matches. Otherwise a list sorted by date scans every row."""
    matching = sessions.filter(condition)
    first = list(matching.order_by().values_list("pk", flat=True)[:MAX_IDS])
    return matching if len(first) == MAX_IDS else sessions.filter(pk__in=first)


def host_names(host_sessions: QuerySet[HostSession]) -> list[str]:
    """The host names of the latest host sessions only, since reading all of them is slow."""
    latest = host_sessions.order_by("-pk").values_list("host_name", flat=True)
    return sorted(set(latest[:HOSTS_SAMPLED]))


def with_session_totals(host_sessions: QuerySet[HostSession]) -> QuerySet[HostSession]:
    """Annotate with subqueries, which unlike a join run only for the rows of the page."""
    cards = GguiSession.objects.filter(host_session=OuterRef("pk"))
    return host_sessions.annotate(
        cards=count_subquery(cards),
        last_activity_at=Subquery(
            cards.order_by("-last_activity_at").values("last_activity_at")[:1]
        ),
        **{name: Exists(cards.filter(fault.condition)) for name, fault in session_faults().items()},
    )


def with_faults(sessions: QuerySet[GguiSession]) -> QuerySet[GguiSession]:
    """Give each session an attribute for each fault, as `with_session_totals` does."""
    flags = {name: flag(fault.condition) for name, fault in session_faults().items()}
    return sessions.annotate(**flags)


def count_subquery(rows: QuerySet[Any]) -> Subquery:
    counted = rows.annotate(count=Func(template="COUNT(*)", output_field=IntegerField()))
    return Subquery(counted.values("count"))

"""Query filters of the read-only resources."""

# ruff: noqa: N815

from django.db.models import Q, QuerySet
from django.utils import timezone
from django_filters import rest_framework as filters

from ggui_sessions.models import Gate, GguiSession
from ggui_sessions.services.inbox import finding
from ggui_sessions.services.inspection.inbox import still_open


class HostSessionFilter(filters.FilterSet):  # type: ignore[misc]
    hostName = filters.CharFilter("host_name")
    hostSessionId = filters.CharFilter("host_session_id")


class SessionFilter(filters.FilterSet):  # type: ignore[misc]
    hostName = filters.CharFilter("host_session__host_name")
    hostSessionId = filters.CharFilter("host_session__host_session_id")
    contractHash = filters.CharFilter("blueprint__contract_hash")
    createdAfter = filters.IsoDateTimeFilter("created_at", "gt")
    createdBefore = filters.IsoDateTimeFilter("created_at", "lt")
    status = filters.ChoiceFilter(
        choices=[("active", "active"), ("expired", "expired")], method="by_status"
    )

    def by_status(
        self, sessions: QuerySet[GguiSession], _: str, status: str
    ) -> QuerySet[GguiSession]:
        expired = Q(expires_at__lte=timezone.now())
        return sessions.filter(expired if status == "expired" else ~expired)


class GateFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.ChoiceFilter(
        choices=[("open", "open"), ("resolved", "resolved")], method="by_status"
    )
    subject = filters.CharFilter(
        method="by_subject", help_text="Open gates that name this person, and those they answered."
    )

    def by_status(self, gates: QuerySet[Gate], _: str, status: str) -> QuerySet[Gate]:
        return gates.filter(still_open() if status == "open" else ~still_open())

    def by_subject(self, gates: QuerySet[Gate], _: str, subject: str) -> QuerySet[Gate]:
        return finding.of_subject(gates, app_id=self.request.auth.app.pk, subject=subject)


class EventFilter(filters.FilterSet):  # type: ignore[misc]
    type = filters.CharFilter("type")
    sinceSequence = filters.NumberFilter("seq", "gt", min_value=0, max_value=2**53)

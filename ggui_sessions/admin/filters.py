"""The sidebar filters of the admin's lists."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from ggui_sessions.models import GguiSession, HostSession
from ggui_sessions.protocol.gates import KINDS
from ggui_sessions.services.inspection import faults, inbox, listings

from .limits import visible

Choices = dict[str, tuple[str, Q]]


class ChoiceFilter(admin.SimpleListFilter):
    def conditions(self) -> Choices:
        """Map each value of the query parameter to its label and its database condition."""
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (value := self.value()) is None:
            return queryset
        choice = self.conditions().get(value)
        return self.apply(queryset, choice[1]) if choice else queryset.none()

    def apply(self, rows: QuerySet[Any], condition: Q) -> QuerySet[Any]:
        return rows.filter(condition)


class FaultFilter(ChoiceFilter):
    """Finds sessions on which a click has led to nothing."""

    title = parameter_name = "fault"
    session_field = "pk"

    def conditions(self) -> Choices:
        listed = faults.session_faults()
        return {name: (f.label, self._having(f.condition)) for name, f in listed.items()}

    def _having(self, fault: Q) -> Q:
        # A subquery makes the database start from the few matches, instead of scanning by date.
        return Q(pk__in=GguiSession.objects.filter(fault).values(self.session_field))


class HostSessionFaultFilter(FaultFilter):
    session_field = "host_session"


class StatusFilter(ChoiceFilter):
    title = parameter_name = "status"

    def conditions(self) -> Choices:
        expired = listings.expired()
        return {
            "active": ("Active", ~expired),
            "expired": ("Expired", expired),
            "evicted": ("Evicted", expired & Q(evicted_at__isnull=False)),
        }

    def apply(self, rows: QuerySet[Any], condition: Q) -> QuerySet[Any]:
        return listings.filter_sessions(rows, condition)


class HasHostSessionFilter(ChoiceFilter):
    title, parameter_name = "host session", "chat"

    def conditions(self) -> Choices:
        alone = Q(host_session=None)
        return {"any": ("In a host session", ~alone), "none": ("No host session", alone)}


class ActionStateFilter(ChoiceFilter):
    title = parameter_name = "state"

    def conditions(self) -> Choices:
        ran_out = faults.action_lease_ran_out()
        return {
            "waiting": ("Waiting for an agent", faults.WAITING_ACTION),
            "leased": ("On lease", Q(awaits_ack=True, consumed_at__isnull=False) & ~ran_out),
            "lease-ran-out": ("Lease ran out", ran_out),
            "consumed": ("Consumed", Q(consumed_at__isnull=False)),
        }


class InboxFilter(ChoiceFilter):
    """Filters gates by whether they can still be answered. The default is the open ones."""

    title = parameter_name = "state"

    def conditions(self) -> Choices:
        is_open = inbox.still_open()
        return {"open": ("Open", is_open), "closed": ("Closed", ~is_open), "all": ("All", Q())}

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]


class KindFilter(ChoiceFilter):
    title = parameter_name = "kind"

    def conditions(self) -> Choices:
        return {name: (kind.label, Q(kind=name)) for name, kind in KINDS.items()}


class HostNameFilter(admin.SimpleListFilter):
    title = parameter_name = "host"
    lookup = "host_name"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names = listings.host_names(visible(request, HostSession.objects.all()))
        return [(name, Truncator(name).chars(40)) for name in names]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.lookup: self.value()}) if self.value() else queryset


class SessionHostNameFilter(HostNameFilter):
    lookup = "host_session__host_name"

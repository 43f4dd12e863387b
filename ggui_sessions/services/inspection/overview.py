"""The figures on the admin's front page: daily traffic, pick-up times, and what is stuck."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Count, Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from ggui_sessions.models import Action, Gate, GguiSession
from ggui_sessions.services.access.operators import AppIds, within

from .faults import NOT_REPAINTED, WAITING_ACTION, lease_ran_out
from .inbox import still_open

DAYS = 14
PICK_UPS_SAMPLED = 1000


@dataclass(frozen=True)
class Day:
    date: date
    cards: int
    actions: int


@dataclass(frozen=True)
class Overview:
    days: list[Day]
    pick_ups: list[timedelta]  # The sorted delays between a click and an agent consuming it.
    waiting_cards: int
    waiting_actions: int
    waiting_since: datetime | None
    not_repainted: int
    leases_run_out: int
    open_gates: int

    @property
    def median_pick_up(self) -> timedelta | None:
        return self._percentile(0.5)

    @property
    def slow_pick_up(self) -> timedelta | None:
        return self._percentile(0.95)

    def _percentile(self, share: float) -> timedelta | None:
        return self.pick_ups[int(len(self.pick_ups) * share)] if self.pick_ups else None


def read_overview(apps: AppIds) -> Overview:
    sessions, actions = within(GguiSession.objects.all(), apps), within(Action.objects.all(), apps)
    today = timezone.localdate()
    latest = actions.order_by("-pk").values_list("fired_at", "consumed_at")
    backlog = actions.filter(WAITING_ACTION).aggregate(
        waiting_cards=Count("session", distinct=True),
        waiting_actions=Count("pk"),
        # An action that was put back has waited only since then.
        waiting_since=Min(Greatest("fired_at", "session__waiting_since")),
    )
    return Overview(
        days=[
            _day(today - timedelta(days=ago), sessions, actions) for ago in reversed(range(DAYS))
        ],
        pick_ups=sorted(taken - fired for fired, taken in latest[:PICK_UPS_SAMPLED] if taken),
        not_repainted=sessions.filter(NOT_REPAINTED).count(),
        leases_run_out=sessions.filter(lease_ran_out()).count(),
        open_gates=within(Gate.objects.all(), apps).filter(still_open()).count(),
        **backlog,
    )


def _day(day: date, sessions: QuerySet[GguiSession], actions: QuerySet[Action]) -> Day:
    # Counting each day's range uses the index. GROUP BY would convert every row's time.
    zone = timezone.get_current_timezone()
    span = (datetime.combine(day, time.min, zone), datetime.combine(day, time.max, zone))
    cards = sessions.filter(created_at__range=span).count()
    return Day(day, cards, actions.filter(fired_at__range=span).count())

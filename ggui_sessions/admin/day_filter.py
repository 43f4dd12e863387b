"""The sidebar filter that picks a day, or a range of days, in the admin's time zone."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

PARAMETERS = ["from", "to"]
# Each preset's first and last day, counted back from today.
PRESETS = {"Today": (0, 0), "Yesterday": (1, 1), "Past 7 days": (6, 0)}


class DayFilter(admin.FieldListFilter):
    """Both days are included, and either may be left out."""

    template = "admin/ggui_sessions/parts/day_filter.html"

    def __init__(self, field: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(field, request, *args, **kwargs)
        self.title = "day"
        self.first, self.last = (_day(request.GET.get(name)) for name in PARAMETERS)
        if self.first and self.last and self.first > self.last:
            self.first, self.last = self.last, self.first
        self.other_parameters = [
            pair for pair in request.GET.items() if pair[0] not in (*PARAMETERS, PAGE_VAR)
        ]

    def expected_parameters(self) -> list[str | None]:
        return [*PARAMETERS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        # Comparing with moments uses the index. `__date` would convert every row's time.
        zone = timezone.get_current_timezone()
        for day, clock, lookup in [(self.first, time.min, "gte"), (self.last, time.max, "lte")]:
            if day:
                moment = datetime.combine(day, clock, zone)
                queryset = queryset.filter(**{f"{self.field_path}__{lookup}": moment})
        return queryset

    def choices(self, changelist: Any) -> Any:
        today = timezone.localdate()
        ranges: dict[str, list[date | None]] = {"Any day": [None, None]}
        ranges |= {name: [today - timedelta(n) for n in ago] for name, ago in PRESETS.items()}
        for name, days in ranges.items():
            yield {
                "display": name,
                "selected": days == [self.first, self.last],
                "query_string": changelist.get_query_string(
                    dict(zip(PARAMETERS, days, strict=True))
                ),
            }


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text else None
    except ValueError as error:
        raise IncorrectLookupParameters(error) from None

"""Changes to Django's admin list, so that it is quick on large tables and accepts any search."""

from functools import cached_property
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList, ChangeListSearchForm
from django.core.paginator import Paginator
from django.http import HttpRequest

PAGES_AHEAD = 19


class AtLeast(int):
    """A count that was cut short. It prints as "1,000+"."""

    def __str__(self) -> str:
        return f"{self:,}+"


class BoundedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only a few pages past the current one, because a full count is slow."""

    def __init__(self, rows: Any, per_page: int, *, page: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._bound = rows, (page + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        found: int = self._rows.order_by().values("pk")[: self._bound + 1].count()
        return AtLeast(self._bound) if found > self._bound else found


class AnyTextSearchForm(ChangeListSearchForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[SEARCH_VAR].validators = []  # Stored text may contain NUL, so a search may too.


class AnyTextChangeList(ChangeList):
    search_form_class = AnyTextSearchForm

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().__init__(*args, **kwargs)
        except OverflowError as error:  # SQLite raises this for a filter's id beyond 64 bits.
            raise IncorrectLookupParameters(error) from None

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.query and not self.has_active_filters:  # Django would offer to "Show all".
            self.full_result_count = self.result_count


def page_number(text: str | None) -> int:
    """Parse a page number from the query string. Anything invalid means page 1."""
    return max(int(text), 1) if text and text.isdecimal() and len(text) < 10 else 1

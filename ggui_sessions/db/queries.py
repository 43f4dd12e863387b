"""Two query patterns that several services use: reading in chunks, and creating a row once."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

from ggui_sessions.protocol.errors import GguiError

T = TypeVar("T")
Row = TypeVar("Row", bound=Model)


def in_seq_order(rows: QuerySet[Row], *, chunk: int) -> Iterator[Row]:
    """Fetch a few rows at a time, since each can be megabytes and the reader may stop early."""
    page: list[Any] = list(rows.order_by("seq")[:chunk])
    yield from page
    while len(page) == chunk:
        page = list(rows.filter(seq__gt=page[-1].seq).order_by("seq")[:chunk])
        yield from page


def find_or_create(find: Callable[[], T | None], create: Callable[[], T]) -> T:
    """If two callers create at once, a unique constraint stops one, who gets the other's row."""
    if (found := find()) is not None:
        return found
    try:
        with transaction.atomic():
            return create()
    except (IntegrityError, GguiError):
        if (found := find()) is None:
            raise
        return found

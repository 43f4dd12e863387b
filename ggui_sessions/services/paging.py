"""Pages of history, which end at a size, since one row can be megabytes."""

from collections.abc import Iterable, Iterator
from itertools import count

from django.db.models import QuerySet

from ggui_sessions.db.queries import Row
from ggui_sessions.protocol.documents import Json, json_size

PAGE_BYTES = 4 * 1024 * 1024
FEW = 10


def one_page(documents: Iterable[Json]) -> list[Json]:
    """The first of them, up to the one that fills the page."""
    page, size = [], 0
    for document in documents:
        page.append(document)
        if (size := size + json_size(document)) >= PAGE_BYTES:
            break
    return page


def few_at_a_time(rows: QuerySet[Row]) -> Iterator[Row]:
    """A short, ordered run of rows, of which a page may have room for only the first."""
    for start in count(0, FEW):
        yield from (few := list(rows[start : start + FEW]))
        if len(few) < FEW:
            return

"""Files that an operator downloads, which are streamed, and the action that saves a list as CSV."""

import csv
import re
import unicodedata
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from io import StringIO
from itertools import islice
from typing import Any, cast

from asgiref.sync import sync_to_async
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.contrib.admin.utils import model_ngettext
from django.core.handlers.asgi import ASGIRequest
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ggui_sessions.models.fields import printable
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.times import iso

from .actions import MAX_ROWS_LISTED
from .base import ReadOnlyAdmin

LINES_AT_ONCE = 20
ROWS_AT_ONCE = 100
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.
LIKE_A_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@]")


@admin.action(permissions=["export"], description="Export as CSV")
def export_csv(
    model_admin: ReadOnlyAdmin, request: HttpRequest, rows: QuerySet[Any]
) -> StreamingHttpResponse:
    return download(request, rows, _csv_lines(rows, model_admin.csv_columns), "csv", "text/csv")


def download(
    request: HttpRequest, rows: QuerySet[Any], lines: Iterator[str], extension: str, media_type: str
) -> StreamingHttpResponse:
    """Send `lines` as a file, and note in the admin's log that `rows` were exported."""
    count = rows.count()
    named = ", ".join(map(str, rows.values_list("pk", flat=True)[:MAX_ROWS_LISTED]))
    LogEntry.objects.create(
        user_id=cast(int, request.user.pk),
        content_type=get_content_type_for_model(rows.model),
        object_id=named if count == 1 else None,
        object_repr=f"Export of {count:,} {model_ngettext(rows, count)}",
        action_flag=CHANGE,
        change_message=f"Exported {named}{' and more' if count > MAX_ROWS_LISTED else ''}.",
    )
    name = slugify(rows.model._meta.verbose_name_plural)
    return attachment(request, lines, name, extension, media_type)


def attachment(
    request: HttpRequest, lines: Iterator[str], name: str, extension: str, media_type: str
) -> StreamingHttpResponse:
    content = streamed(request, (line.encode() for line in lines), at_once=LINES_AT_ONCE)
    response = StreamingHttpResponse(content, content_type=f"{media_type}; charset=utf-8")
    name = f"{name}-{timezone.localtime():%Y%m%d-%H%M%S}.{extension}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _csv_lines(rows: QuerySet[Any], columns: dict[str, str]) -> Iterator[str]:
    """The ids are read first, so that the list keeps its order and no cursor stays open."""
    yield BYTE_ORDER_MARK + _csv_line(list(columns))
    pks = list(rows.values_list("pk", flat=True))
    for start in range(0, len(pks), ROWS_AT_ONCE):
        chunk = rows.filter(pk__in=pks[start : start + ROWS_AT_ONCE])
        yield from map(_csv_line, chunk.values_list(*columns.values()))


def _csv_line(values: Any) -> str:
    line = StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return iso(value)
    if isinstance(value, dict | list | bool):
        value = dump_json(value)
    if not isinstance(value, str):
        return value
    # A spreadsheet would run such a text, even with full-width signs. An apostrophe prevents that.
    is_unsafe = LIKE_A_FORMULA.match(unicodedata.normalize("NFKC", value))
    return printable(f"'{value}" if is_unsafe else value)


def streamed(
    request: HttpRequest, pieces: Iterator[bytes], *, at_once: int
) -> Iterator[bytes] | AsyncIterator[bytes]:
    """Under ASGI, Django would read a synchronous iterator into memory before sending it."""

    async def asynchronously() -> AsyncIterator[bytes]:
        read = sync_to_async(lambda: b"".join(islice(pieces, at_once)))
        while data := await read():
            yield data

    return asynchronously() if isinstance(request, ASGIRequest) else pieces

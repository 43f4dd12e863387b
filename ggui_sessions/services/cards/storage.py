"""How much each app stores, and the optional limit on it.

Each session keeps a running count in `stored_bytes`, and an app's use is the sum of them.
"""

import time
from typing import Any

from django.db.models import QuerySet, Sum, Value
from django.db.models.functions import Coalesce, Length

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError

# A sum is reused for this many times as long as it took, so adding up stays a small cost.
REUSE_FACTOR = 50

_sums: dict[int, tuple[int, float]] = {}  # Each app's bytes, and until when that is reused.


def refuse_if_full(app_id: int) -> None:
    if not (limit := conf.MAX_STORED_BYTES_PER_APP):
        return
    used, reused_until = _sums.get(app_id, (0, 0.0))
    if reused_until < (began := time.monotonic()):
        sessions = GguiSession.objects.filter(app=app_id)
        used = sessions.aggregate(used=Sum("stored_bytes", default=0))["used"]
        _sums[app_id] = used, began + (time.monotonic() - began) * REUSE_FACTOR
    if used >= limit:
        message = (
            f"This app has reached its limit of {limit:,} stored bytes, so nothing was stored. "
            "An operator can delete or sweep old cards, or raise GGUI_MAX_STORED_BYTES_PER_APP."
        )
        raise GguiError(Code.LIMIT_EXCEEDED, message)


def recount(session: GguiSession) -> None:
    """Set `stored_bytes` from what is really stored, after some of it was deleted."""
    own = GguiSession.objects.filter(pk=session.pk)
    history = session.journal, session.actions, session.epochs, session.stream_items
    session.stored_bytes = size_of(own) + sum(size_of(rows.all()) for rows in history)
    session.stored_bytes += session.files.aggregate(size=Sum("size", default=0))["size"]


def size_of(rows: QuerySet[Any]) -> int:
    """The characters in these rows' text columns."""
    columns = [f.name for f in rows.model._meta.fields if f.get_internal_type() == "TextField"]
    length: Any = sum((Coalesce(Length(name), 0) for name in columns), Value(0))
    return int(rows.aggregate(size=Sum(length, default=0))["size"])

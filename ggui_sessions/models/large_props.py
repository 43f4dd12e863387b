"""How a card's props are stored when they are too large to write again at every change.

The session's column then holds a pointer to the journal entry that last changed them. Reading the
column replays the journal, and each worker keeps the result, so the next change reads nothing.
"""

import json
from datetime import datetime
from typing import Any, NamedTuple

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet

from ggui_sessions.protocol.cache import Cache
from ggui_sessions.protocol.changes import apply_changes
from ggui_sessions.protocol.differences import size_change
from ggui_sessions.protocol.documents import Json, dump_json, json_size
from ggui_sessions.protocol.errors import Code, GguiError

from .fields import DocumentField

LARGE_BYTES = 32 * 1024

props_cache = Cache(0)  # The server resizes this to its setting PROPS_CACHE_BYTES.


class Pointer(NamedTuple):
    session_id: str
    seq: int
    # A number is used again after a rollback or a restored backup, but not at the same moment.
    time: float


class LargeProps(dict[str, Any]):
    """Props that know their size as JSON. Threads share them, so never change one."""

    size: int
    pointer: Pointer | None = None

    @classmethod
    def of(cls, props: Json, size: int) -> "LargeProps":
        large = cls(props)
        large.size = size
        return large

    def stored_at(self, session_id: object, seq: int, time: datetime) -> "LargeProps":
        stored = LargeProps.of(self, self.size)
        stored.pointer = Pointer(str(session_id), seq, time.timestamp())
        return stored

    def keep(self) -> None:
        if self.pointer:
            props_cache.keep(self.pointer.session_id, self, self.size)


class PropsField(DocumentField):
    """A session's props: an object, or in the database a `Pointer`, which is a JSON array."""

    def from_db_value(self, value: str | None, *context: Any) -> Any:
        if value is None or not value.startswith("["):
            return super().from_db_value(value)
        return _load(Pointer(*json.loads(value)), context[1].alias)

    def get_prep_value(self, value: Any) -> str | None:
        pointer = value.pointer if isinstance(value, LargeProps) else None
        return dump_json(pointer or value)


def props_size(props: Json) -> int:
    return props.size if isinstance(props, LargeProps) else json_size(props)


def size_after(before: Json, after: Json) -> int:
    is_large = isinstance(before, LargeProps)
    return props_size(before) + size_change(before, after) if is_large else json_size(after)


def with_size(props: Json, size: int) -> Json:
    return LargeProps.of(props, size) if size > LARGE_BYTES else props


def props_at(session_id: object, seq: int, using: str = DEFAULT_DB_ALIAS) -> Json:
    """The props just after entry `seq`: the last checkpoint, and the changes since."""
    entries = _journal(session_id, using).filter(seq__lte=seq)
    start, props = entries.filter(props__isnull=False).values_list("seq", "props").latest("seq")
    later = entries.filter(seq__gt=start, change__isnull=False).order_by("seq")
    return apply_changes(props, later.values_list("change", flat=True))


def _load(pointer: Pointer, using: str) -> LargeProps:
    kept: LargeProps | None = props_cache.find(pointer.session_id)
    if kept is not None and kept.pointer == pointer:
        return kept
    if kept is not None and (props := _caught_up(kept, pointer, using)) is not None:
        loaded = LargeProps.of(props, size_after(kept, props))
    else:
        try:
            props = props_at(pointer.session_id, pointer.seq, using)
        except _journal(pointer.session_id, using).model.DoesNotExist:
            message = "The card was swept or deleted while it was being read. Try again."
            raise GguiError(Code.UNAVAILABLE, message) from None
        loaded = LargeProps.of(props, json_size(props))
    loaded.pointer = pointer
    loaded.keep()
    return loaded


def _caught_up(kept: LargeProps, pointer: Pointer, using: str) -> Json | None:
    """Apply what other workers changed. None if the journal cannot lead from one to the other."""
    assert kept.pointer
    entries = _journal(pointer.session_id, using)
    later = entries.filter(seq__gt=kept.pointer.seq, seq__lte=pointer.seq)
    if kept.pointer.seq >= pointer.seq or later.filter(props__isnull=False).exists():
        return None
    written = entries.filter(seq=kept.pointer.seq).values_list("created_at", flat=True).first()
    if not written or written.timestamp() != kept.pointer.time:
        return None
    changes = list(
        later.filter(change__isnull=False).order_by("seq").values_list("change", flat=True)
    )
    return apply_changes(kept, changes) if changes else None


def _journal(session_id: object, using: str) -> QuerySet[Any]:
    entries: Any = apps.get_model("ggui_sessions", "JournalEntry")
    journal: QuerySet[Any] = entries.objects.using(using).filter(session_id=session_id)
    return journal

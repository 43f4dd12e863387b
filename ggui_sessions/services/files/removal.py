"""Deletes files. A transaction only takes them from their card, and their bytes go after it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from ggui_sessions.db.outages import OUTAGES
from ggui_sessions.models import CardFile, GguiSession
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.cards.sessions import locking

from . import parts

UNUSED_HOURS = 24

_deleting_thread = ThreadPoolExecutor(1, thread_name_prefix="ggui-files")


def discard(session: GguiSession, files: QuerySet[CardFile]) -> None:
    """Take some files from a locked card."""
    size = files.aggregate(size=Sum("size", default=0))["size"]
    if files.update(session=None, name="", actor=None):
        session.stored_bytes = max(session.stored_bytes - size, 0)
        session.save(update_fields=["stored_bytes"])
        transaction.on_commit(lambda: _deleting_thread.submit(_delete_in_background))


def delete_file(file: CardFile, *, by: str) -> bool:
    with transaction.atomic():
        for session in locking().filter(files=file):
            discard(session, session.files.filter(pk=file.pk))
    return True


def sweep_files() -> None:
    """Delete the uploads that no action used, and whatever an earlier deletion left behind."""
    cutoff = timezone.now() - timedelta(hours=UNUSED_HOURS)
    unused = CardFile.objects.filter(used_seq=None, created_at__lte=cutoff, session__isnull=False)
    for session_id in set(unused.values_list("session", flat=True)):
        with transaction.atomic():
            for session in locking().filter(pk=session_id):
                discard(session, unused.filter(session=session))
    _delete_discarded()


def _delete_in_background() -> None:
    with closing(connection), suppress(*OUTAGES):
        _delete_discarded()


def _delete_discarded() -> None:
    for file in CardFile.objects.filter(session=None).only("folder"):
        with suppress(GguiError):  # The storage has logged it, and the next sweep tries again.
            parts.delete_folder(file)
            CardFile.objects.filter(pk=file.pk).delete()

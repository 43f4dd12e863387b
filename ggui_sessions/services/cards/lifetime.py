"""After a session expires: reviving it when its card is opened again, or sweeping it."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from ggui_sessions.models import App, EventType, GguiSession, Handshake, JournalEntry, WaitTask
from ggui_sessions.services.files.removal import discard, sweep_files
from ggui_sessions.services.gates import gates
from ggui_sessions.services.notices import attempts

from . import journal, operations, storage
from .sessions import lock_again, locking

BATCH = 20
BATCH_SECONDS = 0.01
# SQLite has one writer at a time and no queue for it, so the sweep leaves it alone between batches.
PAUSE_SECONDS = 0.03


@transaction.atomic
def revive(session: GguiSession) -> None:
    """Make an expired or evicted session active for its TTL again, unless an operator forbids."""
    session = lock_again(session)
    if session.status == "active" or session.expired_by_operator or not session.ttl_seconds:
        return
    gates.close_overdue(session)  # The expiry closed them, whether or not anyone was looking.
    session.expires_at = timezone.now() + timedelta(seconds=session.ttl_seconds)
    session.evicted_at = None
    entry = JournalEntry(type=EventType.REVIVED, data={"epoch": session.epoch})
    journal.record(session, entry, changed=["expires_at", "evicted_at"], reread=True)


def sweep_batch(*, grace_seconds: int, forget: bool) -> int:
    """Evict or delete a few sessions that are long expired or past retention, and say how many.

    Call it until that is 0, and wait for `PAUSE_SECONDS` after each call.
    """
    now = timezone.now()
    Handshake.objects.filter(expires_at__lte=now).delete()
    WaitTask.objects.filter(kept_until__lte=now).delete()
    while attempts.delete_old():
        time.sleep(PAUSE_SECONDS)
    sweep_files()
    overdue = Q(expires_at__lte=now - timedelta(seconds=grace_seconds))
    if not forget:
        overdue &= Q(evicted_at=None) | Q(evicted_at__lt=F("expires_at"))
    for app in App.objects.exclude(retention_days=None):
        cutoff = now - timedelta(days=app.retention_days or 0)
        # The test of `created_at` changes nothing, but lets the database use an index.
        idle = Q(app=app, created_at__lte=cutoff, last_activity_at__lte=cutoff)
        if swept := _sweep(idle, operations.delete_session):
            return swept
    return _sweep(overdue, operations.delete_session if forget else _evict)


def _sweep(overdue: Q, remove: Callable[[GguiSession], None]) -> int:
    found = list(GguiSession.objects.filter(overdue).values_list("id", flat=True)[:BATCH])
    swept, deadline = 0, time.monotonic() + BATCH_SECONDS
    for session_id in found:
        swept += 1
        with transaction.atomic():
            # It may have been revived or used since it was found.
            if session := locking(props=True).filter(overdue, pk=session_id).first():
                remove(session)
        if time.monotonic() > deadline:
            break
    return swept


def _evict(session: GguiSession) -> None:
    """Keep the identity record: the row, its frozen epochs and gates, and undelivered actions.

    Of its files, only those of the undelivered actions stay.
    """
    gates.close_overdue(session)
    session.actions.filter(consumed_at__isnull=False, awaits_ack=False).delete()
    discard(session, session.files.exclude(used_seq__in=session.actions.values("seq")))
    session.stream_items.all().delete()
    session.refusals.all().delete()
    session.journal.all().delete()
    # At the horizon, so no viewer is sent it. Later repaints are replayed from its props.
    checkpoint = JournalEntry(
        session=session,
        seq=session.sequence,
        type=EventType.PRIVATE,
        data={"deed": "evicted", "by": "the sweep"},
        props=session.props,
        view=session.stored_view,
    )
    checkpoint.save()
    journal.point_props_at(session, checkpoint)
    session.horizon, session.evicted_at = session.sequence, timezone.now()
    session.unanswered_since, session.hint_seqs = None, []
    storage.recount(session)
    changed = ["horizon", "evicted_at", "unanswered_since", "hint_seqs", "stored_bytes"]
    session.save(update_fields=[*changed, "props", "props_seq"])

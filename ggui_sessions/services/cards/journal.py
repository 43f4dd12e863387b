"""The journal: appending to it under the session's lock, and reading it back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from ggui_sessions.db.notifications import Change, notify, queue_topic, write_and_notify
from ggui_sessions.db.queries import in_seq_order
from ggui_sessions.db.statements import Statement, insert, text_size, update, write
from ggui_sessions.models import EventType, GguiSession, JournalEntry, SearchText
from ggui_sessions.models.large_props import LargeProps, props_at, props_size
from ggui_sessions.models.search import session_text
from ggui_sessions.protocol.changes import PropsChange, apply_change
from ggui_sessions.protocol.documents import Json, json_size
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.times import earliest, iso
from ggui_sessions.services.notices import outbox
from ggui_sessions.services.paging import one_page

# A checkpoint is an entry with the full props. It bounds the changes that a reader must replay.
CHECKPOINT_EVERY = 100
SMALL_CHANGE_BYTES = 1024
MOST_SMALL_CHANGES = 1000
CHECKPOINT_BYTES_PER_CHANGE = 200
LARGE_ROWS_AT_ONCE = 8
ALWAYS_SAVED = ("last_activity_at", "revision", "sequence", "due_at", "stored_bytes")
WITH_PROPS = (EventType.CREATED, EventType.UPDATED)


@dataclass(frozen=True)
class EventPage:
    events: list[Json]
    has_more: bool


def record(
    session: GguiSession,
    *entries: JournalEntry,
    changed: Sequence[str] = (),
    envelopes: Sequence[Json] = (),
    reread: bool = False,
    also: Sequence[Statement] = (),
) -> None:
    """Append entries, save the session's `changed` fields, and wake its watchers on commit.

    The caller holds the session's lock. With `reread`, watchers go to the database: their timers
    or their access may have changed. `also` has writes to send in the same round trip.
    """
    session.last_activity_at = timezone.now()
    session.revision += 1
    for entry in entries:
        session.sequence += 1
        entry.session, entry.seq = session, session.sequence
        entry.created_at = session.last_activity_at
    patches = [_event(entry, None, base_seq=session.props_seq) for entry in entries]
    for entry in entries:
        if entry.type in WITH_PROPS:
            point_props_at(session, entry)
    was_due_at = session.due_at
    # A card keeps its place in its queue for as long as actions wait on it.
    queued_at = session.waiting_since and earliest(was_due_at, session.last_activity_at)
    session.due_at = earliest(session.leased_until or queued_at, session.gates_close_at)
    inserts = [insert(entry) for entry in entries]
    session.stored_bytes += sum(map(text_size, inserts))
    saved = update(session, *changed, *ALWAYS_SAVED)

    events = [
        _event(entry, session.props) if entry.type in WITH_PROPS else patch
        for entry, patch in zip(entries, patches, strict=True)
    ]
    content = () if reread else (events, list(envelopes), session.due_at, patches)
    change = Change(str(session.id), session.revision, *content)
    write_and_notify([*inserts, saved, *also, *outbox.for_programs(entries)], change)
    if session.queue and session.due_at not in (None, was_due_at):
        notify(Change(queue_topic(session.app_id, session.queue)))


def record_creation(session: GguiSession) -> None:
    """Store a new session with its first entry and its search text. Nobody is watching it yet."""
    session.sequence = 1
    data = {"sessionId": str(session.id), "epoch": 0}
    entry = JournalEntry(
        session=session,
        seq=1,
        type=EventType.CREATED,
        created_at=session.created_at,
        data=data,
        props=session.props,
        view=session.stored_view,
    )
    point_props_at(session, entry)
    first_entry = insert(entry)
    session.stored_bytes = text_size(first_entry) + text_size(insert(session))
    searched = SearchText(session=session, text=session_text(session))
    write(insert(session), first_entry, insert(searched))


def point_props_at(session: GguiSession, entry: JournalEntry) -> None:
    """Note that the session's props are those after this entry. The caller saves both."""
    session.props_seq = entry.seq
    if isinstance(session.props, LargeProps):
        session.props = session.props.stored_at(session.id, entry.seq, entry.created_at)
        if entry.change is not None:  # A card that is only ever sent whole gains nothing from it.
            session.props.keep()


def repaint_entry(
    session: GguiSession, change: PropsChange, *, opens_epoch: bool, about: Json
) -> JournalEntry:
    """The entry for a repaint that `session.props` already shows."""
    data = {"sessionId": str(session.id), "epoch": session.epoch, **about}
    session.repaints_since_checkpoint += 1
    is_whole = change["kind"] == "replace"
    entry = JournalEntry(type=EventType.UPDATED, data=data, change=None if is_whole else change)
    if opens_epoch or is_whole or _checkpoint_is_due(session, change):
        session.repaints_since_checkpoint, entry.props = 0, session.props
    return entry


def _checkpoint_is_due(session: GguiSession, change: PropsChange) -> bool:
    """Small changes replay quickly, so large props wait until a copy is worth its storage."""
    if (count := session.repaints_since_checkpoint) < CHECKPOINT_EVERY:
        return False
    if json_size(change) > SMALL_CHANGE_BYTES:
        return True
    if count % CHECKPOINT_EVERY:
        return False
    affordable_bytes = count * CHECKPOINT_BYTES_PER_CHANGE
    return count >= MOST_SMALL_CHANGES or props_size(session.props) <= affordable_bytes


def read_events(session: GguiSession, *, since: int, limit: int, patches: bool) -> EventPage:
    events = one_page(islice(events_since(session, since, patches=patches), limit))
    return EventPage(events, has_more=since + len(events) < session.sequence)


def events_since(session: GguiSession, since: int, *, patches: bool) -> Iterator[Json]:
    """The events after `since`, up to the moment at which `session` was read, fetched lazily."""
    if not session.horizon <= since <= session.sequence:
        kept = f"{session.horizon} to {session.sequence}"
        message = f"The journal takes cursors from {kept}. Start again from the snapshot."
        details = {"currentSequence": session.sequence}
        raise GguiError(Code.REPLAY_HORIZON_PASSED, message, details=details)
    if since == session.sequence:
        return iter(())
    entries = session.journal.filter(seq__gt=since, seq__lte=session.sequence)
    return (_as_patches if patches else as_events)(
        session, in_seq_order(entries, chunk=LARGE_ROWS_AT_ONCE)
    )


def _as_patches(session: GguiSession, entries: Iterable[JournalEntry]) -> Iterator[Json]:
    """Consecutive entries, with each repaint as the change that was sent."""
    base_seq = None
    for entry in entries:
        if base_seq is None and entry.change is not None:
            repaints = session.journal.filter(Q(type__in=WITH_PROPS) | Q(seq=session.horizon))
            earlier = repaints.filter(seq__lt=entry.seq).order_by("-seq")
            base_seq = earlier.values_list("seq", flat=True).first()
        yield _event(entry, None, base_seq=base_seq or 0)
        if entry.type in WITH_PROPS:
            base_seq = entry.seq


def as_events(session: GguiSession, entries: Iterable[JournalEntry]) -> Iterator[Json]:
    """Entries, in rising order, as the wire has them."""
    props: Json | None = None
    previous_seq = 0
    for entry in entries:
        if entry.seq != previous_seq + 1:
            props = None
        if entry.props is not None:
            props = entry.props
        elif (change := entry.change) is not None:
            props = (
                props_at(session.id, entry.seq) if props is None else apply_change(props, change)
            )
        previous_seq = entry.seq
        yield _event(entry, props)


def _event(entry: JournalEntry, props: Json | None, *, base_seq: int = 0) -> Json:
    """Without `props`, a repaint has its change, which applies to the props of `base_seq`."""
    if entry.type == EventType.PRIVATE:
        return {"seq": entry.seq, "type": str(entry.type)}
    data = entry.data
    if props is None and entry.change is not None:
        data = {**data, "change": entry.change, "baseSeq": base_seq}
    elif entry.type in WITH_PROPS:
        data = {**data, "props": entry.props if props is None else props}
    if entry.type in WITH_PROPS and entry.view is not None:
        data = {**data, "view": entry.view}
    timestamp = iso(entry.created_at)
    return {"seq": entry.seq, "type": str(entry.type), "timestamp": timestamp, "data": data}

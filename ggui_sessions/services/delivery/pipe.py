"""The pipe's far end: handing actions to agents, once or on a lease, and taking them back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import takewhile
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ggui_sessions.db.statements import Prepared, Statement, insert, update
from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.documents import Json, json_size
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services import metrics
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards import journal
from ggui_sessions.services.cards.sessions import lock_again, locking

BATCH_BYTES = 4 * 1024 * 1024
ROW_OVERHEAD_BYTES = 1024  # ids, times and names, generously
CHUNK = 25
ANSWER_FIELDS = ["unanswered_since", "hint_seqs"]
PIPE_FIELDS = ["pending_actions", "waiting_since", "leased_until", *ANSWER_FIELDS]

_WAITING = Prepared(Action.objects.filter(consumed_at=None).order_by("seq"), limit=CHUNK)


@dataclass
class Room:
    """What one reply can still carry. Its first row always fits."""

    rows: int
    used_bytes: int = 0

    def admits(self, action: Action) -> bool:
        size = json_size([action.data, action.context]) + ROW_OVERHEAD_BYTES
        if self.used_bytes and self.used_bytes + size > BATCH_BYTES:
            self.rows = 0
        if not self.rows:
            return False
        self.rows, self.used_bytes = self.rows - 1, self.used_bytes + size
        return True


@dataclass(frozen=True)
class Delivery:
    """What one consume took from one card, with enough to put it back."""

    session: GguiSession
    actions: list[Action] = field(default_factory=list)
    unanswered: list[Action] = field(default_factory=list)  # delivered before, never repainted
    was_unanswered_since: datetime | None = None


def take(session: GguiSession, *, room: Room, lease_seconds: float | None) -> list[Action]:
    """Hand out the oldest actions of a locked session, unless earlier ones are out on lease."""
    if session.leased_until and session.leased_until <= timezone.now():
        requeue(session, list(_on_lease(session)), reason="lease")
    if session.leased_until or not session.pending_actions:
        return []
    actions = list(takewhile(room.admits, _waiting(session)))
    return actions and hand_out(session, actions, lease_seconds=lease_seconds)


def hand_out(
    session: GguiSession, actions: list[Action], *, lease_seconds: float | None
) -> list[Action]:
    _mark_delivered(session, actions, lease_seconds)
    taken = [update(action, "consumed_at", "deliveries", "awaits_ack") for action in actions]
    _record(session, EventType.CONSUMED, actions, pending=-len(actions), also=taken)
    return actions


def pass_through(action: Action, submitted: JournalEntry, *, lease_seconds: float | None) -> None:
    """Store a new action as already handed out. Its session is locked, and idle."""
    _mark_delivered(action.session, [action], lease_seconds)
    consumed = _entry(EventType.CONSUMED, [action])
    journal.record(action.session, submitted, consumed, changed=PIPE_FIELDS, also=[insert(action)])


def requeue(session: GguiSession, actions: list[Action], *, reason: str) -> None:
    """Put consumed rows of a locked session on the pipe again, in their old places."""
    moved = _rows(session, actions).exclude(consumed_at=None).update(consumed_at=None, answer=None)
    if not _on_lease(session).exists():
        session.leased_until = None
    _record(session, EventType.REQUEUED, actions, pending=moved, about={"reason": reason})


@transaction.atomic
def put_back(delivery: Delivery) -> None:
    """Undo a delivery whose caller left before the reply was written."""
    session = lock_again(delivery.session)
    if session.hint_seqs == delivery.session.hint_seqs:
        session.hint_seqs = [action.seq for action in delivery.unanswered]
        session.unanswered_since = delivery.was_unanswered_since
    if not delivery.actions:
        return session.save(update_fields=ANSWER_FIELDS)
    # A short lease may have lapsed already, and the rows have gone to someone else. Or the late ack
    # of an earlier delivery may have ended this one's lease.
    first = delivery.actions[0]
    still_ours = _rows(session, delivery.actions).filter(
        consumed_at=first.consumed_at, awaits_ack=first.awaits_ack
    )
    if still_ours.update(deliveries=F("deliveries") - 1):
        requeue(session, list(still_ours), reason="disconnect")
    return None


def acknowledge(*, caller: Caller, row_ids: Sequence[str], also_lock: str | None = None) -> None:
    """End the leases of these rows. A late ack counts; an unknown or repeated one does nothing.

    It runs in the caller's transaction, which names in `also_lock` a session that it goes on to.
    """
    seqs = defaultdict(list)
    for row_id in row_ids:
        if parsed := parse_row_id(row_id):
            seqs[parsed[0]].append(parsed[1])
    if not seqs:
        return
    for session in locking().filter(pk__in=[*seqs, parse_id(also_lock)], **caller.reach):
        rows = session.actions.filter(seq__in=seqs[session.id], awaits_ack=True)
        if actions := list(rows.only("session", "seq", "action_id", "consumed_at")):
            lapsed = [action for action in actions if not action.consumed_at]
            _rows(session, lapsed).update(consumed_at=timezone.now())
            rows.update(awaits_ack=False)
            if not _on_lease(session).exists():
                session.leased_until = None
            _record(session, EventType.ACKNOWLEDGED, actions, pending=-len(lapsed))


def parse_row_id(row_id: str) -> tuple[UUID, int] | None:
    """The session and the `seq` that a consumed row's `id` names."""
    session_id, _, seq = row_id.strip().partition(".")
    return (parse_id(session_id), int(seq)) if seq.isdecimal() and len(seq) < 19 else None


def mark_answered(session: GguiSession) -> list[str]:
    """Note that the agent has reacted, and return the fields for the caller to save."""
    if not session.unanswered_since:
        return []
    session.unanswered_since, session.hint_seqs = None, []
    return ANSWER_FIELDS


def _mark_delivered(session: GguiSession, actions: list[Action], lease: float | None) -> None:
    now = timezone.now()
    for action in actions:
        if not action.deliveries:
            metrics.PICK_UP.observe((now - action.fired_at).total_seconds())
        action.consumed_at, action.deliveries = now, action.deliveries + 1
        action.awaits_ack = bool(lease)
    if lease:
        session.leased_until = now + timedelta(seconds=lease)
    if clicks := [action.seq for action in actions if action.name != GATE_INTENT]:
        session.unanswered_since = session.unanswered_since or now
        session.hint_seqs = [] if lease else clicks
    session.due_at = None  # It has had its turn, and goes to the back of its queue.


def _waiting(session: GguiSession) -> Iterator[Action]:
    """Rows can be large, and a reply may have room for few."""
    yield from (page := _WAITING.filter(session=session, seq__gt=0))
    while len(page) == CHUNK:
        yield from (page := _WAITING.filter(session=session, seq__gt=page[-1].seq))


def _on_lease(session: GguiSession) -> QuerySet[Action]:
    return session.actions.filter(awaits_ack=True, consumed_at__isnull=False).order_by("seq")


def _rows(session: GguiSession, actions: list[Action]) -> QuerySet[Action]:
    return session.actions.filter(seq__in=[action.seq for action in actions])


def _record(
    session: GguiSession,
    event: EventType,
    actions: list[Action],
    *,
    pending: int,
    also: Sequence[Statement] = (),
    about: Json | None = None,
) -> None:
    session.pending_actions += pending
    waiting_since = session.waiting_since or timezone.now()
    session.waiting_since = waiting_since if session.pending_actions else None
    journal.record(session, _entry(event, actions, about), changed=PIPE_FIELDS, also=also)


def _entry(event: EventType, actions: list[Action], about: Json | None = None) -> JournalEntry:
    rows = [{"seq": action.seq, "actionId": action.action_id} for action in actions]
    return JournalEntry(type=event, data={"actions": rows, **(about or {})})

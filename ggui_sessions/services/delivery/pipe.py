"""A card's pipe, which is its queue of actions: storing them, handing them out, putting them back.

An agent takes an action for good, or on a lease. A leased action that is not acknowledged in time
is delivered again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import takewhile
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ggui_sessions.db.statements import Select, Statement, insert, update
from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.documents import Json, json_size
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services import metrics
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards import journal
from ggui_sessions.services.cards.sessions import lock_again, locking

from .signalling import signal_queued

BATCH_BYTES = 4 * 1024 * 1024
ROW_OVERHEAD_BYTES = 1024  # This generously covers an action's ids, times and name.
CHUNK = 25
ANSWER_FIELDS = ["unanswered_since", "hint_seqs"]
PIPE_FIELDS = ["pending_actions", "pending_bytes", "waiting_since", "leased_until", *ANSWER_FIELDS]

_ACTIONS = Select(Action)
_PENDING_AFTER = f"AND consumed_at IS NULL AND seq > %s ORDER BY seq LIMIT {CHUNK}"


@dataclass
class BatchBudget:
    """How many more actions, and bytes, one reply can carry. Its first action always fits."""

    rows: int
    used_bytes: int = 0

    def admits(self, action: Action) -> bool:
        size = action.size + ROW_OVERHEAD_BYTES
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
    # These were delivered earlier and never answered, so the reply reminds the agent of them.
    unanswered: list[Action] = field(default_factory=list)
    was_unanswered_since: datetime | None = None
    by_consume: bool = True  # Awaiting a gate takes its answer's action, and changes no reminder.


@dataclass
class WaitingConsume:
    """A parked consume. If `enqueue` hands it the new action, it sets `delivery`."""

    caller: Caller
    lease_seconds: float | None
    delivery: Delivery | None = None


def enqueue(
    action: Action,
    entry: JournalEntry,
    *,
    waiting: WaitingConsume | None = None,
    changed: Sequence[str] = (),
    reread: bool = False,
) -> None:
    """Store an action with its journal entry. The caller holds the session's lock.

    If nothing is ahead of it, it is stored as already taken by the consume that is `waiting`.
    """
    session, entries = action.session, [entry]
    action.seq, action.fired_at = session.sequence + 1, timezone.now()
    action.size = json_size([action.data, action.context])
    session.stored_bytes += action.size
    if waiting and session.is_idle and _still_has_key(waiting.caller):
        waiting.delivery = Delivery(session, [action], [], session.unanswered_since)
        _mark_delivered(session, [action], waiting.lease_seconds)
        entries.append(_entry(EventType.CONSUMED, [action]))
    else:
        _count_pending(session, joined=[action])
    changed = [*changed, *PIPE_FIELDS]
    journal.record(session, *entries, changed=changed, reread=reread, also=[insert(action)])
    signal_queued(action)


def read_ahead(session_id: str) -> None:
    """Let `take` read its first actions in the round trip that locks the session."""
    _ACTIONS.read_ahead(session=parse_id(session_id), then=(_PENDING_AFTER, [0]))


def take(session: GguiSession, *, budget: BatchBudget, lease_seconds: float | None) -> list[Action]:
    """Hand out the oldest actions of a locked session, unless earlier ones are out on lease."""
    if session.leased_until and session.leased_until <= timezone.now():
        requeue(session, list(_on_lease(session)), reason="lease")
    if session.leased_until or not session.pending_actions:
        return []
    actions = list(takewhile(budget.admits, _pending(session)))
    return actions and hand_out(session, actions, lease_seconds=lease_seconds)


def hand_out(
    session: GguiSession, actions: list[Action], *, lease_seconds: float | None
) -> list[Action]:
    _mark_delivered(session, actions, lease_seconds)
    taken = [update(action, "consumed_at", "deliveries", "awaits_ack") for action in actions]
    _count_pending(session, left=actions)
    _record(session, _entry(EventType.CONSUMED, actions), also=taken)
    return actions


def requeue(session: GguiSession, actions: list[Action], *, reason: str) -> None:
    """Put consumed rows of a locked session on the pipe again, in their old places."""
    consumed = _rows(session, actions).exclude(consumed_at=None)
    _count_pending(session, joined=list(consumed.only("session", "size")))
    consumed.update(consumed_at=None, answer=None)
    if not _on_lease(session).exists():
        session.leased_until = None
    _record(session, _entry(EventType.REQUEUED, actions, {"reason": reason}))


@transaction.atomic
def put_back(delivery: Delivery) -> None:
    """Undo a delivery whose caller left before the reply was written."""
    session = lock_again(delivery.session)
    if delivery.by_consume and session.hint_seqs == delivery.session.hint_seqs:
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

    It runs in the caller's transaction. A session that the caller will lock next is named in
    `also_lock`, so that all are locked in one order and two callers cannot deadlock.
    """
    seqs = defaultdict(list)
    for row_id in row_ids:
        if parsed := parse_row_id(row_id):
            seqs[parsed[0]].append(parsed[1])
    if not seqs:
        return
    for session in locking().filter(pk__in=[*seqs, parse_id(also_lock)], **caller.ownership):
        rows = session.actions.filter(seq__in=seqs[session.id], awaits_ack=True)
        if actions := list(rows.only("session", "seq", "action_id", "consumed_at", "size")):
            lapsed = [action for action in actions if not action.consumed_at]
            _rows(session, lapsed).update(consumed_at=timezone.now())
            rows.update(awaits_ack=False)
            if not _on_lease(session).exists():
                session.leased_until = None
            _count_pending(session, left=lapsed)
            _record(session, _entry(EventType.ACKNOWLEDGED, actions))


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
    session.due_at = None  # The card has had its turn, and goes to the back of its queue.


def _still_has_key(caller: Caller) -> bool:
    try:
        keys.check_still_valid(caller)
    except GguiError:
        return False
    return True


def _pending(session: GguiSession) -> Iterator[Action]:
    """Fetch a few at a time, since actions can be large and a reply may have room for few."""
    after = 0
    while True:
        yield from (page := _ACTIONS.filter(session=session, then=(_PENDING_AFTER, [after])))
        if len(page) < CHUNK:
            return
        after = page[-1].seq


def _on_lease(session: GguiSession) -> QuerySet[Action]:
    return session.actions.filter(awaits_ack=True, consumed_at__isnull=False).order_by("seq")


def _rows(session: GguiSession, actions: list[Action]) -> QuerySet[Action]:
    return session.actions.filter(seq__in=[action.seq for action in actions])


def _count_pending(
    session: GguiSession, *, joined: Sequence[Action] = (), left: Sequence[Action] = ()
) -> None:
    session.pending_actions += len(joined) - len(left)
    size = sum(action.size for action in joined) - sum(action.size for action in left)
    session.pending_bytes = max(session.pending_bytes + size, 0)
    waiting_since = session.waiting_since or timezone.now()
    session.waiting_since = waiting_since if session.pending_actions else None


def _record(session: GguiSession, entry: JournalEntry, *, also: Sequence[Statement] = ()) -> None:
    journal.record(session, entry, changed=PIPE_FIELDS, also=also)


def _entry(event: EventType, actions: list[Action], about: Json | None = None) -> JournalEntry:
    rows = [{"seq": action.seq, "actionId": action.action_id} for action in actions]
    return JournalEntry(type=event, data={"actions": rows, **(about or {})})

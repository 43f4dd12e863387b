"""An open gate's life: it may escalate, and is resolved once, by answers, a timeout or the agent.

A gate is a question that holds up an agent until a person answers.
"""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from ggui_sessions.models import Action, EventType, Gate, GguiSession, JournalEntry, Notice
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.gates import (
    GATE_INTENT,
    KINDS,
    GateSource,
)
from ggui_sessions.protocol.reviews import rejecting_all
from ggui_sessions.protocol.times import earliest, iso
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import journal
from ggui_sessions.services.cards.sessions import (
    lock_again,
    lock_for_holder,
    lock_session,
    locking,
)
from ggui_sessions.services.delivery import pipe
from ggui_sessions.services.notices import outbox
from ggui_sessions.services.polling import PollResult

from . import parties
from .answers import tally_answer

GATE_FIELDS = ["open_gates", "gate_deadline"]
RESOLVED_SHOWN = 100


def answer_gate(
    *, grant: Grant, gate_id: str, action: str, values: Json, source: GateSource | None = None
) -> Gate:
    """The gate stays open if its quorum needs more people."""
    with transaction.atomic():
        session = lock_for_holder(grant)
        close_overdue(session)
        gate = session.gates.filter(pk=parse_id(gate_id)).first()
        if gate and not gate.resolved_at:
            # A card in a chat host uses the agent's key too, so a key proves no person.
            source = source or ("agent" if grant.via == "key" else "user")
            _answer(gate, grant, action, values, source)
            return gate
    raise _not_open(gate)  # Raised after the commit, so that a timeout is not rolled back.


@transaction.atomic
def cancel_gate(*, caller: Caller, gate_id: str) -> Gate:
    """A gate that is already resolved stays as it is."""
    session, gate = _lock_gate(caller, gate_id)
    if not gate.resolved_at:
        values = _unanswered(gate, "The agent withdrew the review.")
        _resolve(session, gate, "cancelled", values, "agent", {"via": "key"})
    return gate


def session_id_of(*, caller: Caller, gate_id: str) -> str:
    found = gates_of(caller).filter(pk=parse_id(gate_id)).values_list("session_id", flat=True)
    if not (session_id := found.first()):
        message = f'Gate "{gate_id}" not found. Use a gateId from ggui_open_gate.'
        raise GguiError(Code.GATE_NOT_FOUND, message)
    return str(session_id)


@transaction.atomic
def poll_gate(
    caller: Caller, gate_id: str, is_last: bool
) -> PollResult[tuple[Gate, list[pipe.Delivery]]]:
    """Read a gate for a long poll, and mark the action that announced its answer as consumed."""
    session, gate = _lock_gate(caller, gate_id)
    taken = []
    if gate.seq and (rows := list(session.actions.filter(seq=gate.seq, consumed_at=None))):
        pipe.hand_out(session, rows, lease_seconds=None)
        taken = [pipe.Delivery(session, rows, by_consume=False)]
    is_resolved = bool(gate.resolved_at)
    return PollResult((gate, taken), is_resolved, session.revision, session.gates_close_at)


def close_overdue(session: GguiSession) -> None:
    """Time out or escalate a locked session's gates that are due. Every read and answer does so."""
    if not _overdue(session):
        return
    now, is_expired = timezone.now(), session.status == "expired"
    due = Q() if is_expired else Q(deadline__lte=now) | Q(escalates_at__lte=now)
    for gate in _open(session).filter(due):
        if is_expired or (gate.deadline and gate.deadline <= now):
            action = KINDS[gate.kind].timeout_action
            values = _unanswered(gate, "Nobody answered in time.")
            _resolve(session, gate, action, values, "policy", {"via": "policy"})
        while gate.escalates_at and gate.escalates_at <= now:
            _escalate(gate)


def close_unwatched(*, limit: int) -> int:
    """Do the same for sessions that nobody reads, so that people and webhooks hear of it on time.

    It returns how many sessions were due.
    """
    now = timezone.now()
    waiting = GguiSession.objects.filter(open_gates__gt=0).values_list("id", flat=True)
    due = {
        *waiting.filter(gate_deadline__lte=now)[:limit],
        *waiting.filter(expires_at__lte=now)[:limit],
    }
    for session_id in due:
        with transaction.atomic():
            for session in locking().filter(pk=session_id):
                close_overdue(session)
    return len(due)


def read_closing_overdue(read: Callable[[], GguiSession]) -> GguiSession:
    """Read a session. Only if a gate is overdue, lock it, resolve the gate and read again."""
    if not _overdue(session := read()):
        return session
    with transaction.atomic():
        close_overdue(lock_again(session))
    return read()


def open_gates(session: GguiSession) -> list[Json]:
    return [gate.wire() for gate in _open(session)] if session.open_gates else []


def resolved_gates(session: GguiSession) -> list[Json]:
    """The latest gates that were resolved in the live epoch, oldest first."""
    resolved = session.gates.filter(epoch=session.epoch, seq__isnull=False).order_by("-seq")
    return [gate.wire() for gate in resolved[:RESOLVED_SHOWN]][::-1]


def _answer(gate: Gate, grant: Grant, action: str, values: Json, source: GateSource) -> None:
    tally = tally_answer(gate, grant, action, values)
    is_repeat = same_json([gate.approvals, gate.values], [tally.approvals, tally.values])
    gate.approvals, gate.values = tally.approvals, tally.values
    parties.add_answerer(gate, grant.subject)
    if tally.is_final:
        _resolve(gate.session, gate, action, tally.values, source, grant.actor)
    elif not is_repeat:
        _record_change(gate, EventType.GATE_ANSWERED, {"answeredLastBy": grant.actor})


def _escalate(gate: Gate) -> None:
    """Take the gate's next step. Each has an entry of its own, however late it is noticed."""
    next(step for step in gate.escalate if "at" not in step)["at"] = iso(timezone.now())
    gate.escalates_at = gate.next_escalation()
    parties.add_audience(gate)
    _record_change(gate, EventType.GATE_ESCALATED, {})
    outbox.tell_people(gate, Notice.Event.GATE_ESCALATED)


def _record_change(gate: Gate, event: EventType, about: Json) -> None:
    gate.epoch = gate.session.epoch
    gate.save()
    _find_next_deadline(gate.session)
    entry = JournalEntry(type=event, data=gate.wire() | about)
    journal.record(gate.session, entry, changed=GATE_FIELDS, reread=True)


def _find_next_deadline(session: GguiSession) -> None:
    soonest = _open(session).aggregate(Min("deadline"), Min("escalates_at"))
    session.gate_deadline = earliest(*soonest.values())


def _unanswered(gate: Gate, why: str) -> Json:
    """The values with which a gate closes if nobody answers it."""
    return rejecting_all(gate.calls, why) if gate.calls else {}


def _resolve(
    session: GguiSession, gate: Gate, action: str, values: Json, source: GateSource, actor: Json
) -> None:
    gate.action, gate.values, gate.source, gate.actor = action, values, source, actor
    gate.resolved_at, gate.epoch, gate.seq = timezone.now(), session.epoch, session.sequence + 1
    gate.escalates_at = None
    gate.save()
    parties.remove_audience(gate)
    session.open_gates -= 1
    _find_next_deadline(session)
    row = Action(
        session=session,
        epoch=session.epoch,
        action_id=str(gate.id),
        name=GATE_INTENT,
        actor=actor,
        # A gate can time out in a job that has already committed, and so must not run again.
        context=session.contract.find_context_defaults(may_defer=False) | session.mirror,
        data=gate.answer(),
    )
    entry = JournalEntry(type=EventType.GATE_RESOLVED, data=gate.wire())
    pipe.enqueue(row, entry, changed=GATE_FIELDS, reread=True)


def _lock_gate(caller: Caller, gate_id: str) -> tuple[GguiSession, Gate]:
    session = lock_session(caller=caller, session_id=session_id_of(caller=caller, gate_id=gate_id))
    close_overdue(session)
    return session, session.gates.get(pk=parse_id(gate_id))


def gates_of(caller: Caller) -> QuerySet[Gate]:
    ownership = {f"session__{field}": value for field, value in caller.ownership.items()}
    return Gate.objects.filter(**ownership).select_related("session")


def _open(session: GguiSession) -> QuerySet[Gate]:
    return session.gates.filter(resolved_at=None).order_by("opened_at")


def _overdue(session: GguiSession) -> bool:
    return bool(session.gates_close_at and session.gates_close_at <= timezone.now())


def _not_open(gate: Gate | None) -> GguiError:
    if not gate:
        return GguiError(Code.GATE_NOT_OPEN, mark("This card has no such gate."))
    message = f"This gate is already closed: {gate.action}, by {gate.source}."
    return GguiError(Code.GATE_NOT_OPEN, message, details={"gate": gate.wire()})

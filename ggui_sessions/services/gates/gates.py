"""Opens gates, and resolves each one once: by an answer, a timeout or the agent cancelling it.

A gate is a question that holds up an agent until a person answers.
"""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.queries import find_or_create
from ggui_sessions.models import Action, EventType, Gate, GguiSession, JournalEntry, SearchText
from ggui_sessions.models.search import folded
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, check_size, dump_json, same_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.protocol.gates import (
    GATE_INTENT,
    KINDS,
    AnsweredBy,
    GateSource,
    answers_contract,
)
from ggui_sessions.protocol.times import earliest
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import journal, storage
from ggui_sessions.services.cards.sessions import (
    lock_again,
    lock_for_holder,
    lock_session,
    refuse_if_expired,
)
from ggui_sessions.services.delivery import pipe
from ggui_sessions.services.polling import PollResult

from .audience import admission

GATE_FIELDS = ["open_gates", "gate_deadline"]
RESOLVED_SHOWN = 100


@dataclass(frozen=True)
class Question:
    kind: str
    title: str
    body: str
    schema: Json | None
    loop_id: str
    tool_execution_id: str
    answered_by: AnsweredBy


def open_gate(
    *,
    caller: Caller,
    question: Question,
    timeout_seconds: float | None,
    session_id: str | None,
    render_own_card: Callable[[], GguiSession],
) -> Gate:
    """Asking the same question again returns the first gate, even after the session expired."""
    place = str(parse_id(session_id)) if session_id else caller.user
    execution = question.tool_execution_id or secrets.token_hex()
    identity = [caller.app.pk, bool(session_id), place, question.loop_id, execution]
    key = hashlib.sha256(dump_json(identity).encode()).hexdigest()
    if timeout_seconds is None and (setting := KINDS[question.kind].timeout_setting):
        timeout_seconds = getattr(conf, setting)

    def create() -> Gate:
        session = (
            lock_session(caller=caller, session_id=session_id) if session_id else render_own_card()
        )
        refuse_if_expired(session)
        storage.refuse_if_full(session.app_id)
        close_overdue(session)
        if session.open_gates >= (limit := conf.MAX_OPEN_GATES):
            message = f"This card is at its limit of {limit} open gates. Cancel one, or wait."
            raise GguiError(Code.LIMIT_EXCEEDED, message)
        gate = Gate(session=session, key=key, epoch=session.epoch, **vars(question))
        if timeout_seconds:
            gate.deadline = gate.opened_at + timedelta(seconds=timeout_seconds)
        gate.save(force_insert=True)
        SearchText.objects.create(gate=gate, text=folded(gate.title))
        session.open_gates += 1
        session.gate_deadline = earliest(session.gate_deadline, gate.deadline)
        entry = JournalEntry(type=EventType.GATE_OPENED, data=gate.wire())
        journal.record(session, entry, changed=GATE_FIELDS, reread=True)
        return gate

    gate = find_or_create(_gates_of(caller).filter(key=key).first, create)
    _refuse_another_question(gate, question)
    return gate


def answer_gate(
    *, grant: Grant, gate_id: str, action: str, values: Json, source: GateSource | None = None
) -> Gate:
    with transaction.atomic():
        session = lock_for_holder(grant)
        close_overdue(session)
        gate = session.gates.filter(pk=parse_id(gate_id)).first()
        if gate and not gate.resolved_at:
            _check_answer(gate, grant, action, values)
            # A card in a chat host uses the agent's key too, so a key proves no person.
            source = source or ("agent" if grant.via == "key" else "user")
            _resolve(session, gate, action, values, source, grant.actor)
            return gate
    raise _not_open(gate)  # Raised after the commit, so that a timeout is not rolled back.


@transaction.atomic
def cancel_gate(*, caller: Caller, gate_id: str) -> Gate:
    """A gate that is already resolved stays as it is."""
    session, gate = _lock_gate(caller, gate_id)
    if not gate.resolved_at:
        _resolve(session, gate, "cancelled", {}, "agent", {"via": "key"})
    return gate


def session_id_of(*, caller: Caller, gate_id: str) -> str:
    found = _gates_of(caller).filter(pk=parse_id(gate_id)).values_list("session_id", flat=True)
    if not (session_id := found.first()):
        message = f'Gate "{gate_id}" not found. Use a gateId from ggui_open_gate.'
        raise GguiError(Code.GATE_NOT_FOUND, message)
    return str(session_id)


@transaction.atomic
def poll_gate(caller: Caller, gate_id: str, is_last: bool) -> PollResult[Gate]:
    """Read a gate for a long poll, and mark the action that announced its answer as consumed."""
    session, gate = _lock_gate(caller, gate_id)
    if gate.seq and (rows := list(session.actions.filter(seq=gate.seq, consumed_at=None))):
        pipe.hand_out(session, rows, lease_seconds=None)
    return PollResult(gate, bool(gate.resolved_at), session.revision, session.gates_close_at)


def close_overdue(session: GguiSession) -> None:
    """Resolve a locked session's overdue gates. No timer does it: every read and answer does."""
    if not _overdue(session):
        return
    overdue = _open(session)
    if session.status == "active":
        overdue = overdue.filter(deadline__lte=timezone.now())
    for gate in overdue:
        _resolve(session, gate, KINDS[gate.kind].timeout_action, {}, "policy", {"via": "policy"})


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


def _refuse_another_question(gate: Gate, question: Question) -> None:
    """An answer covers exactly what was shown, so it must never be returned for anything else."""

    def audience(answered_by: AnsweredBy) -> str | set[str]:
        return answered_by if isinstance(answered_by, str) else set(answered_by)

    alike = {
        "kind": gate.kind == question.kind,
        "title": gate.title == question.title,
        "body": gate.body == question.body,
        "schema": same_json(gate.schema, question.schema),
        "answeredBy": audience(gate.answered_by) == audience(question.answered_by),
    }
    if differing := [name for name, same in alike.items() if not same]:
        message = (
            f'The toolExecutionId "{question.tool_execution_id}" already names the gate {gate.id}, '
            f"which differs in: {', '.join(differing)}. Nothing was asked. "
            "Use a new toolExecutionId for a new question."
        )
        raise GguiError(Code.GATE_CONFLICT, message)


def _check_answer(gate: Gate, grant: Grant, action: str, values: Json) -> None:
    if not (viewer := admission(grant, gate.answered_by)).may_answer:
        raise GguiError(Code.FORBIDDEN, viewer.explanation)
    check_size(values, name="values", max_bytes=conf.MAX_ACTION_BYTES)
    contract = Contract.load(dump_json(answers_contract(gate.kind, gate.schema)))
    advice = f"A {gate.kind} gate takes: {', '.join(contract.actions)}. It is still open."
    refuse_violations(contract.action_violations(action, values), advice=advice)


def _resolve(
    session: GguiSession, gate: Gate, action: str, values: Json, source: GateSource, actor: Json
) -> None:
    gate.action, gate.values, gate.source, gate.actor = action, values, source, actor
    gate.resolved_at, gate.epoch, gate.seq = timezone.now(), session.epoch, session.sequence + 1
    gate.save()
    session.open_gates -= 1
    session.gate_deadline = _open(session).aggregate(soonest=Min("deadline"))["soonest"]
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


def _gates_of(caller: Caller) -> QuerySet[Gate]:
    ownership = {f"session__{field}": value for field, value in caller.ownership.items()}
    return Gate.objects.filter(**ownership).select_related("session")


def _open(session: GguiSession) -> QuerySet[Gate]:
    return session.gates.filter(resolved_at=None).order_by("opened_at")


def _overdue(session: GguiSession) -> bool:
    return bool(session.gates_close_at and session.gates_close_at <= timezone.now())


def _not_open(gate: Gate | None) -> GguiError:
    if not gate:
        return GguiError(Code.GATE_NOT_OPEN, "This card has no such gate.")
    message = f"This gate is already closed: {gate.action}, by {gate.source}."
    return GguiError(Code.GATE_NOT_OPEN, message, details={"gate": gate.wire()})

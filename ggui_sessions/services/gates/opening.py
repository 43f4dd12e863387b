"""Opens a gate. Asking the same question again finds the first gate."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from ggui_sessions.conf import conf
from ggui_sessions.db.queries import find_or_create
from ggui_sessions.models import EventType, Gate, GguiSession, JournalEntry, Notice, SearchText
from ggui_sessions.models.search import folded
from ggui_sessions.protocol.audiences import AnsweredBy, audience_of
from ggui_sessions.protocol.documents import Json, dump_json, same_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.gates import KINDS
from ggui_sessions.protocol.times import earliest
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards import journal, storage
from ggui_sessions.services.cards.sessions import lock_session, refuse_if_expired
from ggui_sessions.services.notices import outbox

from . import parties
from .audience import refuse_impossible
from .gates import GATE_FIELDS, close_overdue, gates_of


@dataclass(frozen=True)
class Question:
    kind: str
    title: str
    body: str
    schema: Json | None
    calls: list[Json] | None
    loop_id: str
    tool_execution_id: str
    answered_by: AnsweredBy
    quorum: int
    escalate: list[Json]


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
        # The people to whom a gate escalates last get the whole of the default time.
        last_step = max((step["afterSeconds"] for step in question.escalate), default=0)
        timeout_seconds = last_step + getattr(conf, setting)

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
        refuse_impossible(gate.rules(), session.app_id)
        if timeout_seconds:
            gate.deadline = gate.opened_at + timedelta(seconds=timeout_seconds)
        gate.escalates_at = gate.next_escalation()
        gate.save(force_insert=True)
        parties.add_audience(gate)
        SearchText.objects.create(gate=gate, text=folded(gate.title))
        session.open_gates += 1
        session.gate_deadline = earliest(session.gate_deadline, gate.deadline, gate.escalates_at)
        entry = JournalEntry(type=EventType.GATE_OPENED, data=gate.wire())
        journal.record(session, entry, changed=GATE_FIELDS, reread=True)
        outbox.tell_people(gate, Notice.Event.GATE_OPENED)
        return gate

    gate = find_or_create(gates_of(caller).filter(key=key).first, create)
    _refuse_another_question(gate, question)
    return gate


def _refuse_another_question(gate: Gate, question: Question) -> None:
    """An answer covers exactly what was shown, so it must never be returned for anything else."""
    alike = {
        "kind": gate.kind == question.kind,
        "title": gate.title == question.title,
        "body": gate.body == question.body,
        "schema": same_json(gate.schema, question.schema),
        "calls": same_json(gate.calls, question.calls),
        "answeredBy": _admit_alike(gate.answered_by, question.answered_by),
        "quorum": gate.quorum == question.quorum,
        "escalate": len(gate.escalate) == len(question.escalate)
        and all(
            old["afterSeconds"] == new["afterSeconds"] and _admit_alike(old["to"], new["to"])
            for old, new in zip(gate.escalate, question.escalate, strict=True)
        ),
    }
    if differing := [name for name, same in alike.items() if not same]:
        message = (
            f'The toolExecutionId "{question.tool_execution_id}" already names the gate {gate.id}, '
            f"which differs in: {', '.join(differing)}. Nothing was asked. "
            "Use a new toolExecutionId for a new question."
        )
        raise GguiError(Code.GATE_CONFLICT, message)


def _admit_alike(one: AnsweredBy, other: AnsweredBy) -> bool:
    return audience_of(one).is_like(audience_of(other))

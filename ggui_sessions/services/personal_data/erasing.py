"""Erases what a person typed, and replaces their name. Every journal entry keeps its place.

This is the only code that rewrites history. Each card is one transaction, so an erasure that was
cut short is finished by running it again.
"""

import secrets
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.db.models import Model, Sum
from django.utils import timezone

from ggui_sessions.models import EventType, GateParty, GguiSession, JournalEntry
from ggui_sessions.protocol.audiences import audiences_of
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.views import with_gate_view
from ggui_sessions.services.cards import journal, storage
from ggui_sessions.services.cards.sessions import locking
from ggui_sessions.services.delivery import tasks
from ggui_sessions.services.delivery.pipe import PIPE_FIELDS
from ggui_sessions.services.files.removal import discard
from ggui_sessions.services.gates import gates
from ggui_sessions.services.inspection.exports import read_in_chunks

from .finding import Traces
from .gate_records import GateEraser

GATE_COLUMNS = {
    "answeredBy": "answered_by",
    "escalate": "escalate",
    "approvals": "approvals",
    "actor": "actor",
    "values": "values",
}


def erase(traces: Traces, *, by: str) -> int:
    """Return how many cards held something of the person's."""
    pseudonym = f"erased-{secrets.token_hex(4)}"
    traces.inboxes().delete()  # Their inbox's links end first, so that they add nothing meanwhile.
    session_ids = traces.session_ids()
    for session_id in session_ids:
        _erase_on_card(traces, session_id, pseudonym, by=pseudonym if by == traces.subject else by)
    traces.components().update(author=pseudonym)
    for rows in traces.made_with_token():
        rows.update(owner=pseudonym)
    traces.tasks().delete()
    return len(session_ids)


@transaction.atomic
def _erase_on_card(traces: Traces, session_id: UUID, pseudonym: str, *, by: str) -> None:
    if not (session := locking().filter(pk=session_id).first()):
        return
    traces = replace(traces, session_id=session_id)
    answered = {str(pk) for pk in traces.answered_gates().values_list("id", flat=True)}
    card = _Card(session, traces, GateEraser(traces.subject, pseudonym, answered))
    card.close_gates_that_depend_on_the_name()
    card.erase_history(actions := card.erase_actions())
    if actions or answered:  # A task's result may quote them without the person's name.
        tasks.forget_card(session)
    card.erase_gates()
    discard(session, traces.files())
    traces.refusals().delete()
    traces.notices().delete()
    if session.owner == traces.owner:
        session.owner = pseudonym
    card.recount()
    entry = JournalEntry(type=EventType.PRIVATE, data={"deed": "erased a person's data", "by": by})
    changed = ["owner", "mirror", "host_context", *PIPE_FIELDS]
    journal.record(session, entry, changed=changed, reread=True)


@dataclass(frozen=True)
class _Card:
    session: GguiSession
    traces: Traces
    eraser: GateEraser

    def close_gates_that_depend_on_the_name(self) -> None:
        """Once renamed, the person could approve twice, or approve what excepts them."""
        now = timezone.now()
        for gate in self.session.gates.filter(resolved_at=None):
            audiences = audiences_of(gate.rules(), with_later=True)
            is_excepted = any(self.traces.subject in audience.excepted for audience in audiences)
            if is_excepted or str(gate.id) in self.eraser.answered_ids:
                _rewrite(gate, deadline=now)
                self.session.gate_deadline = now
        gates.close_overdue(self.session)

    def erase_actions(self) -> dict[int, int]:
        """Return the epoch of each erased action, by its `seq`."""
        own = self.traces.actions().exclude(name=GATE_INTENT)
        epochs = dict(own.values_list("seq", "epoch"))
        # Without its data, an action that still waits could only mislead the agent.
        own.filter(consumed_at=None).update(consumed_at=timezone.now())
        for action in read_in_chunks(own.defer("data", "context"), "seq"):
            blank: Json = {"data": None, "context": {}, "awaits_ack": False, "size": 0}
            answer = action.answer and _outcome_only(action.answer)
            _rewrite(action, actor=self.eraser.actor(action.actor), answer=answer, **blank)
        for row in read_in_chunks(self.session.actions.filter(name=GATE_INTENT), "seq"):
            if row.data["gateId"] in self.eraser.answered_ids:
                actor, data = self.eraser.actor(row.actor), self.eraser.erased(row.data)
                _rewrite(row, actor=actor, data=data, context={})
            elif row.epoch in epochs.values():  # It holds a copy of the context that they synced.
                _rewrite(row, context={})
        if epochs:
            self.session.mirror, self.session.host_context = {}, None
            self.session.hint_seqs = [seq for seq in self.session.hint_seqs if seq not in epochs]
        return epochs

    def erase_history(self, actions: dict[int, int]) -> None:
        entries = self.session.journal.exclude(type__in=journal.WITH_PROPS)
        for entry in read_in_chunks(entries.only("session", "seq", "type", "data"), "seq"):
            if (data := self._erased_entry(entry, actions)) != entry.data:
                _rewrite(entry, data=data)
        epochs = self.session.epochs.only("session", "number", "gates", "context")
        for epoch in read_in_chunks(epochs, "number"):
            context = {} if epoch.number in actions.values() else epoch.context
            _rewrite(epoch, context=context, gates=[*map(self.eraser.erased, epoch.gates)])

    def erase_gates(self) -> None:
        for gate in read_in_chunks(self.session.gates.all(), "pk"):
            stored = {key: getattr(gate, name) or {} for key, name in GATE_COLUMNS.items()}
            erased = self.eraser.erased({"gateId": str(gate.id), "kind": gate.kind, **stored})
            changed = {key for key in stored if stored[key] and erased[key] != stored[key]}
            _rewrite(gate, **{GATE_COLUMNS[key]: erased[key] for key in changed})
        parties = GateParty.objects.filter(gate__session=self.session, name=self.traces.subject)
        parties.exclude(role=GateParty.Role.GROUP).delete()

    def recount(self) -> None:
        session, pending = self.session, self.session.actions.filter(consumed_at=None)
        session.pending_actions = pending.count()
        session.pending_bytes = pending.aggregate(size=Sum("size", default=0))["size"]
        if not session.pending_actions:
            session.waiting_since = None
        if not session.actions.filter(awaits_ack=True, consumed_at__isnull=False).exists():
            session.leased_until = None
        storage.recount(session)

    def _erased_entry(self, entry: JournalEntry, actions: dict[int, int]) -> Json:
        data: Json = entry.data
        if entry.type == EventType.SUBMITTED and entry.seq in actions:
            blank = {"payload": data["payload"] | {"data": None}, "uiContext": {}, "erased": True}
            return data | blank | {"actor": self.eraser.actor(data["actor"])}
        if entry.type == EventType.ANSWERED:
            rows = [_outcome_only(row) if row["seq"] in actions else row for row in data["actions"]]
            return data | {"actions": rows}
        if entry.type == EventType.PRIVATE and data["by"] == self.traces.subject:
            return data | {"by": self.eraser.pseudonym}
        if entry.type.startswith("gate.") and (erased := self.eraser.erased(data)) != data:
            return with_gate_view(erased)
        return data


def _outcome_only(answer: Json) -> Json:
    """An agent's message about an action often quotes it."""
    return {key: part for key, part in answer.items() if key not in ("message", "fields")}


def _rewrite(row: Model, **values: object) -> None:
    """History's rows refuse `save`."""
    type(row)._default_manager.filter(pk=row.pk).update(**values)

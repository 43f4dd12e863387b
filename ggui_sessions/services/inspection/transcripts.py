"""A host session's transcript: its cards' epochs, actions, refusals and gates, in time order."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet, Value

from ggui_sessions.models import (
    SHOWN_COLUMNS,
    Action,
    Epoch,
    Gate,
    GguiSession,
    HostSession,
    Refusal,
)

from .faults import ActionProgress, progress_of

PAGE_SIZE = 40
# These mark each row's table. Rows with the same time are sorted in this order.
CARD, GATE, ACTION, REFUSAL = range(4)


@dataclass(frozen=True)
class Turn:
    """One of `epoch`, `gate`, `progress` and `refusal` is set."""

    at: datetime
    session: GguiSession
    epoch: int | None = None
    gate: Gate | None = None
    progress: ActionProgress | None = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Transcript:
    turns: list[Turn]
    has_earlier: bool


def read_transcript(host_session: HostSession, *, page: int) -> Transcript:
    """Page 1 is the end of the chat, since that is usually what an operator is looking for."""
    siblings = host_session.sessions.all()
    epochs = Epoch.objects.filter(session__in=siblings)
    gates = Gate.objects.filter(session__in=siblings)
    actions = Action.objects.filter(session__in=siblings)
    refusals = Refusal.objects.filter(session__in=siblings)
    start = (page - 1) * PAGE_SIZE
    queries = [
        _keys(siblings, CARD, "epoch_opened_at", "id", "epoch"),
        _keys(epochs, CARD, "opened_at", "session", "number"),
        _keys(gates, GATE, "opened_at", "session", "epoch"),
        _keys(actions, ACTION, "fired_at", "session", "id"),
        _keys(refusals, REFUSAL, "refused_at", "session", "id"),
    ]
    merged = queries[0].union(*queries[1:], all=True).order_by("-at", "-table", "-card", "-row")
    keys = list(merged[start : start + PAGE_SIZE + 1])
    has_earlier, keys = len(keys) > PAGE_SIZE, keys[:PAGE_SIZE]

    sessions = siblings.defer(*SHOWN_COLUMNS, "mirror").in_bulk({card for _, _, card, _ in keys})
    actions = actions.filter(pk__in=[pk for _, table, _, pk in keys if table == ACTION])
    progresses = {progress.action.pk: progress for progress in progress_of(actions)}
    asked = list(gates.filter(opened_at__in=[at for at, table, _, _ in keys if table == GATE]))
    refused = refusals.in_bulk([pk for _, table, _, pk in keys if table == REFUSAL])
    turns = []
    for at, table, card, row in reversed(keys):
        if not (session := sessions.get(card)):
            continue  # It was deleted meanwhile.
        if table == CARD:
            turns.append(Turn(at, session, epoch=row))
        elif table == ACTION and row in progresses:
            turns.append(Turn(at, session, progress=progresses[row]))
        elif table == REFUSAL and row in refused:
            turns.append(Turn(at, session, refusal=refused[row]))
        elif gate := next((g for g in asked if (g.opened_at, g.session_id) == (at, card)), None):
            asked.remove(gate)
            gate.session = session
            turns.append(Turn(at, session, gate=gate))
    return Transcript(turns, has_earlier)


def _keys(rows: QuerySet[Any], table: int, at: str, card: str, row: str) -> QuerySet[Any, Any]:
    """Four columns of each row, enough to sort rows of different tables and fetch them later."""
    keys: QuerySet[Any] = rows.annotate(at=F(at), table=Value(table), card=F(card), row=F(row))
    return keys.values_list("at", "table", "card", "row")

"""One chat in time order: every sibling card's epochs, with the actions and gates between them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet, Value

from ggui_sessions.models import SHOWN_COLUMNS, Action, Epoch, Gate, GguiSession, HostSession

from .faults import ActionProgress, progress_of

PAGE = 40
# At the same instant, they come in this order.
CARD, GATE, ACTION = range(3)


@dataclass(frozen=True)
class Turn:
    """One of `epoch`, `gate` and `progress` is set."""

    at: datetime
    session: GguiSession
    epoch: int | None = None
    gate: Gate | None = None
    progress: ActionProgress | None = None


@dataclass(frozen=True)
class Transcript:
    turns: list[Turn]
    has_earlier: bool


def read_transcript(host_session: HostSession, *, page: int) -> Transcript:
    """Page 1 is the end of the chat, where a complaint usually is."""
    siblings = host_session.sessions.all()
    gates = Gate.objects.filter(session__in=siblings)
    start = (page - 1) * PAGE
    parts = [
        _marks(siblings, CARD, "epoch_opened_at", "id", "epoch"),
        _marks(Epoch.objects.filter(session__in=siblings), CARD, "opened_at", "session", "number"),
        _marks(gates, GATE, "opened_at", "session", "epoch"),
        _marks(Action.objects.filter(session__in=siblings), ACTION, "fired_at", "session", "id"),
    ]
    merged = parts[0].union(*parts[1:], all=True).order_by("-at", "-part", "-card", "-which")
    marks = list(merged[start : start + PAGE + 1])
    has_earlier, marks = len(marks) > PAGE, marks[:PAGE]

    sessions = siblings.defer(*SHOWN_COLUMNS, "mirror").in_bulk({card for _, _, card, _ in marks})
    actions = Action.objects.filter(pk__in=[pk for _, part, _, pk in marks if part == ACTION])
    progresses = {progress.action.pk: progress for progress in progress_of(actions)}
    asked = list(gates.filter(opened_at__in=[at for at, part, _, _ in marks if part == GATE]))
    turns = []
    for at, part, card, which in reversed(marks):
        if not (session := sessions.get(card)):
            continue  # It was deleted meanwhile.
        if part == CARD:
            turns.append(Turn(at, session, epoch=which))
        elif part == ACTION and which in progresses:
            turns.append(Turn(at, session, progress=progresses[which]))
        elif gate := next((g for g in asked if (g.opened_at, g.session_id) == (at, card)), None):
            asked.remove(gate)
            gate.session = session
            turns.append(Turn(at, session, gate=gate))
    return Transcript(turns, has_earlier)


def _marks(rows: QuerySet[Any], part: int, at: str, card: str, which: str) -> QuerySet[Any, Any]:
    """Just enough of each row to sort it among the others, and to find it again."""
    marks: QuerySet[Any] = rows.annotate(at=F(at), part=Value(part), card=F(card), which=F(which))
    return marks.values_list("at", "part", "card", "which")

"""An agent's answers to actions: done, refused, or only seen. They travel in the journal."""

from collections.abc import Sequence

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import update
from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.arguments import ActionAnswer
from ggui_sessions.protocol.documents import Json, check_size
from ggui_sessions.protocol.errors import Violation, refuse_violations
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services.cards import journal

from . import pipe

# Actions are picked up in order, so the unanswered ones are the newest. Looking no further back
# keeps an answer as cheap on an old card as on a new one.
NEWEST_ACTIONS = 200
_SHORT_COLUMNS = ("session", "seq", "action_id", "name", "consumed_at", "answer")


def answer_actions(session: GguiSession, answers: Sequence[ActionAnswer]) -> None:
    """Record the outcomes of some actions of a locked session. A repeat changes nothing."""
    check_size([a.wire() for a in answers], name="answers", max_bytes=conf.MAX_ACTION_BYTES)
    named = _named_actions(session, answers)
    outcomes = {
        action: answer.model_dump(exclude={"id"}, exclude_none=True)
        for action, answer in zip(named, answers, strict=True)
        if action.name != GATE_INTENT
    }
    if not (new := {action: said for action, said in outcomes.items() if said != action.answer}):
        return
    for action, said in new.items():
        action.answer = said
    if set(_unanswered(session)) <= set(named):
        pipe.mark_answered(session)
    seqs = {action.seq for action in named}
    session.hint_seqs = [seq for seq in session.hint_seqs if seq not in seqs]
    entry, saved = _entry(new), [update(action, "answer") for action in new]
    journal.record(session, entry, changed=pipe.ANSWER_FIELDS, also=saved)


def answer_without_change(session: GguiSession) -> None:
    """Tell the senders of all unanswered actions that the agent reacted and changed nothing."""
    actions = _unanswered(session)
    changed = pipe.mark_answered(session)
    if actions:
        journal.record(session, _entry({action: {} for action in actions}), changed=changed)
    else:
        session.save(update_fields=changed)


def _named_actions(session: GguiSession, answers: Sequence[ActionAnswer]) -> list[Action]:
    ids = [pipe.parse_row_id(answer.id) for answer in answers]
    delivered = session.actions.filter(seq__in=[id[1] for id in ids if id], deliveries__gt=0)
    found = {(session.id, action.seq): action for action in delivered.only(*_SHORT_COLUMNS)}
    violations = [
        Violation(f"answers[{index}].id", "is not the id of an event consumed from this card")
        for index, id in enumerate(ids)
        if id not in found
    ]
    advice = f'Copy the `id` of the event from ggui_consume. It starts with "{session.id}.".'
    refuse_violations(violations, advice=advice)
    return [found[id] for id in ids if id]


def _unanswered(session: GguiSession) -> list[Action]:
    """The actions that were picked up since the last repaint and have no answer, oldest first."""
    if not (since := session.unanswered_since):
        return []
    consumed = session.actions.filter(consumed_at__isnull=False).only(*_SHORT_COLUMNS)
    return [
        action
        for action in reversed(consumed.order_by("-seq")[:NEWEST_ACTIONS])
        if action.consumed_at and action.consumed_at >= since
        if action.name != GATE_INTENT and not action.answer
    ]


def _entry(outcomes: dict[Action, Json]) -> JournalEntry:
    rows = [
        {"seq": action.seq, "actionId": action.action_id, **said}
        for action, said in outcomes.items()
    ]
    return JournalEntry(type=EventType.ANSWERED, data={"actions": rows})

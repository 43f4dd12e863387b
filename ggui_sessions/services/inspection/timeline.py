"""The admin's timeline of a session: each journal entry, with its action or change of props."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ggui_sessions.models import EventType, GguiSession, JournalEntry, large_props
from ggui_sessions.protocol.changes import apply_change
from ggui_sessions.protocol.documents import Json

from .differences import Difference, differences
from .faults import ActionProgress, progress_of

DIFFERENCES_SHOWN = 20


@dataclass(frozen=True)
class Step:
    entry: JournalEntry
    progress: ActionProgress | None
    differences: list[Difference]
    more_differences: bool


def kept_seqs(session: GguiSession) -> range:
    """The numbers of the stored entries, newest first. They have no gaps, so need no query."""
    return range(session.sequence, session.horizon, -1)


def steps(session: GguiSession, seqs: Sequence[int]) -> list[Step]:
    """The steps for `seqs`, which is one page of `kept_seqs`, newest first."""
    if not seqs:
        return []
    span = (seqs[-1], seqs[0])
    progresses = {h.action.seq: h for h in progress_of(session.actions.filter(seq__range=span))}
    props = props_at(session, seqs[-1] - 1)
    found = []
    for entry in session.journal.filter(seq__range=span).order_by("seq"):
        before = {} if entry.type == EventType.CREATED else props
        if entry.props is not None:
            props = entry.props
        elif entry.change is not None and props is not None:
            props = apply_change(props, entry.change)
        changes = differences(before, props) if before is not None else iter(())
        shown = list(islice(changes, DIFFERENCES_SHOWN))
        found.append(Step(entry, progresses.get(entry.seq), shown, any(changes)))
    return found[::-1]


def props_at(session: GguiSession, seq: int) -> Json | None:
    """The props just after entry `seq`, or None if the sweep has deleted the entries needed."""
    try:
        return large_props.props_at(session.id, seq)
    except JournalEntry.DoesNotExist:
        return None

"""A session's view, which is made at render and made again at each repaint."""

from dataclasses import dataclass

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.contracts import Finding
from ggui_sessions.protocol.documents import Json, check_size
from ggui_sessions.protocol.views import (
    CardView,
    guessed_view,
    keeps_view,
    make_view,
    merge_hints,
    read_hints,
    with_repaints,
)


@dataclass(frozen=True)
class ViewChange:
    view: Json
    hints: Json | None
    changed: list[str]  # The session's fields that differ.
    warnings: list[str]


def start(session: GguiSession, given: Json) -> list[Finding]:
    """Give a new session its view, and say what a person could not do with it."""
    session.view_hints = _hints(session, session.props, given)
    made = make_view(
        intent=session.intent,
        contract=session.contract,
        props=session.props,
        hints=session.view_hints,
    )
    session.stored_view = made.view
    return [] if session.component else made.warnings


def after_repaint(session: GguiSession, props: Json, given: Json | None) -> ViewChange:
    """The view that these props would get. The session is not changed."""
    hints = session.view_hints if given is None else _hints(session, props, given)
    previous = session.stored_view or {}
    made = CardView(previous, [])
    if given is not None or not (previous and keeps_view(previous, session.props, props)):
        made = make_view(
            # The agent of a card from before views did not know that people would read its intent.
            intent="" if hints is None else session.intent,
            contract=session.contract,
            props=props,
            hints=hints or {},
            previous=previous if hints == session.view_hints else None,
        )
    view = with_repaints(
        made.view,
        previous,
        contract=session.contract,
        before=session.props,
        after=props,
        stream_seq=session.stream_seq,
    )
    differences = {
        "stored_view": view != session.stored_view,
        "view_hints": hints != session.view_hints,
    }
    warnings = [] if given is None else [f"{one.path}: {one.message}" for one in made.warnings]
    return ViewChange(view, hints, [name for name in differences if differences[name]], warnings)


def at_entry(session: GguiSession, seq: int, props: Json) -> Json:
    """The view just after a journal entry."""
    entries = session.journal.filter(view__isnull=False, seq__lte=seq).order_by("-seq")
    view: Json | None = entries.values_list("view", flat=True).first()
    return guessed_view(session.contract, props) if view is None else view


def _hints(session: GguiSession, props: Json, given: Json) -> Json:
    check_size(given, name="view", max_bytes=conf.MAX_CONTRACT_BYTES)
    read = read_hints(given, contract=session.contract, props=props) if given else {}
    return merge_hints(session.view_hints or {}, read)

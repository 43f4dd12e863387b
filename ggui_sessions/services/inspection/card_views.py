"""The data from which the admin draws a card: now, in a frozen epoch, or at a journal entry.

Each result is a `CardView` of renderer/wire/types.ts. None holds a credential.
"""

from itertools import chain

from django.db.models import Q

from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services.cards import streams, views
from ggui_sessions.services.themes import choosing, looks

from .timeline import props_at

DELIVERIES_SHOWN = 10


def version(session: GguiSession) -> str:
    """A string that changes whenever `current` would, so that a poll can skip unchanged data."""
    moments = (session.last_activity_at, session.unanswered_since)
    return f"{session.revision} {session.status} {[at and at.timestamp() for at in moments]}"


def current(session: GguiSession) -> Json:
    return _shared_fields(session) | {
        "state": "expired" if session.status == "expired" else "readonly",
        "props": session.props,
        "view": session.view,
        "context": session.context,
        "streamItems": list(chain(*streams.as_shown(session).values())),
        "deliveries": _unanswered_actions(session),
    }


def of_epoch(session: GguiSession, number: int) -> Json | None:
    if number == session.epoch:
        return current(session)
    if not (epoch := session.epochs.filter(number=number).first()):
        return None
    return _shared_fields(session) | {
        "epoch": number,
        "state": "frozen",
        "props": epoch.props,
        "view": epoch.view,
        "look": looks.look_of(choosing.frozen_theme(epoch)),
        "context": epoch.context,
        "streamItems": list(chain(*epoch.streams.values())),
    }


def at_entry(session: GguiSession, seq: int) -> Json | None:
    """The card just after entry `seq`. The journal has no context, so use the last action's."""
    if not session.horizon < seq <= session.sequence or (props := props_at(session, seq)) is None:
        return None
    contexts = session.actions.filter(seq__lte=seq).order_by("-seq").values_list("context")
    (context,) = contexts.first() or (session.contract.context_defaults,)
    epoch = session.epochs.filter(last_seq__lt=seq).count()
    view = views.at_entry(session, seq, props)
    return _shared_fields(session) | {
        "epoch": epoch,
        "props": props,
        "view": view,
        "context": context,
    }


def only_question(session: GguiSession, view: Json) -> str | None:
    """The title of the gate, if the card was rendered only to hold one."""
    if any(view["contract"].values()) or view["props"] or view["componentCode"]:
        return None
    return session.gates.order_by("opened_at").values_list("title", flat=True).first()


def _shared_fields(session: GguiSession) -> Json:
    return {
        "sessionId": str(session.id),
        "appId": session.app.name,
        "contract": session.contract.document,
        "componentCode": session.component_code,
        "look": looks.look_of(choosing.live_theme(session)),
        "epoch": session.epoch,
        "state": "readonly",
        "connection": "online",
        "streamItems": [],
        "deliveries": [],
    }


def _unanswered_actions(session: GguiSession) -> list[Json]:
    """The status of each unanswered action, as the person's own card shows it."""
    if not session.pending_actions and not session.unanswered_since:
        return []
    outstanding = Q(consumed_at=None)
    if session.unanswered_since:
        outstanding |= Q(consumed_at__gte=session.unanswered_since, answer__isnull=True)
    actions = session.actions.filter(outstanding, epoch=session.epoch).exclude(name=GATE_INTENT)
    return [
        {
            "actionId": action.action_id,
            "name": action.name,
            "data": action.data,
            "status": "picked-up" if action.consumed_at else "unheard",
        }
        for action in reversed(actions.order_by("-seq")[:DELIVERIES_SHOWN])
    ]

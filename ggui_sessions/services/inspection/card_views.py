"""A card as the renderer draws it: now, as an epoch froze it, or just after a journal entry.

Each is a `CardView` of renderer/wire/types.ts. None holds a credential.
"""

from itertools import chain

from django.db.models import Q

from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services.cards import streams, views

from .timeline import props_at

DELIVERIES_SHOWN = 10


def version(session: GguiSession) -> str:
    """It differs whenever `current` would."""
    moments = (session.last_activity_at, session.unanswered_since)
    return f"{session.revision} {session.status} {[at and at.timestamp() for at in moments]}"


def current(session: GguiSession) -> Json:
    return _view(session) | {
        "state": "expired" if session.status == "expired" else "readonly",
        "props": session.props,
        "view": session.view,
        "context": session.context,
        "streamItems": list(chain(*streams.as_shown(session).values())),
        "deliveries": _outstanding(session),
    }


def of_epoch(session: GguiSession, number: int) -> Json | None:
    if number == session.epoch:
        return current(session)
    if not (epoch := session.epochs.filter(number=number).first()):
        return None
    return _view(session) | {
        "epoch": number,
        "state": "frozen",
        "props": epoch.props,
        "view": epoch.view,
        "context": epoch.context,
        "streamItems": list(chain(*epoch.streams.values())),
    }


def at_entry(session: GguiSession, seq: int) -> Json | None:
    """The journal holds no streams or context syncs, so the latest action's context serves."""
    if not session.horizon < seq <= session.sequence or (props := props_at(session, seq)) is None:
        return None
    contexts = session.actions.filter(seq__lte=seq).order_by("-seq").values_list("context")
    (context,) = contexts.first() or (session.contract.context_defaults,)
    epoch = session.epochs.filter(last_seq__lt=seq).count()
    view = views.at_entry(session, seq, props)
    return _view(session) | {"epoch": epoch, "props": props, "view": view, "context": context}


def _view(session: GguiSession) -> Json:
    return {
        "sessionId": str(session.id),
        "appId": session.app.name,
        "contract": session.contract.document,
        "componentCode": session.component_code,
        "epoch": session.epoch,
        "state": "readonly",
        "connection": "online",
        "streamItems": [],
        "deliveries": [],
    }


def _outstanding(session: GguiSession) -> list[Json]:
    """The person's card says how far each unanswered action has come, so this one does too."""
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

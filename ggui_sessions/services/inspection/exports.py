"""Sessions as JSON Lines: a line for each session, then one for each piece of its history."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from ggui_sessions.models import Action, GguiSession
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.cards import journal, streams

CHUNK = 50  # Rows can be megabytes each.


def export_lines(sessions: QuerySet[GguiSession]) -> Iterator[str]:
    """No cursor or transaction stays open between chunks, so a slow reader holds nothing up."""
    whole = sessions.defer(None).select_related("app", "host_session")
    for session in _in_order(whole, "pk"):
        for record, fields in _records(session):
            # ASCII, so that no text can end a line or drive a terminal.
            line = {"record": record, "sessionId": str(session.id), **fields}
            yield json.dumps(line, separators=(",", ":")) + "\n"


def session_record(session: GguiSession) -> Json:
    return {
        "sessionId": str(session.id),
        "appId": session.app.name,
        "hostSession": session.host_session and session.host_session.wire(),
        "intent": session.intent,
        "ref": session.ref or None,
        "queue": session.queue or None,
        "owner": session.owner or None,
        "blueprintId": f"bp_{session.blueprint_id}",
        "status": session.status,
        "createdAt": iso(session.created_at),
        "lastActivityAt": iso(session.last_activity_at),
        "expiresAt": _moment(session.expires_at),
        "evictedAt": _moment(session.evicted_at),
        "epoch": session.epoch,
        "sequence": session.sequence,
        "horizon": session.horizon,
        "pendingActions": session.pending_actions,
        "contract": session.contract.document,
        "props": session.props,
        "view": session.view,
        "context": session.context,
        "hostContext": session.host_context,
        "streams": streams.as_shown(session),
    }


def action_record(action: Action) -> Json:
    return {
        "id": action.wire_id,
        "seq": action.seq,
        "epoch": action.epoch,
        "actionId": action.action_id,
        "name": action.name,
        "data": action.data,
        "context": action.context,
        "actor": action.actor,
        "firedAt": iso(action.fired_at),
        "consumedAt": _moment(action.consumed_at),
        "deliveries": action.deliveries,
        "awaitsAck": action.awaits_ack,
        "answer": action.answer,
    }


def _records(session: GguiSession) -> Iterator[tuple[str, Json]]:
    """Its history ends where the session stood when it was read."""
    yield "session", session_record(session)
    for epoch in _in_order(session.epochs.filter(number__lt=session.epoch), "number"):
        yield "epoch", epoch.wire()
    entries = _in_order(session.journal.filter(seq__lte=session.sequence), "seq")
    for event in journal.as_events(session, entries):
        yield "event", event
    for action in _in_order(session.actions.filter(seq__lte=session.sequence), "seq"):
        yield "action", action_record(action)
    for gate in _in_order(session.gates.all(), "pk"):
        yield "gate", gate.wire()


def _in_order(rows: QuerySet[Any], key: str) -> Iterator[Any]:
    rows = rows.order_by(key)
    yield from (page := list(rows[:CHUNK]))
    while len(page) == CHUNK:
        yield from (page := list(rows.filter(**{f"{key}__gt": getattr(page[-1], key)})[:CHUNK]))


def _moment(moment: datetime | None) -> str | None:
    return iso(moment) if moment else None

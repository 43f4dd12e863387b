"""Sessions as JSON Lines: a line for each session, then one for each piece of its history."""

import json
from collections.abc import Iterator
from datetime import datetime
from itertools import tee
from typing import Any

from django.db.models import QuerySet

from ggui_sessions.models import Action, BlueprintVersion, CardFile, EventType, GguiSession, Refusal
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.cards import journal, streams

CHUNK = 50  # Rows can be megabytes each.


def export_lines(sessions: QuerySet[GguiSession]) -> Iterator[str]:
    """No cursor or transaction stays open between chunks, so a slow reader holds nothing up."""
    whole = sessions.defer(None).select_related("app", "host_session")
    for session in read_in_chunks(whole, "pk"):
        for record, fields in _records(session):
            # The output is ASCII, so that users' text cannot break a line or control a terminal.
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
        "expiresAt": _iso_or_none(session.expires_at),
        "evictedAt": _iso_or_none(session.evicted_at),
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
        "consumedAt": _iso_or_none(action.consumed_at),
        "deliveries": action.deliveries,
        "awaitsAck": action.awaits_ack,
        "answer": action.answer,
    }


def _records(session: GguiSession) -> Iterator[tuple[str, Json]]:
    """The session and its history, leaving out what was added after the session was read."""
    yield "session", session_record(session)
    if session.component:
        yield "component", component_record(session.component)
    for epoch in read_in_chunks(session.epochs.filter(number__lt=session.epoch), "number"):
        yield "epoch", epoch.wire()
    entries = read_in_chunks(session.journal.filter(seq__lte=session.sequence), "seq")
    entries, stored = tee(entries)
    for event, entry in zip(journal.as_events(session, entries), stored, strict=True):
        if entry.type == EventType.PRIVATE:  # The wire leaves out what an operator did, and when.
            event |= {"timestamp": iso(entry.created_at), "data": entry.data}
        yield "event", event
    for action in read_in_chunks(session.actions.filter(seq__lte=session.sequence), "seq"):
        yield "action", action_record(action)
    for gate in read_in_chunks(session.gates.all(), "pk"):
        yield "gate", gate.wire()
    for file in read_in_chunks(session.files.exclude(sha256=""), "pk"):
        yield "file", file_record(file)
    for refusal in session.refusals.order_by("refused_at"):
        yield "refusal", refusal_record(refusal)


def component_record(version: BlueprintVersion) -> Json:
    return {
        "version": version.number,
        "origin": version.origin,
        "author": version.author or None,
        "createdAt": iso(version.created_at),
        "source": version.source,
    }


def file_record(file: CardFile) -> Json:
    return file.reference() | {"actor": file.actor, "createdAt": iso(file.created_at)}


def refusal_record(refusal: Refusal) -> Json:
    return {
        "name": refusal.name,
        "actor": refusal.actor,
        "code": refusal.code,
        "reason": refusal.reason,
        "times": refusal.times,
        "refusedAt": iso(refusal.refused_at),
    }


def read_in_chunks(rows: QuerySet[Any], key: str) -> Iterator[Any]:
    rows = rows.order_by(key)
    yield from (page := list(rows[:CHUNK]))
    while len(page) == CHUNK:
        yield from (page := list(rows.filter(**{f"{key}__gt": getattr(page[-1], key)})[:CHUNK]))


def _iso_or_none(moment: datetime | None) -> str | None:
    return iso(moment) if moment else None

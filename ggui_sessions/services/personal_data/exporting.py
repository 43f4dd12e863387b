"""Writes out one subject's records, as lines of JSON."""

import json
from collections.abc import Iterator
from typing import Any

from ggui_sessions.models import EventType
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.inspection import exports

from .finding import NOT_FOUND, Traces


def export_lines(traces: Traces) -> Iterator[str]:
    for record, fields in _records(traces):
        yield json.dumps({"record": record, **fields}, separators=(",", ":")) + "\n"


def _records(traces: Traces) -> Iterator[tuple[str, Json]]:
    yield "person", {"subject": traces.subject, "counts": traces.counts(), "limits": NOT_FOUND}
    for action in exports.read_in_chunks(traces.actions().exclude(name=GATE_INTENT), "pk"):
        yield "action", _in_session(action) | exports.action_record(action)
    for file in exports.read_in_chunks(traces.files(), "pk"):
        yield "file", _in_session(file) | exports.file_record(file)
    for refusal in exports.read_in_chunks(traces.refusals(), "pk"):
        yield "refusal", _in_session(refusal) | exports.refusal_record(refusal)
    for gate in exports.read_in_chunks(traces.answered_gates(), "pk"):
        yield "gate", _in_session(gate) | {k: v for k, v in gate.wire().items() if k != "view"}
        # An edit that a later one replaced is kept only in the journal.
        for entry in gate.session.journal.filter(type=EventType.GATE_ANSWERED).order_by("seq"):
            data = entry.data
            if data["gateId"] == str(gate.id) and data["answeredLastBy"] in traces.actors:
                said = {"values": data.get("proposal"), "at": iso(entry.created_at)}
                yield "approval", _in_session(gate) | {"gateId": str(gate.id), **said}
    for gate in traces.naming_gates():
        yield "named", _in_session(gate) | {"gateId": str(gate.id), **gate.rules()}
    for notice in exports.read_in_chunks(traces.notices(), "pk"):
        mail = {"address": notice.address, "status": notice.status, "at": iso(notice.created_at)}
        yield "mail", _in_session(notice) | mail
    for inbox in traces.inboxes().select_related("app"):
        yield "inbox", {"appId": inbox.app.name, "at": iso(inbox.created_at)}
    for session in exports.read_in_chunks(traces.owned_sessions(), "pk"):
        yield "session", exports.session_record(session)
    for entry in traces.deeds():
        yield "deed", _in_session(entry) | entry.data | {"at": iso(entry.created_at)}
    for version in exports.read_in_chunks(traces.components(), "pk"):
        yield "component", exports.component_record(version)


def _in_session(row: Any) -> Json:
    return {"sessionId": str(row.session_id)}

"""What differs between the viewers of a card: whether each may answer its open gates."""

from ggui_sessions.models import EventType
from ggui_sessions.protocol.documents import Json
from ggui_sessions.services.gates.gates import may_answer

from .links import Grant


def snapshot_for(grant: Grant, snapshot: Json) -> Json:
    return snapshot | {"openGates": [_gate_for(grant, gate) for gate in snapshot["openGates"]]}


def ack_for(grant: Grant, ack: Json) -> Json:
    return ack | {"session": snapshot_for(grant, ack["session"])}


def events_for(grant: Grant, events: list[Json]) -> list[Json]:
    return [
        event | {"data": _gate_for(grant, event["data"])}
        if event["type"] == EventType.GATE_OPENED
        else event
        for event in events
    ]


def page_for(grant: Grant, page: Json) -> Json:
    return page | {"events": events_for(grant, page["events"])}


def _gate_for(grant: Grant, gate: Json) -> Json:
    return gate | {"mayAnswer": may_answer(grant, gate["answeredBy"])}

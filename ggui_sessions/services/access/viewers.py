"""Completes the gates in a snapshot or in events for one viewer: may this viewer answer them?"""

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views import with_gate_view
from ggui_sessions.protocol.wording import worded
from ggui_sessions.services.gates.audience import admission, has_approved

from .links import Grant


def snapshot_for(grant: Grant, snapshot: Json) -> Json:
    return snapshot | {"openGates": [gate_for(grant, gate) for gate in snapshot["openGates"]]}


def ack_for(grant: Grant, ack: Json) -> Json:
    return ack | {"session": snapshot_for(grant, ack["session"])}


def events_for(grant: Grant, events: list[Json]) -> list[Json]:
    # The view is made again, because a journal entry may be older than its labels.
    return [
        event | {"data": gate_for(grant, with_gate_view(event["data"]))}
        if event["type"].startswith("gate.")
        else event
        for event in events
    ]


def page_for(grant: Grant, page: Json) -> Json:
    return page | {"events": events_for(grant, page["events"])}


def gate_for(grant: Grant, gate: Json) -> Json:
    if "resolvedAt" in gate:
        return gate
    if has_approved(grant, gate):
        missing = gate["quorum"] - len(gate["approvals"])
        text = worded("You have answered. {count} more must agree.", count=missing)
        return gate | {"mayAnswer": False, "audience": text}
    viewer = admission(grant, gate)
    return gate | {"mayAnswer": viewer.may_answer, "audience": viewer.explanation}

"""Keeps the `GateParty` rows by which a person's gates are found without reading other gates."""

from ggui_sessions.models import Gate, GateParty
from ggui_sessions.protocol.audiences import audiences_of

Role = GateParty.Role


def add_audience(gate: Gate) -> None:
    """Index whom the gate names now. Call it when the gate opens, and when it escalates."""
    for audience in audiences_of(gate.rules()):
        names = [(Role.SUBJECT, subject) for subject in audience.subjects]
        names += [(Role.GROUP, group) for group in audience.groups]
        _add(gate, [*names, (Role.OPERATOR, "")] if audience.operators else names)


def add_answerer(gate: Gate, subject: str | None) -> None:
    if subject:
        _add(gate, [(Role.ANSWERED, subject)])


def remove_audience(gate: Gate) -> None:
    """A resolved gate waits for nobody."""
    gate.parties.exclude(role=Role.ANSWERED).delete()


def _add(gate: Gate, names: list[tuple[GateParty.Role, str]]) -> None:
    app_id = gate.session.app_id
    rows = [GateParty(gate=gate, app_id=app_id, role=role, name=name) for role, name in names]
    GateParty.objects.bulk_create(rows, ignore_conflicts=True)

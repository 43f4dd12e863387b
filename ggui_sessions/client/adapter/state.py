"""The state of a session as a person's client sees it, and how each journal event changes it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ggui_sessions.protocol.contracts.specs import DATA_SPECS
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.stream_texts import is_one_text

from .events import Event, StreamItem
from .gates import Gate, read_gate


@dataclass(frozen=True)
class SessionState:
    """The session just after journal entry `sequence`, and the status of the connection to it."""

    session_id: str
    sequence: int = 0
    epoch: int = 0
    props: Json = field(default_factory=dict)
    open_gates: tuple[Gate, ...] = ()
    contract: Json = field(default_factory=dict)
    context: Json = field(default_factory=dict)
    status: Literal["active", "expired"] = "active"
    scope: Literal["act", "view"] = "act"
    actor: Json = field(default_factory=dict)
    connection: Literal["live", "reconnecting", "closed"] = "live"
    view: Json = field(default_factory=dict)

    @cached_property
    def gate_index(self) -> dict[tuple[str | None, str], Gate]:
        """The open gates that hold up a tool call, by (`loop_id`, `tool_execution_id`)."""
        return {
            (gate.loop_id, gate.tool_execution_id): gate
            for gate in self.open_gates
            if gate.tool_execution_id
        }

    def draws_as_text(self, item: StreamItem) -> bool:
        return is_one_text(self.view.get("streams", {}).get(item.channel, {}), item.mode)


def apply_event(state: SessionState, event: Event) -> SessionState:
    state = replace(state, sequence=event.seq)
    if event.type in ("ui.created", "ui.updated"):
        view = event.data.get("view", state.view)  # An event has it only if it changed.
        return replace(state, props=event.data["props"], epoch=event.data["epoch"], view=view)
    if event.type.startswith("gate."):
        gates = {gate.id: gate for gate in state.open_gates}
        if event.type == "gate.resolved":
            gates.pop(event.data["gateId"], None)
        else:
            gates[event.data["gateId"]] = read_gate(event.data)
        return replace(state, open_gates=tuple(gates.values()))
    return state


def read_state(snapshot: Json, *, token: Json) -> SessionState:
    return SessionState(
        session_id=snapshot["id"],
        sequence=snapshot["eventSequence"],
        epoch=snapshot["epoch"],
        props=snapshot["props"],
        view=snapshot.get("view", {}),
        open_gates=tuple(map(read_gate, snapshot["openGates"])),
        contract={spec: snapshot[spec] for spec in DATA_SPECS if spec in snapshot},
        context=snapshot["contextSnapshot"],
        status=snapshot["status"],
        scope=token["scope"],
        actor=token["actor"],
    )

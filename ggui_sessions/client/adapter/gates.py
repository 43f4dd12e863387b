"""A gate as the one who answers sees it."""

from dataclasses import dataclass, field
from datetime import datetime

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.gates import AnsweredBy, GateKind

from .events import read_moment


@dataclass(frozen=True)
class Gate:
    """An open question. One with no `tool_execution_id` is host-raised, and known by `id` alone."""

    id: str
    kind: GateKind
    title: str
    body: str = ""
    loop_id: str | None = None
    tool_execution_id: str | None = None
    schema: Json | None = None
    answered_by: AnsweredBy = "anyone"
    expires_at: datetime | None = None
    may_answer: bool = True  # as the server told this link's holder
    view: Json = field(default_factory=dict, compare=False)


class GateNotOpenError(GguiError):
    """No open gate matches: there never was one, or it was answered, cancelled or timed out."""

    def __init__(
        self,
        loop_id: str | None,
        tool_execution_id: str | None,
        gate_id: str | None = None,
        *,
        message: str | None = None,
    ) -> None:
        call = f"for tool execution {tool_execution_id!r} of loop {loop_id!r}"
        missing = f"No gate is open {f'with the id {gate_id!r}' if gate_id else call}."
        super().__init__(Code.GATE_NOT_OPEN, message or missing)
        self.loop_id, self.tool_execution_id, self.gate_id = loop_id, tool_execution_id, gate_id


def read_gate(wire: Json) -> Gate:
    return Gate(
        id=wire["gateId"],
        kind=wire["kind"],
        title=wire["title"],
        body=wire.get("body", ""),
        loop_id=wire.get("loopId"),
        tool_execution_id=wire.get("toolExecutionId"),
        schema=wire.get("schema"),
        answered_by=wire.get("answeredBy", "anyone"),
        expires_at=read_moment(wire.get("expiresAt")),
        may_answer=wire.get("mayAnswer", True),
        view=wire.get("view", {}),
    )

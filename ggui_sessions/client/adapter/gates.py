"""An open gate (an agent's question) as the person's client sees it, read from the wire."""

from dataclasses import dataclass, field
from datetime import datetime

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.gates import KINDS, AnsweredBy
from ggui_sessions.protocol.views.gates import answer_buttons
from ggui_sessions.protocol.views.review_answers import decision_on

from .events import read_datetime


@dataclass(frozen=True)
class Gate:
    """An open question. If it has no `tool_execution_id`, it can be answered only by its `id`."""

    id: str
    kind: str
    title: str
    body: str = ""
    loop_id: str | None = None
    tool_execution_id: str | None = None
    schema: Json | None = None
    answered_by: AnsweredBy = "anyone"
    expires_at: datetime | None = None
    may_answer: bool = True  # as the server told this link's holder
    view: Json = field(default_factory=dict, compare=False)
    audience: str = field(default="", compare=False)  # the server's sentence on who may answer
    calls: list[Json] = field(default_factory=list, compare=False)  # a review's tool calls
    # Under a quorum: who has agreed so far, and the `values` to which they agreed.
    approvals: list[Json] = field(default_factory=list, compare=False)
    proposal: Json | None = field(default=None, compare=False)

    @property
    def proposed_answer(self) -> Json | None:
        """What earlier people gave for a question or a form. Sending the same agrees with them."""
        has_form = any(answer["takes"] in ("answer", "values") for answer in self.answers)
        return (self.proposal or {}) if has_form and self.approvals else None

    def deciding_all(self, kind: str, reason: str | None) -> Json:
        """The `values` that give each of a review's calls the same decision."""
        calls = self.view["calls"]
        return {"decisions": [decision_on(c, kind, typed={}, message=reason or "") for c in calls]}

    @property
    def answers(self) -> list[Json]:
        """Each has an `action`, a `label`, a `tone`, and what it `takes`. The main one is first."""
        # An older server, or a controller that builds its own gates, sends no list.
        return self.view.get("answers") or (answer_buttons(self.kind) if self.kind in KINDS else [])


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
        expires_at=read_datetime(wire.get("expiresAt")),
        may_answer=wire.get("mayAnswer", True),
        view=wire.get("view", {}),
        audience=wire.get("audience", ""),
        calls=wire.get("calls", []),
        approvals=wire.get("approvals", []),
        proposal=wire.get("proposal"),
    )

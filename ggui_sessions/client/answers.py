"""How a gate closed: its `Answer`, and for a review the `Decision` on each tool call."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import KINDS, GateSource
from ggui_sessions.protocol.results import GateResult
from ggui_sessions.protocol.reviews import RUNS, DecisionType

from .contracts import read_as
from .transport import Transport

_OPTIONS = {option.action: option for kind in KINDS.values() for option in kind.answers}

T = TypeVar("T")


@dataclass(frozen=True)
class Decision:
    """What was decided on one call. It is true if the call may run, with exactly `arguments`."""

    id: str
    type: DecisionType
    arguments: Json = field(default_factory=dict)
    message: str | None = None

    def __bool__(self) -> bool:
        return self.type in RUNS

    @property
    def explanation(self) -> str:
        """What to tell the model in place of the result of a call that did not run."""
        if self.type == "respond" and self.message:
            return self.message
        return f"This tool call was rejected. {self.message or 'It did not run.'}"


@dataclass(frozen=True)
class Answer(Generic[T]):
    """How a gate closed. It is true only if the person approved, answered or sent the form.

    A review's `value` is its decisions, and it is true only if every call was approved unchanged.
    """

    action: str
    source: GateSource
    subject: str | None = None
    reason: str | None = None
    value: T | None = None
    via: str | None = field(default=None, compare=False)
    approvals: Sequence[Json] = field(default=(), compare=False)
    gate_id: str | None = field(default=None, compare=False)
    loop_id: str | None = field(default=None, compare=False)
    ref: str | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        if self.action == "decide" and isinstance(self.value, list):
            return all(decision.type == "approve" for decision in self.value)
        return self.action in _OPTIONS and _OPTIONS[self.action].tone == "positive"


def read_answer(
    result: GateResult, adapter: TypeAdapter[Any] | None = None, transport: Transport | None = None
) -> Answer[Any]:
    assert result.action and result.source and result.actor  # noqa: PT018
    values, reason, value = result.values or {}, None, None
    if result.kind == "review":
        value = [
            Decision(one["id"], one["type"], one.get("arguments", {}), one.get("message"))
            for one in values["decisions"]
        ]
    elif result.action in _OPTIONS and _OPTIONS[result.action].takes != "reason":
        value = read_as(adapter, sent_value(result), transport)
    else:
        reason = values.get("reason")
    return Answer(
        result.action,
        result.source,
        result.actor.subject,
        reason,
        value,
        via=result.actor.via,
        approvals=result.approvals or (),
        gate_id=result.gate_id,
        loop_id=result.loop_id,
        ref=result.tool_execution_id,
    )


def sent_value(result: GateResult) -> Any:
    values = result.values or {}
    return values["answer"] if _OPTIONS[result.action or ""].takes == "answer" else values

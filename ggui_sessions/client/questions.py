"""Opens a gate (a question for a person) for the Python client, and waits for the answer.

If the answer fails the caller's own validators, it asks again with the form filled in.
"""

import re
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, TypeVar

import anyio
from pydantic import TypeAdapter

from ggui_sessions.protocol.arguments import MAX_GATE_BODY
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.gates import KINDS, GateKind, GateSource
from ggui_sessions.protocol.results import GateResult

from .contracts import read_as, schema_of
from .errors import ContractError
from .prefilling import prefilled
from .received import UNREADABLE, logger
from .transport import POLL_SECONDS, Transport

WITHDRAW_SECONDS = 2
_OPTIONS = {option.action: option for kind in KINDS.values() for option in kind.answers}

T = TypeVar("T")
Wanted = type[T] | Mapping[str, Any]  # a type, or a JSON Schema


class Terms(TypedDict, total=False):
    """The options of `ggui_open_gate`."""

    body: str
    loop_id: str
    tool_execution_id: str
    timeout_seconds: float
    answered_by: Literal["anyone", "operator"] | Sequence[str]


@dataclass(frozen=True)
class Answer(Generic[T]):
    """How a gate closed. It is true only if the person approved, answered or sent the form."""

    action: str
    source: GateSource
    subject: str | None = None
    reason: str | None = None
    value: T | None = None

    def __bool__(self) -> bool:
        return self.action in _OPTIONS and _OPTIONS[self.action].tone == "positive"


async def ask(
    transport: Transport,
    session_id: str,
    kind: GateKind,
    title: str,
    wanted: Wanted[T] | None,
    terms: Terms,
) -> Answer[T]:
    if unknown := terms.keys() - Terms.__annotations__:  # The server would ignore it.
        raise TypeError(f"{min(unknown)} is not one of {', '.join(Terms.__annotations__)}.")
    schema, adapter = schema_of(wanted, "validation")
    # Always send an id, so that a retry after a lost reply does not open a second gate.
    call = {"tool_execution_id": terms.get("tool_execution_id") or uuid.uuid4().hex}
    question = {"sessionId": session_id, "kind": kind, "title": title, "schema": schema}
    question = {**question, **terms, **call}
    withdraw = not terms.get("tool_execution_id")
    result = await _ask_once(transport, question, withdraw=withdraw)
    while True:
        try:
            return _read_answer(result, adapter)
        except Exception as error:  # A validator may raise anything.
            if not isinstance(error, ContractError):
                logger.exception("Asking %r again, because a validator failed.", title)
            # Ask again rather than raise: a caller that retried would get the same bad answer.
            # The new gate's id is derived from the old one's, so a restarted agent finds it too.
            body = f"{_not_accepted(error)}\n\n{terms.get('body', '')}".strip()
            question["tool_execution_id"] = f"after-{result.gate_id}"
            question |= {"body": body} if len(body) <= MAX_GATE_BODY else {}
        form = prefilled(schema, _sent_value(result))
        try:
            result = await _ask_once(transport, question | {"schema": form}, withdraw=withdraw)
        except GguiError as error:
            if error.code != Code.LIMIT_EXCEEDED:  # An answer may be larger than a schema may be.
                raise
            result = await _ask_once(transport, question, withdraw=withdraw)


async def _ask_once(transport: Transport, question: Json, *, withdraw: bool) -> GateResult:
    async def gate() -> Json:
        """Open the gate. Calling it again finds the same gate, even if the first reply was lost."""
        opened = await transport.call("ggui_open_gate", question)
        return {"gateId": opened["gateId"]}

    try:
        return await _resolution(transport, await gate())
    except anyio.get_cancelled_exc_class():
        if withdraw:  # The caller gave no id, so it could never fetch the answer later.
            with anyio.move_on_after(WITHDRAW_SECONDS, shield=True), suppress(GguiError):
                await transport.call("ggui_cancel_gate", await gate())
        raise


def _not_accepted(error: Exception) -> str:
    violations = error.violations if isinstance(error, ContractError) else ()
    faults = [f"{fault.field}: {fault.message}".removeprefix(": ") for fault in violations]
    faults = faults or [UNREADABLE]
    # A message may quote what was typed, which must not become Markdown.
    text = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", " ".join("; ".join(faults).split())[:500])
    return f"**The last answer was not accepted.** {text}"


def _read_answer(result: GateResult, adapter: TypeAdapter[Any] | None) -> Answer[Any]:
    assert result.action and result.source and result.actor  # noqa: PT018
    closed = (result.action, result.source, result.actor.subject)
    if result.action in _OPTIONS and _OPTIONS[result.action].takes != "reason":
        return Answer(*closed, value=read_as(adapter, _sent_value(result)))
    return Answer(*closed, reason=(result.values or {}).get("reason"))


def _sent_value(result: GateResult) -> Any:
    values = result.values or {}
    return values["answer"] if _OPTIONS[result.action or ""].takes == "answer" else values


async def _resolution(transport: Transport, gate: Json) -> GateResult:
    while True:
        poll = gate | {"timeout": POLL_SECONDS}
        output = await transport.call("ggui_await_gate", poll, forever=True)
        if (result := GateResult.model_validate(output)).status == "resolved":
            return result

"""`Gate` and `Review`, an agent's handles on a question for a person.

If an answer fails the caller's own validators, the gate asks again with the form filled in.
"""

import re
import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, Generic, Literal, Self, TypeVar, overload

import anyio

from ggui_sessions.protocol.arguments import MAX_GATE_BODY
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.results import GateResult

from .answers import Answer, Decision, read_answer, sent_value
from .contracts import schema_of
from .errors import ContractError
from .prefilling import prefilled
from .received import UNREADABLE, logger
from .terms import Terms, wire_terms
from .transport import POLL_SECONDS, Transport

WITHDRAW_SECONDS = 2
ALREADY_USED = (
    "Its approval was used by an earlier attempt, so it may already have run. "
    "Find out whether it did before you try it again."
)

T = TypeVar("T")
Wanted = type[T] | Mapping[str, Any]  # a type, or a JSON Schema
QuestionKind = Literal["permission", "ask_user", "form"]
Calls = Iterable[Mapping[str, Any]]


class Gate(Generic[T]):
    """A question for a person. Opening it again with the same `ref` finds it, from any process."""

    id: str
    card_id: str
    url: str

    def __init__(self, transport: Transport, question: Json, wanted: Any, terms: Terms) -> None:
        self._transport = transport
        self._schema, self._adapter = schema_of(wanted, "validation")
        self._question = question | {"schema": self._schema} | wire_terms(terms)
        self._body = terms.get("body") or ""
        self._result: GateResult | None = None
        self._is_named = bool(self._question.get("tool_execution_id"))
        if not self._is_named:  # With an id, a retry after a lost reply opens no second gate.
            self._question["tool_execution_id"] = uuid.uuid4().hex
        self.ref = str(self._question["tool_execution_id"])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.ref}>"

    @overload
    async def answer(self, *, wait: Literal[True] = True) -> Answer[T]: ...
    @overload
    async def answer(self, *, wait: bool) -> Answer[T] | None: ...
    async def answer(self, *, wait: bool = True) -> Answer[T] | None:
        """Wait for the answer, through restarts of the server. `wait=False` gives None if open."""
        while result := await self._resolution(wait):
            try:
                return read_answer(result, self._adapter, self._transport)
            except Exception as error:  # A validator may raise anything.
                if not isinstance(error, ContractError):
                    logger.exception("Asking %r again, because a validator failed.", self)
                # Ask again rather than raise: a caller that retried would get the same bad answer.
                await self._ask_again(result, error)
        return None

    async def cancel(self) -> None:
        """Withdraw the question. One that is already answered keeps its answer."""
        await self._transport.call("ggui_cancel_gate", {"gateId": self.id})

    async def link(self, subject: str) -> str:
        """Create a link to the gate's card. An answer given through it carries its `subject`."""
        terms = {"sessionId": self.card_id, "subject": subject}
        return str((await self._transport.call("ggui_create_link", terms))["cardUrl"])

    async def claim(self) -> bool:
        """Take the right to act on the answer. Of all calls in all processes, one gets True."""
        request = {"gateId": self.id, "claim": uuid.uuid4().hex}
        return (await self._transport.call("ggui_await_gate", request)).get("claimed") is True

    async def _open(self) -> Self:
        opened = await self._transport.call("ggui_open_gate", self._question)
        self.id, self.card_id, self.url = opened["gateId"], opened["sessionId"], opened["cardUrl"]
        self._result = None
        return self

    async def _ask(self) -> Answer[T]:
        async with self._held_open():
            return await self.answer()

    @asynccontextmanager
    async def _held_open(self) -> AsyncIterator[Self]:
        """Open the gate. If the block is cancelled, withdraw a gate that nobody can find again."""
        try:
            yield await self._open()
        except anyio.get_cancelled_exc_class():
            if not self._is_named:
                with anyio.move_on_after(WITHDRAW_SECONDS, shield=True), suppress(GguiError):
                    await self._open()  # The reply to the first opening may not have come.
                    await self.cancel()
            raise

    async def _resolution(self, wait: bool) -> GateResult | None:
        poll = {"gateId": self.id, "timeout": POLL_SECONDS if wait else 0}
        while not self._result:
            output = await self._transport.call("ggui_await_gate", poll, forever=wait)
            if (result := GateResult.model_validate(output)).status == "resolved":
                self._result = result
            elif not wait:
                break
        return self._result

    async def _ask_again(self, result: GateResult, error: Exception) -> None:
        """The new gate's name comes from the old one's id, so a restarted agent finds it too."""
        body = f"{_not_accepted(error)}\n\n{self._body}".strip()
        self._question |= {
            "tool_execution_id": f"after-{result.gate_id}",
            "sessionId": self.card_id,
            "queue": None,
            "locale": None,
            "body": body if len(body) <= MAX_GATE_BODY else self._body,
            "schema": prefilled(self._schema, sent_value(result)),
        }
        try:
            await self._open()
        except GguiError as refusal:
            if refusal.code != Code.LIMIT_EXCEEDED:  # An answer may be larger than a schema may be.
                raise
            self._question["schema"] = self._schema
            await self._open()


class Review(Gate[list[Decision]]):
    """A gate at which a person approves, edits or rejects each of some tool calls."""

    def __init__(self, transport: Transport, question: Json, calls: Calls, terms: Terms) -> None:
        super().__init__(transport, question | {"kind": "review", "calls": [*calls]}, None, terms)

    @overload
    async def decisions(
        self, *, wait: Literal[True] = True, claim: bool = False
    ) -> list[Decision]: ...
    @overload
    async def decisions(self, *, wait: bool, claim: bool = False) -> list[Decision] | None: ...
    async def decisions(self, *, wait: bool = True, claim: bool = False) -> list[Decision] | None:
        """A decision for each call, in order. With `claim`, only the first caller may run any."""
        if (answer := await self.answer(wait=wait)) is None:
            return None
        decisions = answer.value or []
        if not (claim and any(decisions)) or await self.claim():
            return decisions
        logger.warning("An earlier attempt used the approvals of %r, so no call runs.", self)
        return [Decision(d.id, "reject", message=ALREADY_USED) if d else d for d in decisions]


def _not_accepted(error: Exception) -> str:
    violations = error.violations if isinstance(error, ContractError) else ()
    faults = [f"{fault.field}: {fault.message}".removeprefix(": ") for fault in violations]
    faults = faults or [UNREADABLE]
    # A message may quote what was typed, which must not become Markdown.
    text = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", " ".join("; ".join(faults).split())[:500])
    return f"**The last answer was not accepted.** {text}"

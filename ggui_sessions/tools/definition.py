"""What a tool is, and the `Call` that MCP, REST and `LocalAgent` each pass to one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.documents import Json, check_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.unknown_arguments import about_unknown_arguments
from ggui_sessions.protocol.wire_models import Input, Result, WireModel, plain_schema
from ggui_sessions.realtime.large_calls import LargeCallTurn
from ggui_sessions.services import metrics
from ggui_sessions.services.access import rates
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.delivery.pipe import Delivery

logger = logging.getLogger(__name__)

LOG_LEVELS = {"ok": logging.DEBUG, "fault": logging.ERROR}  # A refusal is INFO.
ARGUMENT_FAULTS = (Code.INVALID_ARGUMENTS, Code.CONTRACT_VIOLATION)


@dataclass(frozen=True)
class Call:
    """Who calls a tool, and how."""

    caller: Caller
    database: Runner
    base_url: str
    meta: Json
    headers: Mapping[str, str]
    gone: asyncio.Future[None]  # It is done once the caller waits no longer.
    if_unanswered: list[Callable[[], Awaitable[None]]]  # They run if the reply is never written.
    body_warning: str | None = None  # It says what parsing the request had to change.
    large_turn: LargeCallTurn | None = None  # A call from the server's own process has none.
    keep_alive: Callable[[], None] | None = None  # Calling it makes a long wait possible.

    async def expect_large_reply(self) -> None:
        if self.large_turn:
            await self.large_turn.take(self.caller.app.pk)


@dataclass(frozen=True)
class Reply:
    output: Result
    meta: Json = field(default_factory=dict)
    reminder: str | None = None  # A model reads this sentence ahead of the JSON.
    is_pending: bool = False  # What the call waits for has not happened yet.
    deliveries: list[Delivery] = field(default_factory=list)  # The actions that it took.


Handler = Callable[[Call, Any], Awaitable[Reply]]


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    description: str
    input: type[Input]
    output: type[Result]
    handler: Handler
    read_only: bool = False  # It changes nothing and grants nothing, so a host need not ask first.
    destructive: bool = False  # It ends something that cannot be had back.
    idempotent: bool = False  # Repeating a call has no further effect.
    for_cards: bool = False  # Cards inside chat hosts call it, and models do not see it.

    @cached_property
    def input_schema(self) -> Json:
        return plain_schema(self.input)

    @cached_property
    def output_schema(self) -> Json:
        return plain_schema(self.output)

    def parse(self, arguments: Any) -> Input:
        depth = conf.MAX_JSON_DEPTH
        check_json(arguments, name="An argument", max_depth=depth, envelope=1)
        heading = (
            f"MCP error -32602: Input validation error: Invalid arguments for tool {self.name}: "
        )
        return self.input.parse(
            arguments, code=Code.INVALID_ARGUMENTS, heading=heading, max_depth=depth
        )

    async def run(self, call: Call, arguments: Any) -> Reply:
        """Check the arguments and make the call. Every entry point calls this."""
        parsed, reply, outcome = None, None, "fault"
        try:
            if conf.MAX_CALLS_PER_KEY:
                await call.database.run(rates.admit, call.caller)
            parsed = self.parse(arguments)
            if session_id := vars(parsed).get("session_id"):
                for_card = replace(call.database, session_id=str(parse_id(session_id)))
                call = replace(call, database=for_card)
            reply = await self.handler(call, parsed)
            for warning in call.body_warning, about_unknown_arguments(self.input, arguments):
                if warning:
                    reply.output.warning = f"{warning} {reply.output.warning or ''}".strip()
            outcome = "ok"
            return reply
        except GguiError as error:
            outcome = error.code
            if error.code in ARGUMENT_FAULTS:  # A misspelt name is often why one is missing.
                error = error.followed_by(about_unknown_arguments(self.input, arguments))
            if error.code == Code.CONTRACT_VIOLATION:
                error = error.under(f"Contract violation in {self.name}:")
            raise error
        finally:
            self._report(call, reply.output if reply else None, parsed, outcome=outcome)

    def _report(self, call: Call, *models: WireModel | None, outcome: str) -> None:
        metrics.CALLS.labels(self.name).inc()
        if outcome != "ok":
            metrics.ERRORS.labels(self.name, outcome).inc()
        level = LOG_LEVELS.get(outcome, logging.INFO)
        if not logger.isEnabledFor(level):
            return
        named = (vars(model).get("session_id") for model in models if model)
        about = {"app": call.caller.app.name, "session_id": next(filter(None, named), None)}
        logger.log(level, self.name, extra={**about, "outcome": outcome})


def tool(
    title: str, input: type[Input], output: type[Result], **hints: bool
) -> Callable[[Handler], Tool]:
    """Define the tool `ggui_<function name>`. The function's docstring is what a model reads."""

    def define(handler: Handler) -> Tool:
        paragraphs = (handler.__doc__ or "").split("\n\n")
        description = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        name = f"ggui_{handler.__name__}"
        return Tool(name, title, description, input, output, handler, **hints)

    return define

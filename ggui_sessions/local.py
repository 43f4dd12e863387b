"""The tools as plain calls, for code in the Django project that hosts the app."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder

from .conf import conf
from .protocol import results
from .protocol.contracts.wording import nearest
from .protocol.documents import Json
from .protocol.errors import Code, GguiError
from .protocol.host_sessions import host_session_meta
from .protocol.shapes import Result
from .services import database
from .services.keys import Caller, app_named
from .tools import Call, Tool, find_tool

__all__ = ["GguiError", "LocalAgent"]

SessionId = str | UUID


@dataclass(frozen=True)
class LocalAgent:
    """Acts for one app, which it creates if need be. Each call joins the caller's transaction.

    Options are the tools' arguments, in snake case.
    """

    app: str

    def render(
        self, intent: str, contract: Json, props: Json | None = None, **options: Any
    ) -> results.RenderResult:
        result = self.call("ggui_render", intent=intent, contract=contract, props=props, **options)
        return cast(results.RenderResult, result)

    def amend(
        self, session_id: SessionId, patch: Json | None = None, **options: Any
    ) -> results.AmendResult:
        result = self.call("ggui_amend", session_id=session_id, patch=patch, **options)
        return cast(results.AmendResult, result)

    def update(
        self, session_id: SessionId, patch: Json | None = None, **options: Any
    ) -> results.UpdateResult:
        result = self.call("ggui_update", session_id=session_id, patch=patch, **options)
        return cast(results.UpdateResult, result)

    def consume(
        self, session_id: SessionId | None = None, **options: Any
    ) -> list[results.ActionEvent]:
        result = self.call("ggui_consume", session_id=session_id, **options)
        return cast(results.ConsumeResult, result).events

    def call(
        self, tool: str, /, *, host_session: tuple[str, object] | None = None, **arguments: Any
    ) -> Result:
        """Any tool, by its name. Dates, decimals, UUIDs and lazy strings become JSON strings."""
        found = find_tool(tool)
        _refuse_unknown(found, arguments)
        parsed = found.parse(plain := json.loads(json.dumps(arguments, cls=DjangoJSONEncoder)))
        if getattr(getattr(parsed, "consume", None) or parsed, "timeout", None):
            message = (
                "A local call cannot wait, as it would hold its transaction's locks. "
                "Leave `timeout` out, and react to the action_queued signal."
            )
            raise GguiError(Code.INVALID_ARGUMENTS, message)
        caller = Caller(app_named(self.app))
        host, chat = host_session or ("", "")
        meta = host_session_meta(host, str(chat))

        async def run() -> Result:
            call = Call(caller, conf.base_url(None), meta, {}, asyncio.Future(), [])
            return (await found.run(call, plain)).output

        return database.run_here(run)


def _refuse_unknown(tool: Tool, arguments: Json) -> None:
    """Tools only warn of what a model adds, but in code a stray option is a mistake."""
    fields = tool.input.model_fields
    if unknown := arguments.keys() - fields.keys() - {field.alias for field in fields.values()}:
        name = min(unknown)
        message = f"{tool.name} has no option `{name}`. It takes: {', '.join(fields) or 'none'}."
        if meant := nearest(name, fields, cutoff=0):
            message += f" The nearest is `{meant}`."
        raise GguiError(Code.INVALID_ARGUMENTS, message)

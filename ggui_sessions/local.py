"""The tools as plain calls, for code in the Django project that hosts the app."""

import asyncio
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast
from uuid import UUID

from asgiref.sync import async_to_sync
from django.core.exceptions import NON_FIELD_ERRORS
from django.core.serializers.json import DjangoJSONEncoder

from ggui_sessions.services.access.keys import Caller, app_named
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.files.records import NewFile

from .client.cards import Props, props_change
from .client.contracts import Contract
from .client.files import File, FilePath, name_for
from .client.received import FieldMessages, ReceivedAction
from .conf import conf
from .db.runners import InlineRunner
from .protocol import results
from .protocol.documents import Json
from .protocol.errors import Code, GguiError
from .protocol.gates import GATE_INTENT
from .protocol.host_sessions import host_session_meta
from .protocol.unknown_arguments import nearest_argument
from .protocol.wire_models import Result
from .realtime import transfers
from .tools import Call, Tool, find_tool

__all__ = ["GguiError", "LocalAction", "LocalAgent"]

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

    def attach(
        self, session_id: SessionId, content: FilePath | bytes, *, name: str | None = None
    ) -> File:
        """Store a file with the card, from a path or from bytes. In a prop, it is a download."""
        name = name_for(content, name)
        grant = Grant(str(session_id), via="key", caller=Caller(app_named(self.app)))
        body = io.BytesIO(content) if isinstance(content, bytes) else Path(content).open("rb")  # noqa: SIM115
        with body:
            new = NewFile(name, "", body.seek(0, io.SEEK_END), conf.base_url(None))
            body.seek(0)
            stored = async_to_sync(transfers.attach)(InlineRunner(), grant, new, body)
        return File.model_validate(stored.reference())

    def consume(
        self, session_id: SessionId | None = None, **options: Any
    ) -> list[results.ActionEvent]:
        """The rows as they are, with the answers to gates among them, denials too."""
        result = self.call("ggui_consume", session_id=session_id, **options)
        return cast(results.ConsumeResult, result).events

    def actions(
        self,
        session_id: SessionId | None = None,
        contract: Contract | None = None,
        *,
        queue: str | None = None,
        lease_seconds: float | None = None,
    ) -> Iterator["LocalAction"]:
        """What people have done on a card or a queue, taken one at a time, without gates' answers.

        An action that the contract's types cannot read is refused, and its sender is told why.
        A leased action is acknowledged when the loop asks for the next one.
        """
        take = partial(self.consume, session_id, queue=queue, lease_seconds=lease_seconds, limit=1)
        handled: list[str] = []
        while events := take(ack=handled):
            action = LocalAction(events[0], contract or Contract(), self)
            if refusal := action._refusal_if_unreadable():
                action.refuse(**refusal)
            elif action.name != GATE_INTENT:
                yield action
            handled = [action.id] if lease_seconds else []

    def call(
        self, tool: str, /, *, host_session: tuple[str, object] | None = None, **arguments: Any
    ) -> Result:
        """Any tool, by its name. Dates, decimals, UUIDs and lazy strings become JSON strings."""
        found = find_tool(tool)
        _refuse_unknown(found, arguments)
        parsed = found.parse(plain := json.loads(json.dumps(arguments, cls=_Encoder)))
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
            call = Call(caller, InlineRunner(), conf.base_url(None), meta, {}, asyncio.Future(), [])
            return (await found.run(call, plain)).output

        return async_to_sync(run)()


class LocalAction(ReceivedAction):
    """One thing that a person did. It comes from `LocalAgent.actions`."""

    def __init__(self, event: results.ActionEvent, contract: Contract, agent: LocalAgent) -> None:
        super().__init__(event, contract)
        self.session_id, self._agent = event.session_id, agent

    def done(self, message: str | None = None, *, amend: Props | None = None) -> None:
        """Tell its sender that it worked, and acknowledge it. `amend` repaints in the same call."""
        self._send(self._answer("done", message), amend)

    def refuse(
        self,
        message: str | None = None,
        *,
        fields: FieldMessages | None = None,
        amend: Props | None = None,
    ) -> None:
        """Tell its sender why not. `fields` may be a Django form's `errors`."""
        by_field = dict(fields or {})
        about_all = by_field.pop(NON_FIELD_ERRORS, [])
        message = message or (about_all if isinstance(about_all, str) else " ".join(about_all))
        self._send(self._answer("refused", message or None, by_field), amend)

    def _send(self, answer: Json, amend: Props | None) -> None:
        self._agent.amend(self.session_id, answers=[answer], **props_change(amend, {}))


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.model_dump() if isinstance(o, File) else super().default(o)


def _refuse_unknown(tool: Tool, arguments: Json) -> None:
    """Tools only warn of what a model adds, but in code a stray option is a mistake."""
    fields = tool.input.model_fields
    if unknown := arguments.keys() - fields.keys() - {field.alias for field in fields.values()}:
        name = min(unknown)
        message = f"{tool.name} has no option `{name}`. It takes: {', '.join(fields) or 'none'}."
        if meant := nearest_argument(name, list(fields)):
            message += f" The nearest is `{meant}`."
        raise GguiError(Code.INVALID_ARGUMENTS, message)

"""`Card`, an agent's handle on one session, and `Action`, something that a person did on it."""

import math
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, TypeVar, Unpack, overload

from pydantic import BaseModel

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.results import ActionEvent, ConsumeResult, SessionResult

from .answers import Answer
from .asking import Asking
from .contracts import Contract, dump_props
from .errors import CardNotFoundError
from .files import File, FilePath, attach
from .gates import Wanted
from .received import FieldMessages, ReceivedAction
from .terms import Terms
from .transport import POLL_SECONDS, Transport

LEASE_SECONDS = 60

T = TypeVar("T")
Props = BaseModel | Mapping[str, Any]


class Card(Asking):
    """One session. It comes from `Client.render`, `Client.card` or `Action.card`."""

    def __init__(
        self, transport: Transport, id: str, contract: Contract | None, url: str | None = None
    ) -> None:
        super().__init__(transport, id)
        self.id, self._contract, self._url = id, contract or Contract(), url

    def __repr__(self) -> str:
        return f"<Card {self.id}>"

    @property
    def url(self) -> str:
        """A link with which anyone can act on the card."""
        if self._url is None:
            raise AttributeError("A queue's actions come with no URL. Use `await card.link()`.")
        return self._url

    def actions(
        self,
        *,
        lease_seconds: float = LEASE_SECONDS,
        idle_seconds: float | None = None,
        gates: bool = False,
        refuse_unreadable: bool = True,
    ) -> AsyncIterator["Action"]:
        """What people do on the card, in order, until it expires or `idle_seconds` pass quietly.

        An action is acknowledged when the loop asks for the next one. If the body raises, breaks
        or returns without `Action.ack`, the action comes again after `lease_seconds`. Answers to
        gates go to whoever asked; with `gates`, those that nobody took first come here too.
        An action that its declared types cannot read is refused, and its sender is told why.
        """
        source, transport = {"sessionId": self.id}, self._transport
        found = lease_actions(transport, source, lambda _: self, lease_seconds, idle_seconds, gates)
        return refusing_unreadable(found) if refuse_unreadable else found

    async def amend(self, props: Props | None = None, /, **changes: Any) -> None:
        """Repaint in place. Keywords or a mapping change those props; a model replaces them all."""
        await self._call("ggui_amend", props_change(props, changes))

    async def update(self, props: Props | None = None, /, **changes: Any) -> None:
        """Freeze the card as history and go on in a new one, with props changed as by `amend`."""
        # A retry is safe: it finds the props already changed, and opens no second epoch.
        await self._call("ggui_update", props_change(props, changes))

    async def amend_rows(
        self,
        prop: str,
        *,
        upsert: Iterable[Props] = (),
        remove: Iterable[Any] = (),
        key: str = "id",
    ) -> None:
        """Merge rows into an array by their `key`, or remove those with these keys."""
        keys = [remove] if isinstance(remove, str) else list(remove)
        rows = {"upsert": list(upsert), "remove": keys}
        if any(rows.values()):
            await self._call("ggui_amend", {"kind": "rows", "prop": prop, "key": key, **rows})

    async def amend_view(self, view: Mapping[str, Any]) -> None:
        """Change how the card is shown. Each entry replaces the earlier one; None removes it."""
        await self._call("ggui_amend", {"view": dict(view)})

    async def emit(self, channel: str, payload: Any, *, complete: bool = False) -> None:
        """Send one item down a stream."""
        item = {"sessionId": self.id, "channel": channel, "payload": payload, "complete": complete}
        await self._transport.call("ggui_emit", item, repeatable=False)

    async def attach(self, content: FilePath | bytes, *, name: str | None = None) -> File:
        """Store a file with the card, from a path or from bytes. In a prop, it is a download."""
        return await attach(self._transport, self.id, content, name)

    async def ask_permission(self, title: str, **terms: Unpack[Terms]) -> Answer[None]:
        """Wait for a yes or a no. The result is true only for a yes; a timeout is a no."""
        return await self._gate("permission", title, None, terms)._ask()

    @overload
    async def ask_user(self, title: str, **terms: Unpack[Terms]) -> Answer[str]: ...
    @overload
    async def ask_user(self, title: str, schema: type[T], **terms: Unpack[Terms]) -> Answer[T]: ...
    @overload
    async def ask_user(self, title: str, schema: Any, **terms: Unpack[Terms]) -> Answer[Any]: ...
    async def ask_user(self, title: str, schema: Any = None, **terms: Unpack[Terms]) -> Answer[Any]:
        """Wait for one value: text, or one of a type or JSON Schema."""
        return await self._gate("ask_user", title, schema, terms)._ask()

    async def ask_form(self, title: str, schema: Wanted[T], **terms: Unpack[Terms]) -> Answer[T]:
        """Wait for the fields of a model or JSON Schema. The person may decline."""
        return await self._gate("form", title, schema, terms)._ask()

    async def link(
        self,
        subject: str | None = None,
        *,
        scope: Literal["act", "view"] = "act",
        ttl_seconds: int | None = None,
    ) -> str:
        """Create a link to the card. Actions taken through it carry its `subject`."""
        terms = {"subject": subject, "scope": scope, "ttlSeconds": ttl_seconds}
        return str((await self._call("ggui_create_link", terms))["cardUrl"])

    async def state(self) -> SessionResult:
        """The card's present props, context, status and epoch."""
        return SessionResult.model_validate(await self._call("ggui_get_session", {}))

    async def _call(self, tool: str, arguments: Json) -> Json:
        return await self._transport.call(tool, {"sessionId": self.id, **arguments})


class Action(ReceivedAction):
    """Something that a person did on `card`, with the methods that answer it."""

    def __init__(self, event: ActionEvent, card: Card) -> None:
        super().__init__(event, card._contract, card._transport)
        self.card = card

    async def done(self, message: str | None = None, *, amend: Props | None = None) -> None:
        """Tell its sender that it worked, and acknowledge it. `amend` repaints in the same call."""
        await self._send(self._answer("done", message), amend)

    async def refuse(
        self,
        message: str | None = None,
        *,
        fields: FieldMessages | None = None,
        amend: Props | None = None,
    ) -> None:
        """Tell its sender why not, by field path if you like. They keep what they typed."""
        await self._send(self._answer("refused", message, fields), amend)

    async def _send(self, answer: Json, amend: Props | None) -> None:
        await self.card._call("ggui_amend", {"answers": [answer], **props_change(amend, {})})

    async def ack(self) -> None:
        """Acknowledge now. Call it before leaving the loop with `break` or `return`."""
        await self.card._call("ggui_consume", {"ack": [self.id], "limit": 0})


async def lease_actions(
    transport: Transport,
    source: Json,
    card_of: Callable[[str], Card],
    lease_seconds: float,
    idle_seconds: float | None,
    gates: bool,
) -> AsyncIterator[Action]:
    """Lease one action at a time, so that no lease expires while an earlier action is handled."""
    max_idle = math.inf if idle_seconds is None else idle_seconds
    deadline = time.monotonic() + max_idle
    handled: list[str] = []
    while True:
        timeout = max(0, min(POLL_SECONDS, deadline - time.monotonic()))
        poll = {"timeout": timeout, "leaseSeconds": lease_seconds, "limit": 1, "ack": handled}
        output = await transport.call("ggui_consume", source | poll, forever=idle_seconds is None)
        result = ConsumeResult.model_validate(output)
        handled = []
        for event in result.events:
            if gates or event.intent != GATE_INTENT:
                yield Action(event, card_of(event.session_id))
            handled.append(event.id)
            deadline = time.monotonic() + max_idle
        if not handled and (result.status == "expired" or time.monotonic() >= deadline):
            return


async def refusing_unreadable(actions: AsyncIterator[Action]) -> AsyncIterator[Action]:
    """Refuse actions that fail validation, as they would crash the loop on each delivery."""
    async for action in actions:
        if refusal := action._refusal_if_unreadable():
            with suppress(CardNotFoundError):
                await action.refuse(**refusal)
        else:
            yield action


def props_change(props: Props | None, changes: Json) -> Json:
    if not isinstance(props, BaseModel):
        return {"patch": {**(props or {}), **changes}}
    if changes:
        raise TypeError("Give a model, which replaces all the props, or keywords, but not both.")
    return {"props": dump_props(props)}

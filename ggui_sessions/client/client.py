"""`Client`, an agent's connection to one server: it renders cards and reads queues of actions."""

import logging
import os
import uuid
from collections.abc import AsyncIterator, Mapping
from typing import Any, Literal, Self

from ggui_sessions.protocol.errors import Code
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.host_sessions import host_session_meta
from ggui_sessions.protocol.results import GateResult, RenderResult, SessionResult

from .answers import Answer, read_answer
from .asking import Asking
from .cards import LEASE_SECONDS, Action, Card, Props, lease_actions, refusing_unreadable
from .contracts import Contract, dump_props
from .errors import AuthenticationError
from .files import File
from .transport import Transport

logger = logging.getLogger("ggui_sessions.client")

DEFAULT_URL = "http://127.0.0.1:6781"


class Client(Asking):
    """`url` and `key` default to GGUI_URL and GGUI_KEY. Use it in `async with`, or `close` it.

    A call that gets no answer is tried again for `retry_seconds`.
    """

    def __init__(
        self, url: str | None = None, key: str | None = None, *, retry_seconds: float = 60
    ) -> None:
        super().__init__(Transport(_url(url), _key(key), retry_seconds))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Release the connections. The cards live on."""
        await self._transport.http.aclose()

    async def render(
        self,
        intent: str,
        contract: Contract | Mapping[str, Any],
        props: Props | None = None,
        *,
        view: Mapping[str, Any] | None = None,
        component: str | None = None,
        ref: str | None = None,
        queue: str | None = None,
        ttl_seconds: int | None = None,
        host_session: tuple[str, str] | None = None,
        locale: str | None = None,
    ) -> Card:
        """Show a card. With a `ref` that was used before, return that card as it now stands.

        Each entry of `view` replaces what the contract's `View` annotations say of it.
        """
        typed = contract if isinstance(contract, Contract) else None
        arguments = {
            "intent": intent,
            "contract": contract.document if isinstance(contract, Contract) else dict(contract),
            "props": dump_props(props or {}),
            "view": _merge_views(typed.view if typed else {}, view or {}) or None,
            "component": component,
            # Always send a ref, so that a retry after a lost reply does not make a second card.
            "ref": uuid.uuid4() if ref is None else ref,
            "queue": queue,
            "ttlSeconds": ttl_seconds,
            "locale": locale,
        }
        if host_session:
            name, id = host_session
            arguments["_meta"] = host_session_meta(name, id)
        result = RenderResult.model_validate(await self._transport.call("ggui_render", arguments))
        for finding in result.validation_findings or ():
            logger.warning("In the contract of %r, %s: %s", intent, finding.path, finding.message)
        return Card(self._transport, result.session_id, typed, result.card_url)

    async def card(self, id: str, contract: Contract | None = None) -> Card:
        """Fetch a card that was rendered earlier. With its `contract`, actions arrive typed."""
        output = await self._transport.call("ggui_get_session", {"sessionId": id})
        state = SessionResult.model_validate(output)
        return Card(self._transport, state.id, contract, state.card_url)

    def file(self, reference: File | Mapping[str, Any]) -> File:
        """A `File` that can be saved, from a reference that no declared type has read."""
        return File._through(self._transport, reference)

    async def inbox_link(
        self, subject: str, *, scope: Literal["act", "view"] = "act", ttl_seconds: int | None = None
    ) -> str:
        """Create a link to the page on which this subject finds all of the app's gates for them."""
        return await self._link(inbox=True, subject=subject, scope=scope, ttlSeconds=ttl_seconds)

    async def conversation_link(
        self,
        host_session: tuple[str, str],
        subject: str | None = None,
        *,
        scope: Literal["act", "view"] = "act",
        ttl_seconds: int | None = None,
    ) -> str:
        """Create a link to every card that is rendered with this `host_session`, now or later."""
        name, id = host_session
        chat = {"hostName": name, "hostSessionId": id}
        return await self._link(
            hostSession=chat, subject=subject, scope=scope, ttlSeconds=ttl_seconds
        )

    async def _link(self, **terms: Any) -> str:
        return str((await self._transport.call("ggui_create_link", terms))["cardUrl"])

    def actions(
        self,
        queue: str,
        contract: Contract | None = None,
        *,
        lease_seconds: float = LEASE_SECONDS,
        idle_seconds: float | None = None,
        gates: bool = False,
        refuse_unreadable: bool = True,
    ) -> AsyncIterator[Action]:
        """Like `Card.actions`, for all the cards rendered with `queue`. Workers can share it."""

        def card_of(id: str) -> Card:
            return Card(self._transport, id, contract)

        source = {"queue": queue}
        found = lease_actions(self._transport, source, card_of, lease_seconds, idle_seconds, gates)
        return refusing_unreadable(found) if refuse_unreadable else found

    async def answers(
        self, queue: str, *, lease_seconds: float = LEASE_SECONDS, idle_seconds: float | None = None
    ) -> AsyncIterator[Answer[Any]]:
        """The answers to the gates opened with `queue`, which are acknowledged as actions are."""
        async for action in self.actions(
            queue, lease_seconds=lease_seconds, idle_seconds=idle_seconds, gates=True
        ):
            if action.name != GATE_INTENT:
                raise ValueError(
                    f"The queue {queue!r} also has cards' actions, which `answers` would lose. "
                    "Give the gates a queue of their own, or use `actions` with `gates=True`."
                )
            state = {"status": "resolved", **action.data, "actor": action.event.actor}
            yield read_answer(GateResult.model_validate(state))


def _merge_views(annotated: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    both = [key for key in annotated if isinstance(given.get(key), Mapping)]
    return {**annotated, **given, **{key: {**annotated[key], **given[key]} for key in both}}


def _url(given: str | None) -> str:
    url = (given or os.environ.get("GGUI_URL", "")).strip() or DEFAULT_URL
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"The server's URL must start with http:// or https://. Got {url!r}.")
    # People often paste the URL that they gave their MCP client.
    return url.rstrip("/").removesuffix("/mcp").removesuffix("/api/v1")


def _key(given: str | None) -> str:
    key = (os.environ.get("GGUI_KEY", "") if given is None else given).strip()
    key = key.removeprefix("Bearer ")
    if not (key and key.isascii() and key.isprintable()):
        fault = "The agent key has characters that no key has" if key else "There is no agent key"
        advice = "Set GGUI_KEY or pass `key`; the server's `createkey` command makes one."
        raise AuthenticationError(Code.UNAUTHENTICATED, f"{fault}. {advice}")
    return key

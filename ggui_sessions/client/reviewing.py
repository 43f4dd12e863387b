"""What the decorator and the frameworks' integrations share: their options, and one review.

Each review has a connection of its own, so none of them is tied to an event loop or needs closing.
"""

import hashlib
import inspect
import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self, cast

from pydantic_core import to_jsonable_python

from ggui_sessions.protocol.arguments import MAX_GATE_BODY
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.reviews import DECISION_TYPES, DecisionType

from .answers import Decision
from .blocking import BlockingClient
from .client import Client
from .gates import Gate, Review
from .received import logger
from .terms import SharedTerms, Terms, refuse_unknown

# The decisions for a framework that cannot put a person's text in the place of a tool's result.
WITHOUT_RESPOND = ("approve", "edit", "reject")
SHORTENED = "… (The rest of this description is left out.)"


class Options(SharedTerms, total=False):
    """`client` gives the server and key. `on_open` is called with the link of a gate that waits."""

    client: Client | BlockingClient
    on_open: Callable[[str], object]
    allowed: Sequence[DecisionType]
    title: str


class Decided(NamedTuple):
    decisions: list[Decision]
    subject: str | None


def check_options(options: Options) -> None:
    refuse_unknown(options, Options)
    if not set(options.get("allowed", ())) <= set(DECISION_TYPES):
        raise ValueError(f"`allowed` is a list of some of: {', '.join(DECISION_TYPES)}.")


def ref_of(*identity: Any) -> str:
    """A name that is the same in every process, and differs if anything in `identity` does."""
    text = json.dumps(to_jsonable_python(identity), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


class Reviewing:
    def __init__(self, options: Options) -> None:
        check_options(options)
        self._options = options
        given = options.get("client")
        given = given._target if isinstance(given, BlockingClient) else given
        if like := given and given._transport:
            self.client = Client(like.url, like.key, retry_seconds=like.retry_seconds)
        else:
            self.client = Client()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.client.close()

    def terms(self, ref: str | None) -> Terms:
        shared = {k: v for k, v in self._options.items() if k in SharedTerms.__annotations__}
        return cast(Terms, shared | {"ref": ref})

    def review(self, calls: Sequence[Json], ref: str | None) -> Review:
        """A review that is not open yet. Each call's `allowed` says what its framework can take."""
        wanted = {*self._options.get("allowed", DECISION_TYPES), "reject"}
        calls = [
            call
            | {"allowed": [name for name in call["allowed"] if name in wanted]}
            | {"description": _shortened(call.get("description") or "")}
            for call in calls
        ]
        return self.client._review(calls, self._options.get("title"), self.terms(ref))

    async def all_answered(self, gates: Sequence[Gate[Any]], *, wait: bool) -> bool:
        """Announce those that are still open. With `wait`, wait for them."""
        waiting = [gate for gate in gates if await gate.answer(wait=False) is None]
        for gate in waiting:
            if on_open := self._options.get("on_open"):
                if inspect.isawaitable(told := on_open(gate.url)):
                    await told
            elif wait:  # The link is a credential, so it stays out of the log.
                logger.warning(
                    "Waiting for a person to answer the gate %s, which is in the server's inbox. "
                    "To get its link, pass `on_open=print`.",
                    gate.id,
                )
        for gate in waiting if wait else ():
            await gate.answer()
        return wait or not waiting


def _shortened(description: str) -> str:
    """A tool's long description must not stop its review."""
    if len(description) <= MAX_GATE_BODY:
        return description
    return f"{description[: MAX_GATE_BODY - len(SHORTENED)]}{SHORTENED}"


async def decide(
    calls: Sequence[Json], ref: str | None, options: Options, *, wait: bool = True
) -> Decided | None:
    """Open or find a review, and claim its decisions. None means that nobody has decided yet."""
    async with Reviewing(options) as reviewing, reviewing.review(calls, ref)._held_open() as review:
        if not await reviewing.all_answered([review], wait=wait):
            return None
        subject = (await review.answer()).subject
        return Decided(await review.decisions(claim=True), subject)

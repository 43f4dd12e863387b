"""The client for code that is not async. Its calls run on an event loop in another thread."""

import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeVar, Unpack, overload

from anyio.from_thread import BlockingPortal, start_blocking_portal

from .answers import Answer, Decision
from .cards import LEASE_SECONDS, Action, Card
from .client import Client
from .errors import CardNotFoundError
from .files import File
from .gates import WITHDRAW_SECONDS, Calls, Gate, QuestionKind, Review
from .received import ReceivedAction
from .terms import Terms

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def blocking(client: Client) -> Iterator["BlockingClient"]:
    """Use the client with no `await` and a plain `for`. It is closed when the block ends."""
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield BlockingClient(client, portal)


def run_blocking(start: Callable[[], Awaitable[T]]) -> T:
    """Like `asyncio.run`, but it also works in a thread that has a running event loop."""
    with start_blocking_portal() as portal:
        return _Wrapper(None, portal)._call(start)


class _Wrapper:
    def __init__(self, target: Any, portal: BlockingPortal) -> None:
        self._target, self._portal = target, portal

    def __repr__(self) -> str:
        return repr(self._target)

    def _call(self, start: Callable[[], Awaitable[T]]) -> T:
        """Ctrl-C cancels the call, then gives it time to withdraw a question that it has asked."""
        ended = threading.Event()

        async def run() -> T:
            try:
                return await start()
            finally:
                ended.set()

        future = self._portal.start_task_soon(run)
        try:
            return future.result()
        finally:
            if future.cancel():
                ended.wait(WITHDRAW_SECONDS)


# Each of these three turns an async method into a blocking one with the same parameters.


def _method(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[_Wrapper, P], T]:
    @wraps(method)
    def call(self: _Wrapper, /, *args: P.args, **kwargs: P.kwargs) -> T:
        bound: Callable[P, Awaitable[T]] = getattr(self._target, method.__name__)
        return self._call(lambda: bound(*args, **kwargs))

    return call


def _card_method(
    method: Callable[Concatenate[Any, P], Awaitable[Card]],
) -> Callable[Concatenate[_Wrapper, P], "BlockingCard"]:
    @wraps(method)
    def call(self: _Wrapper, /, *args: P.args, **kwargs: P.kwargs) -> "BlockingCard":
        return BlockingCard(_method(method)(self, *args, **kwargs), self._portal)

    return call


def _actions_method(
    method: Callable[Concatenate[Any, P], AsyncIterator[Action]],
) -> Callable[Concatenate[_Wrapper, P], Iterator["BlockingAction"]]:
    @wraps(method)
    def call(self: _Wrapper, /, *args: P.args, **kwargs: P.kwargs) -> Iterator["BlockingAction"]:
        # Validators must run in the caller's thread, as they may use its database connection.
        actions = self._target.actions(*args, **kwargs | {"refuse_unreadable": False})
        while received := self._call(lambda: anext(actions, None)):
            action = BlockingAction(received, self._portal)
            if kwargs.get("refuse_unreadable", True) and (why := action._refusal_if_unreadable()):
                with suppress(CardNotFoundError):
                    action.refuse(**why)
            else:
                yield action

    return call


class BlockingGate(_Wrapper, Generic[T]):
    """A `Gate` whose methods block."""

    _target: Gate[T]
    cancel = _method(Gate.cancel)
    link = _method(Gate.link)
    claim = _method(Gate.claim)

    @property
    def id(self) -> str:
        return self._target.id

    @property
    def ref(self) -> str:
        return self._target.ref

    @property
    def card_id(self) -> str:
        return self._target.card_id

    @property
    def url(self) -> str:
        return self._target.url

    # A type checker cannot carry overloads through `_method`, so each class here repeats its own.
    @overload
    def answer(self, *, wait: Literal[True] = True) -> Answer[T]: ...
    @overload
    def answer(self, *, wait: bool) -> Answer[T] | None: ...
    def answer(self, *, wait: bool = True) -> Answer[T] | None:
        return self._call(lambda: self._target.answer(wait=wait))


class BlockingReview(BlockingGate[list[Decision]]):
    """A `Review` whose methods block."""

    _target: Review

    @overload
    def decisions(self, *, wait: Literal[True] = True, claim: bool = False) -> list[Decision]: ...
    @overload
    def decisions(self, *, wait: bool, claim: bool = False) -> list[Decision] | None: ...
    def decisions(self, *, wait: bool = True, claim: bool = False) -> list[Decision] | None:
        return self._call(lambda: self._target.decisions(wait=wait, claim=claim))


class _BlockingAsking(_Wrapper):
    @overload
    def open_gate(
        self, kind: QuestionKind, title: str, schema: type[T], **terms: Unpack[Terms]
    ) -> BlockingGate[T]: ...
    @overload
    def open_gate(
        self, kind: QuestionKind, title: str, schema: Any = None, **terms: Unpack[Terms]
    ) -> BlockingGate[Any]: ...
    def open_gate(
        self, kind: QuestionKind, title: str, schema: Any = None, **terms: Unpack[Terms]
    ) -> BlockingGate[Any]:
        gate = self._call(lambda: self._target.open_gate(kind, title, schema, **terms))
        return BlockingGate(gate, self._portal)

    def review(
        self, calls: Calls, *, title: str | None = None, **terms: Unpack[Terms]
    ) -> BlockingReview:
        listed = list(calls)  # A generator must run in the caller's thread.
        review = self._call(lambda: self._target.review(listed, title=title, **terms))
        return BlockingReview(review, self._portal)


class BlockingClient(_BlockingAsking):
    """A `Client` whose methods block."""

    render = _card_method(Client.render)
    card = _card_method(Client.card)
    actions = _actions_method(Client.actions)
    inbox_link = _method(Client.inbox_link)
    conversation_link = _method(Client.conversation_link)
    close = _method(Client.close)

    def file(self, reference: File | Mapping[str, Any]) -> File:
        return Client.file(self._target, reference)

    def answers(
        self, queue: str, *, lease_seconds: float = LEASE_SECONDS, idle_seconds: float | None = None
    ) -> Iterator[Answer[Any]]:
        found = self._target.answers(queue, lease_seconds=lease_seconds, idle_seconds=idle_seconds)
        while (answer := self._call(lambda: anext(found, None))) is not None:
            yield answer


class BlockingCard(_BlockingAsking):
    """A `Card` whose methods block."""

    _target: Card
    actions = _actions_method(Card.actions)
    amend = _method(Card.amend)
    update = _method(Card.update)
    amend_rows = _method(Card.amend_rows)
    amend_view = _method(Card.amend_view)
    emit = _method(Card.emit)
    attach = _method(Card.attach)
    ask_permission = _method(Card.ask_permission)
    ask_form = _method(Card.ask_form)
    link = _method(Card.link)
    state = _method(Card.state)

    @property
    def id(self) -> str:
        return self._target.id

    @property
    def url(self) -> str:
        return self._target.url

    @overload
    def ask_user(self, title: str, **terms: Unpack[Terms]) -> Answer[str]: ...
    @overload
    def ask_user(self, title: str, schema: type[T], **terms: Unpack[Terms]) -> Answer[T]: ...
    @overload
    def ask_user(self, title: str, schema: Any, **terms: Unpack[Terms]) -> Answer[Any]: ...
    def ask_user(self, title: str, schema: Any = None, **terms: Unpack[Terms]) -> Answer[Any]:
        return self._call(lambda: self._target.ask_user(title, schema, **terms))


class BlockingAction(_Wrapper, ReceivedAction):
    """An `Action` whose methods block."""

    done = _method(Action.done)
    refuse = _method(Action.refuse)
    ack = _method(Action.ack)

    def __init__(self, action: Action, portal: BlockingPortal) -> None:
        _Wrapper.__init__(self, action, portal)
        ReceivedAction.__init__(self, action.event, action._contract, action._transport)
        self.card = BlockingCard(action.card, portal)

"""The client for code that is not async: the same methods, run on a loop in another thread."""

import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal

from .cards import Action, Card
from .client import Client
from .errors import CardNotFoundError
from .questions import WITHDRAW_SECONDS


@contextmanager
def blocking(client: Client) -> Iterator[Any]:
    """The client, its cards and their actions, with no `await` and a plain `for`. It closes it."""
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield _Blocking(client, portal)


class _Blocking:
    def __init__(self, target: Client | Card | Action, portal: BlockingPortal) -> None:
        self._target, self._portal = target, portal

    def __repr__(self) -> str:
        return repr(self._target)

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._target, name)
        if not inspect.ismethod(attribute):
            return self._wrap(attribute)

        @wraps(attribute)
        def method(*args: Any, **kwargs: Any) -> Any:
            return self._wrap(self._call(lambda: attribute(*args, **kwargs)))

        return method

    def actions(self, *args: Any, refuse_unreadable: bool = True, **options: Any) -> Iterator[Any]:
        """Validators run in the caller's thread, as they may use its database connection."""
        assert not isinstance(self._target, Action)
        actions = self._target.actions(*args, refuse_unreadable=False, **options)
        while action := self._call(lambda: anext(actions, None)):
            if refuse_unreadable and (refusal := action._refusal_if_unreadable()):
                with suppress(CardNotFoundError):
                    self._wrap(action).refuse(**refusal)
            else:
                yield self._wrap(action)

    def _call(self, start: Callable[[], Any]) -> Any:
        """Ctrl-C cancels the call, and lets it withdraw its question before the client closes."""
        ended = threading.Event()

        async def run() -> Any:
            try:
                return await result if inspect.isawaitable(result := start()) else result
            finally:
                ended.set()

        future = self._portal.start_task_soon(run)
        try:
            return future.result()
        finally:
            if future.cancel():
                ended.wait(WITHDRAW_SECONDS)

    def _wrap(self, value: Any) -> Any:
        return _Blocking(value, self._portal) if isinstance(value, Card | Action) else value

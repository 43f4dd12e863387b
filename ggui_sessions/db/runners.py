"""How async code calls a service, which is synchronous and uses the database."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async

from .executor import shared_executor
from .validation import run_with_verdicts

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Runner:
    """Runs services on the executor's threads, on behalf of one app and perhaps one card.

    Without an app, the work is the server's own.
    """

    app_id: int | None = None
    session_id: str | None = None

    async def run(self, service: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Return the service's result once what it wrote is committed.

        A service that validates costly data is run again, so it must commit nothing before that.
        """
        work = partial(service, *args, **kwargs)
        submit = partial(shared_executor().submit, app_id=self.app_id, session_id=self.session_id)
        return await run_with_verdicts(submit, work, app_id=self.app_id, session_id=self.session_id)


class InlineRunner(Runner):
    """Runs services in the thread, and so in the transaction, that called `async_to_sync`."""

    async def run(self, service: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await sync_to_async(partial(service, *args, **kwargs))()

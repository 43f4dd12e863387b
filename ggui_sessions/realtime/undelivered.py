"""Putting back actions that a consume took, but that never reached its agent."""

import asyncio
from collections.abc import Callable
from functools import partial

from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.delivery import pipe

RETRY_SECONDS = 1

_tasks: set[asyncio.Task[None]] = set()  # The event loop itself keeps only weak references.


def put_back(database: Runner, deliveries: list[pipe.Delivery]) -> asyncio.Future[None]:
    """It skips a take that was not stored."""
    taken = [delivery for delivery in deliveries if delivery.actions or delivery.unanswered]
    return undo(database, [partial(pipe.put_back, delivery) for delivery in taken])


def undo(database: Runner, services: list[Callable[[], None]]) -> asyncio.Future[None]:
    """Run each service. This outlasts an outage and its caller's cancellation."""
    task = asyncio.create_task(_undo(database, list(services)))
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return asyncio.shield(task)


async def _undo(database: Runner, remaining: list[Callable[[], None]]) -> None:
    while remaining:
        try:
            await database.run(remaining[-1])
        except GguiError as error:
            if error.code == Code.UNAVAILABLE:
                await asyncio.sleep(RETRY_SECONDS)
                continue
        remaining.pop()

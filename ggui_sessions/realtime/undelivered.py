"""Putting back actions that a consume took, but that never reached its agent."""

import asyncio

from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.delivery import pipe

RETRY_SECONDS = 1

_tasks: set[asyncio.Task[None]] = set()  # The event loop itself keeps only weak references.


def put_back(database: Runner, deliveries: list[pipe.Delivery]) -> asyncio.Future[None]:
    """It outlasts an outage and its caller's cancellation, and skips a take that was not stored."""
    task = asyncio.create_task(_put_back(database, deliveries))
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return asyncio.shield(task)


async def _put_back(database: Runner, deliveries: list[pipe.Delivery]) -> None:
    remaining = [delivery for delivery in deliveries if delivery.actions or delivery.unanswered]
    while remaining:
        try:
            await database.run(pipe.put_back, remaining[-1])
        except GguiError as error:
            if error.code == Code.UNAVAILABLE:
                await asyncio.sleep(RETRY_SECONDS)
                continue
        remaining.pop()

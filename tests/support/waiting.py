"""Waiting on a condition."""

import asyncio
import inspect

TIMEOUT_SECONDS = 90  # On a busy machine, a server can take half a minute to start.


async def until(condition):
    """Return the condition's first truthy value. It may be sync or async."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)

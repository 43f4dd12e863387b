"""Fetches the journal events that a reader missed, retrying for as long as the server is down."""

import asyncio

from ggui_sessions.protocol.errors import Code, GguiError

from ..errors import UnavailableError
from ..transport import retry_delays
from .events import Event
from .protocols import ReplayOpener, ReplayRequest

PAGE = 500  # This bounds the number of events in memory at once.


async def replay(store: ReplayOpener, session_id: str, request: ReplayRequest) -> list[Event]:
    """Return the requested events in order, without any repeats that the store yields."""
    events, cursor = [], request.after
    async for event in store.open_event_replayer(session_id, request):
        if cursor < event.seq <= (request.until or event.seq):
            events.append(event)
            cursor = event.seq
    return events


async def fetch_missed(
    store: ReplayOpener | None, session_id: str, *, after: int, until: int
) -> tuple[list[Event] | None, int]:
    """Return the next page of events (None if they are gone), and the seq to continue from."""
    request, delays = ReplayRequest(after, reached := min(until, after + PAGE)), retry_delays()
    while store is not None:
        try:
            return await replay(store, session_id, request), reached
        except UnavailableError:
            await asyncio.sleep(next(delays))
        except GguiError as error:
            if error.code != Code.REPLAY_HORIZON_PASSED:
                raise
            break
    return None, until

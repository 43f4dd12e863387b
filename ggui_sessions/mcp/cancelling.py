"""`notifications/cancelled`, with which a client gives up a call but keeps its POST open.

Every client counts its request ids from the start, and many may share one key. So `initialize`
gives each an `Mcp-Session-Id`. Nothing is stored under it: it only tells their calls apart.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.http import HttpRequest

from ggui_sessions.db.notifications import Change, call_topic
from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.hub import hub
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.delivery import cancellations

# A cancellation travels on another connection, so it can arrive this long before its call.
MAX_LEAD = 2 * cancellations.SECOND
# Only a call that lasts this long looks for such a cancellation, so quick calls read nothing.
LOOK_BACK_AFTER_SECONDS = 0.1

_tasks: set[asyncio.Task[None]] = set()  # The event loop itself keeps only weak references.


def new_session_header() -> tuple[bytes, bytes]:
    return b"mcp-session-id", secrets.token_hex(16).encode()


class CallIdentity:
    """Names the calls of one client. Make it as soon as the request arrives."""

    def __init__(self, request: HttpRequest) -> None:
        self.session = request.META.get("HTTP_MCP_SESSION_ID", "")
        self._arrived_at = cancellations.now()

    async def cancel(self, caller: Caller, request_id: int | str) -> None:
        topic = call_topic(caller.key_id, self.session, request_id)
        await Runner(caller.app.pk).run(cancellations.cancel_call, topic, at=self._arrived_at)

    @contextmanager
    def watch(
        self, caller: Caller, request_id: int | str, on_cancel: Callable[[], object]
    ) -> Iterator[None]:
        topic = call_topic(caller.key_id, self.session, request_id)

        def look_back() -> None:
            _tasks.add(task := asyncio.create_task(_deliver_stored(caller, topic)))
            task.add_done_callback(_tasks.discard)

        with hub.watch(topic, key_id=None, on_change=on_cancel) as watch:
            # Without a session, an earlier cancellation was meant for an earlier use of this id.
            watch.revision = self._arrived_at - (MAX_LEAD if self.session else 0)
            timer = asyncio.get_running_loop().call_later(LOOK_BACK_AFTER_SECONDS, look_back)
            try:
                yield
            finally:
                timer.cancel()


async def _deliver_stored(caller: Caller, topic: str) -> None:
    with suppress(GguiError):  # After an outage, the listener checks every topic.
        revisions = await Runner(caller.app.pk).run(cancellations.revisions, [topic])
        hub.deliver(Change(topic, revisions[topic]))

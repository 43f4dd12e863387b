"""`notifications/cancelled`, with which a client gives up a call but keeps its POST open.

Every client counts its request ids from the start, and many may share one key. So `initialize`
gives each an `Mcp-Session-Id`. Nothing is stored under it: it only tells their calls apart.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.http import HttpRequest

from ggui_sessions.db.notifications import call_topic
from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.hub import hub
from ggui_sessions.realtime.listener import check_topics
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.delivery import cancellations

# A cancellation travels on another connection, so it can arrive this long before its call.
MAX_LEAD = 2 * cancellations.SECOND
# Such cancellations are looked for this often, so most quick calls have ended and read nothing.
LOOK_BACK_SECONDS = 0.1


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
        with hub.watch(topic, key_id=None, on_change=on_cancel) as watch:
            # Without a session, an earlier cancellation was meant for an earlier use of this id.
            watch.revision = self._arrived_at - (MAX_LEAD if self.session else 0)
            _look_back.add(topic)
            yield


class _LookBack:
    """Looks for stored cancellations of new calls. Under load, one query serves many calls."""

    def __init__(self) -> None:
        self._topics: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, topic: str) -> None:
        self._topics.add(topic)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._topics:
            await asyncio.sleep(LOOK_BACK_SECONDS)
            topics = [topic for topic in self._topics if topic in hub.watches]
            self._topics.clear()
            with suppress(GguiError):  # After an outage, the listener checks every topic.
                await check_topics(topics, hub.deliver)


_look_back = _LookBack()

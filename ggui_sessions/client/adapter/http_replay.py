"""The `ReplayOpener` that reads a session's journal, page by page, from the server over HTTP."""

from collections.abc import AsyncIterator

from ggui_sessions.protocol.errors import Code, GguiError

from .events import Event, read_event
from .link import CardLink
from .protocols import ReplayRequest

LARGEST_PAGE = 500


class HttpReplayOpener:
    """It holds no connection between replays, so there is nothing to close."""

    def __init__(self, card_url: str) -> None:
        self._link = CardLink(card_url)

    async def open_event_replayer(
        self, session_id: str, request: ReplayRequest
    ) -> AsyncIterator[Event]:
        cursor, until, link = request.after, request.until, self._link
        async with link.http() as http:
            token, renewed = await link.token(http), True
            while until is None or cursor < until:
                limit = min(LARGEST_PAGE, until - cursor) if until else LARGEST_PAGE
                query = {"wsToken": token["wsToken"], "sinceSequence": cursor, "limit": limit}
                try:
                    page = await link.call(
                        http, "GET", f"{session_id}/events", query, expect="events"
                    )
                except GguiError as error:
                    if renewed or error.code != Code.BOOTSTRAP_EXPIRED:
                        raise
                    token, renewed = await link.token(http), True
                    continue
                for event in map(read_event, page["events"]):
                    cursor = event.seq
                    yield event
                if not (page["hasMore"] and page["events"]):
                    return
                # A busy session must not keep a replay running for ever.
                until, renewed = until or page["lastSequence"], False

"""A session's feed as server-sent events."""

import asyncio

from ggui_sessions.http.exchange import Exchange
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.frames import error_frame
from ggui_sessions.realtime.hub import hub

from .feed import Feed, Outgoing
from .viewer import Viewer

HEARTBEAT_SECONDS = 25  # This is under the idle timeout of common proxies.
HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]


async def serve_events(
    exchange: Exchange,
    *,
    viewer: Viewer,
    since: int | None,
    from_seq: int | None,
    with_journal: bool,
    patches: bool,
) -> None:
    async def write(outgoing: Outgoing) -> None:
        cursor = "" if outgoing.cursor is None else f"id: {outgoing.cursor}\n"
        await exchange.write(f"{cursor}data: {outgoing.text}\n\n".encode(), more=True)

    async def relay() -> None:
        with hub.watch(viewer.grant.session_id, key_id=None) as watch:
            feed = Feed(viewer, watch, with_journal=with_journal, patches=patches)
            try:
                async for outgoing in feed.opening(since=since, from_seq=from_seq):
                    await write(outgoing)
                async for outgoing in feed.following():
                    await write(outgoing)
            except GguiError as error:
                await write(Outgoing(dump_json(error_frame(error))))

    await exchange.start(200, HEADERS)
    await exchange.write(b"retry: 3000\n\n", more=True)
    async with asyncio.TaskGroup() as tasks:
        relaying = tasks.create_task(relay())
        while not (relaying.done() or exchange.gone.done()):
            ended, _ = await asyncio.wait(
                [relaying, exchange.gone],
                timeout=HEARTBEAT_SECONDS,
                return_when=asyncio.FIRST_COMPLETED,
            )
            if not ended:
                await exchange.write(b": hb\n\n", more=True)
        relaying.cancel()
    await exchange.write(b"")

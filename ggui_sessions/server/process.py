"""The life of one serving process: accept requests, sweep, send notices and stop gracefully."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from django.db import connection

from ggui_sessions.conf import conf
from ggui_sessions.db.outages import OUTAGES
from ggui_sessions.notices.sender import send_notices
from ggui_sessions.realtime.hub import hub
from ggui_sessions.services.cards import lifetime

from .daphne import DaphneServer
from .listener import local_url

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 10


def serve(listener: socket.socket, on_ready: Callable[[], None], parent: int | None = None) -> None:
    """Serve until SIGTERM or SIGINT, or until the descriptor `parent` says the parent has died."""
    base_url = ("" if conf.PUBLIC_URL else local_url(listener)) + conf.base_url(None)

    async def main(server: DaphneServer) -> None:
        loop, told_to_stop = asyncio.get_running_loop(), asyncio.Event()
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(signal_number, told_to_stop.set)
        if parent:
            loop.add_reader(parent, told_to_stop.set)
        with server.accepting(listener):
            hub.start()
            gc.freeze()  # Otherwise each full garbage collection walks every imported module.
            gc.set_threshold(20_000)  # The default of 700 collects many times during each request.
            # By default, a thread that computes for long delays each step of the others by 5 ms.
            sys.setswitchinterval(0.001)
            sweeping = asyncio.create_task(_sweep_on_a_timer())
            sending = asyncio.create_task(send_notices(base_url=base_url))
            await asyncio.to_thread(on_ready)
            await told_to_stop.wait()
        if parent:
            loop.remove_reader(parent)
        sweeping.cancel()
        sending.cancel()
        hub.drain()  # Waiting long polls return empty.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.finish_connections(), DRAIN_SECONDS)

    DaphneServer(main).run()


def _sweep_batch() -> int:
    """It has a thread of its own, as deleting a huge card may take longer than a job is allowed."""
    with closing(connection):
        return lifetime.sweep_batch(
            grace_seconds=conf.SWEEP_GRACE_SECONDS, forget=not conf.KEEP_IDENTITY_RECORDS
        )


async def _sweep_on_a_timer() -> None:
    while True:
        try:
            while await asyncio.to_thread(_sweep_batch):  # noqa: ASYNC110
                await asyncio.sleep(lifetime.PAUSE_SECONDS)
        except OUTAGES as error:
            logger.warning("The sweep will be tried again later: %s", error)
        except Exception:
            logger.exception("The sweep failed, and will be tried again later")
        await asyncio.sleep(conf.SWEEP_INTERVAL_SECONDS)

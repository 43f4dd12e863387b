"""One serving process: Daphne on a given listener, with the sweep, and a drain at the end."""

import asyncio
import gc
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server  # isort: skip (it installs the reactor)

from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import reactor

from ggui_sessions.conf import conf
from ggui_sessions.db import database
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime.wakeups import hub
from ggui_sessions.services.cards import lifetime

from .protocols import LINGER_SECONDS, BoundedFactory, BoundedSocket, wait_for_room, written_at_once

logger = logging.getLogger(__name__)

DRAIN_SECONDS = 10
PING_SECONDS = 45  # Most of what an idle socket costs. Proxies close one after 60 s of silence.
SERVICE_RESTART = 1012


class GguiServer(Server):  # type: ignore[misc]
    """`run` returns once SIGTERM or SIGINT has drained it, or the `lifeline` has closed."""

    def __init__(
        self, listener: socket.socket, on_ready: Callable[[], None], lifeline: int | None = None
    ) -> None:
        behind_proxy = bool(settings.SECURE_PROXY_SSL_HEADER)
        super().__init__(
            import_string(str(settings.ASGI_APPLICATION)),
            endpoints=["adopted"],
            signal_handlers=False,
            ready_callable=lambda: asyncio.get_event_loop().call_soon(self._begin),
            request_buffer_size=2**16,
            websocket_timeout=-1,
            ping_interval=PING_SECONDS,
            websocket_max_message_size=conf.MAX_FRAME_BYTES,
            websocket_max_frame_size=conf.MAX_FRAME_BYTES,
            proxy_forwarded_address_header="X-Forwarded-For" if behind_proxy else None,
        )
        # Daphne insists on an endpoint, but its own for a descriptor knows no IPv6.
        self.endpoints: list[str] = []
        self._listener, self._on_ready, self._lifeline = listener, on_ready, lifeline

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {"websocket.http.response": {}}
        queue = super().create_application(protocol, scope)
        if application := self.connections.get(protocol, {}).get("application_instance"):
            application.add_done_callback(partial(self._forget, protocol))
        return queue

    def _forget(self, protocol: Any, application: asyncio.Task[None]) -> None:
        """Daphne would hold every finished request for up to a second."""
        clean = not application.cancelled() and not application.exception()
        if clean and self.connections.get(protocol, {}).get("disconnected"):
            del self.connections[protocol]

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await wait_for_room(protocol)
        with written_at_once(protocol.tcp):
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> None:
        """Daphne's own fails on a connection that has no application. The drain has seen to all."""

    def _begin(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.failByDrop = False  # An oversized frame gets its 1009.
        # The default is 1 s, rounded down. The reset that follows can wipe out our last frames.
        self.ws_factory.closeHandshakeTimeout = LINGER_SECONDS
        self._life = asyncio.create_task(self._live())
        self._life.add_done_callback(lambda _: self.stop())

    def run(self) -> None:
        super().run()
        self._life.result()

    async def _live(self) -> None:
        loop, told_to_stop = asyncio.get_running_loop(), asyncio.Event()
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(signal_number, told_to_stop.set)
        if self._lifeline:
            loop.add_reader(self._lifeline, told_to_stop.set)
        port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, BoundedFactory(self)
        )
        self._listener.close()  # The port has its own copy.
        hub.start()
        gc.freeze()  # Each full collection would walk every imported module.
        gc.set_threshold(20_000)  # At 700, calls in flight are walked again and again.
        sweeping = asyncio.create_task(_sweep_on_a_timer())
        await asyncio.to_thread(self._on_ready)

        await told_to_stop.wait()
        if self._lifeline:
            loop.remove_reader(self._lifeline)
        sweeping.cancel()
        port.stopListening()
        await self._drain()

    async def _drain(self) -> None:
        """Polls return empty, sockets close, calls under way finish, and their replies leave."""
        hub.drain()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while busy := [p for p, details in self.connections.items() if _busy(details)]:
                    for protocol in busy:
                        if isinstance(protocol, BoundedSocket):
                            protocol.serverClose(SERVICE_RESTART)
                    await asyncio.sleep(0.05)
                # Daphne forgets a request once its reply is buffered, but the reactor does not.
                while reactor.getWriters():  # type: ignore[misc]  # noqa: ASYNC110
                    await asyncio.sleep(0.05)


def _busy(details: dict[str, Any]) -> bool:
    application = details.get("application_instance")
    return bool(application and not application.done())


async def _sweep_on_a_timer() -> None:
    options = {"grace_seconds": conf.SWEEP_GRACE_SECONDS, "forget": not conf.KEEP_IDENTITY_RECORDS}
    while True:
        try:
            while await database.run(lifetime.sweep_batch, **options):  # type: ignore[arg-type]
                pass
        except GguiError as error:
            logger.warning("The sweep will be tried again later: %s", error)
        except Exception:
            logger.exception("The sweep failed, and will be tried again later")
        await asyncio.sleep(conf.SWEEP_INTERVAL_SECONDS)

"""`/ws`: one socket, subscribed to one session."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import TooManyFieldsSent

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.authentication import authenticate
from ggui_sessions.http.origins import as_request, check_host, check_origin
from ggui_sessions.http.statuses import status_of
from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import Subscribe, error_frame
from ggui_sessions.realtime.hub import hub
from ggui_sessions.services import metrics
from ggui_sessions.services.access import keys, links, rates
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.cards import sessions

from . import inbound
from .feed import Feed
from .frame_rate import TokenBucket
from .viewer import Viewer

logger = logging.getLogger(__name__)

# Until it subscribes, a socket has proved nothing, so it gets little time and only small frames.
SUBSCRIBE_SECONDS = 30
UNSUBSCRIBED_FRAME_BYTES = 64 * 1024
MAX_UNSUBSCRIBED = 1024

NORMAL, POLICY_VIOLATION, TOO_BIG, SERVER_FAULT, TRY_AGAIN_LATER = 1000, 1008, 1009, 1011, 1013
# After UNAVAILABLE, a frame that is already on its way would overtake the one to be sent again.
CLOSE_AFTER = {Code.UPGRADE_REQUIRED.name: NORMAL, Code.UNAVAILABLE.name: TRY_AGAIN_LATER}


class CardSocket(AsyncWebsocketConsumer):
    unsubscribed: ClassVar[set["CardSocket"]] = set()

    caller: keys.Caller | None = None
    viewer: Viewer | None = None
    closed = False
    base_send: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each frame, to wait on its channel layer as well, and
        # visits a thread to close database connections. This socket uses neither.
        self.scope, self.base_send = scope, partial(_send_unless_gone, send)
        with ExitStack() as self.cleanup, suppress(StopConsumer):
            while message := await receive():
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            await self._authenticate()
        except GguiError as error:
            return await self._deny(error)
        except TooManyFieldsSent:
            message = "The address has too many query parameters."
            return await self._deny(GguiError(Code.INVALID_ARGUMENTS, message))
        await self.accept()
        if len(self.unsubscribed) >= MAX_UNSUBSCRIBED:
            return await self._close(TRY_AGAIN_LATER)
        self.frame_rate = TokenBucket()
        self.cleanup.enter_context(metrics.SOCKETS.track_inprogress())
        self.unsubscribed.add(self)
        self.cleanup.callback(self.unsubscribed.discard, self)
        self.background = asyncio.create_task(self._close_unless_subscribed())
        self.cleanup.callback(lambda: self.background.cancel())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed:
            return
        data = bytes_data or (text_data or "").encode()
        if len(data) > (conf.MAX_FRAME_BYTES if self.viewer else UNSUBSCRIBED_FRAME_BYTES):
            return await self._close(TOO_BIG)
        try:
            self.frame_rate.admit()
        except GguiError as error:
            return await self._end(error)
        if reply := await inbound.reply_to(data, self._handle, self.viewer):
            await self.send(dump_json(reply))
            if code := CLOSE_AFTER.get(reply["payload"].get("code")):
                await self._close(code)

    async def _handle(self, incoming: inbound.Incoming, viewer: Viewer | None) -> Json | None:
        if incoming.kind != "subscribe":
            return await inbound.answer(incoming, viewer)
        await self._subscribe(incoming.read(Subscribe), incoming.request_id)
        return None

    async def _authenticate(self) -> None:
        request = as_request(dict(self.scope))
        check_host(request)
        if "wsToken" not in request.GET:  # That one is checked at subscribe, from any origin.
            check_origin(request)
            in_query = f"Bearer {request.GET.get('token', '')}"
            authorization = request.META.get("HTTP_AUTHORIZATION", in_query)
            self.caller = await authenticate(authorization)
            await Runner().run(rates.admit, self.caller)

    async def _subscribe(self, asked: Subscribe, request_id: Any) -> None:
        if self.viewer:
            message = "This socket is already subscribed. Open another for another session."
            raise GguiError(Code.UNAUTHENTICATED, message)
        _check_version(asked.supported_versions)
        grant = self._grant_for(asked)
        viewer = Viewer(grant, await Runner().run(sessions.check_access, grant))
        if asked.app_id and asked.app_id != viewer.app.name:
            raise GguiError(Code.BOOTSTRAP_APP_MISMATCH, "This token is for another app.")
        with ExitStack() as attempt:
            attempt.enter_context(viewer.connected())
            key_id = grant.caller.key_id if grant.caller else None
            watch = attempt.enter_context(hub.watch(grant.session_id, key_id=key_id))
            feed = Feed(
                viewer, watch, with_journal=bool(asked.journal), patches=bool(asked.patches)
            )
            opening = feed.opening(
                texts=bool(asked.texts),
                since=asked.since_sequence,
                from_seq=asked.from_seq,
                request_id=request_id,
            )
            async for outgoing in opening:
                await self.send(outgoing.text)
            self.cleanup.push(attempt.pop_all())
        self.viewer = viewer
        self.unsubscribed.discard(self)
        self.background.cancel()
        self.background = asyncio.create_task(self._follow(feed))

    def _grant_for(self, asked: Subscribe) -> Grant:
        if asked.ws_token:
            return links.read_token(asked.ws_token, session_id=asked.session_id)
        if not self.caller:
            raise GguiError(Code.UNAUTHENTICATED, "Repeat the `wsToken` in the subscribe payload.")
        if asked.app_id and asked.app_id != self.caller.app.name:
            raise GguiError(Code.APP_MISMATCH, f'This key is for app "{self.caller.app.name}".')
        session_id = str(links.parse_id(asked.session_id))
        return Grant(session_id, via="key", caller=self.caller)

    async def _follow(self, feed: Feed) -> None:
        try:
            async for outgoing in feed.following():
                await self.send(outgoing.text)
        except GguiError as error:
            await self._end(error)
        except Exception:
            logger.exception("A socket's feed failed", extra={"session_id": feed.session_id})
            await self._close(SERVER_FAULT)  # Left open, it would look live and hear nothing.

    async def _end(self, error: GguiError) -> None:
        await self.send(dump_json(error_frame(error)))
        await self._close(TRY_AGAIN_LATER if error.code == Code.UNAVAILABLE else POLICY_VIOLATION)

    async def _close_unless_subscribed(self) -> None:
        await asyncio.sleep(SUBSCRIBE_SECONDS)
        await self._close(POLICY_VIOLATION)

    async def _close(self, code: int) -> None:
        self.closed = True
        # Stock Daphne sends only 1000 and the private range, so there 1008 becomes 4008.
        await self.close(code + 3000 if self._on_stock_daphne and code != NORMAL else code)

    @property
    def _on_stock_daphne(self) -> bool:
        return "websocket.http.response" not in (self.scope.get("extensions") or {})

    async def _deny(self, error: GguiError) -> None:
        if self._on_stock_daphne:
            return await self.close()
        start = {"type": "websocket.http.response.start", "status": status_of(error), "headers": []}
        await self.base_send(start)
        await self.base_send(
            {"type": "websocket.http.response.body", "body": error.message.encode()}
        )


async def _send_unless_gone(send: Any, message: Json) -> None:
    """A peer may leave while its frame is being made. The news of that comes as the next message.

    ASGI has a server raise an `OSError` then, but stock Daphne passes on Autobahn's own error.
    """
    with suppress(OSError, Disconnected):
        await send(message)


def _check_version(supported: list[str] | None) -> None:
    if supported and VERSION not in supported:
        details = {
            "serverVersion": VERSION,
            "clientSupportedVersions": supported,
            "policy": "reject",
        }
        raise GguiError(Code.UPGRADE_REQUIRED, f"This server speaks {VERSION}.", details=details)

"""`POST /mcp`: the checks that the SDK leaves to us, then the SDK."""

import asyncio
import json
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.authentication import authenticate
from ggui_sessions.http.exchange import (
    Exchange,
    Message,
    Receive,
    Scope,
    Send,
    read_body,
    replaying,
)
from ggui_sessions.http.keep_alive import KeepAlive
from ggui_sessions.http.origins import as_request, check_host, check_origin
from ggui_sessions.protocol.documents import Json, check_json, load_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.rounding import RoundingDetector
from ggui_sessions.realtime.large_calls import TURN_KEY, LargeCallTurn
from ggui_sessions.services.access import keys
from ggui_sessions.tools import TOOLS, Call

from .calls import call_tool
from .cancelling import CallIdentity, new_session_header
from .progress import progress_stream
from .server import REFUSAL_KEY, SCOPE_KEY, build_server

PARSE_ERROR, REFUSED, CANCELLED = -32700, -32000, -32800


class McpEndpoint:
    def __init__(self) -> None:
        self._sdk = StreamableHTTPSessionManager(
            build_server(),
            json_response=True,
            stateless=True,
            max_request_body_size=conf.MAX_BODY_BYTES,
        )
        self._running: asyncio.Task[None] | None = None
        self._ready = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with LargeCallTurn() as turn:
            await self._receive({**scope, TURN_KEY: turn}, receive, send)

    async def _receive(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = as_request(scope)
        identity = CallIdentity(request)
        try:
            check_host(request)
            check_origin(request)
            if request.method != "POST":
                text = "Use POST: this server is stateless, and has no stream to open or close."
                async with Exchange(receive, send) as exchange:
                    return await exchange.reply_json(405, _rpc_error(text), [(b"allow", b"POST")])
            body = await read_body(scope, receive)
            authorization = request.META.get("HTTP_AUTHORIZATION", "")
            caller = await authenticate(authorization)
            await scope[TURN_KEY].take_if_large(caller.app.pk, body)
            rounding = RoundingDetector()
            message = load_json(body, rounding.read)
            echoed = message.get("id") if isinstance(message, dict) else None
            check_json(echoed, name="The id", max_depth=1)
        except GguiError as error:
            async with Exchange(receive, send) as exchange:
                return await _refuse(exchange, request, error)
        async with Exchange(receive, send) as exchange:
            try:
                if (request_id := _cancelled_id(request, message)) is None:
                    return await self._serve(request, message, caller, exchange, rounding, identity)
                await identity.cancel(caller, request_id)
                await exchange.reply(202, "", b"application/json")
            except GguiError as error:
                await _refuse(exchange, request, error, echoed)

    async def _serve(
        self,
        request: ASGIRequest,
        message: Any,
        caller: keys.Caller,
        exchange: Exchange,
        rounding: RoundingDetector,
        identity: CallIdentity,
    ) -> None:
        params = _member(message, "params")
        # The arguments bypass the SDK, so that whatever is wrong with them comes back as a tool
        # error that a model can read, and not as a protocol error.
        arguments = (
            params.pop("arguments", None)
            if params and message.get("method") == "tools/call"
            else None
        )
        meta = _member(params, "_meta")
        stream = progress_stream(request, meta)
        authorization = request.META.get("HTTP_AUTHORIZATION", "")
        long_wait = KeepAlive(exchange, stream, authorization) if stream else None
        call = Call(
            caller=caller,
            database=Runner(caller.app.pk),
            base_url=conf.base_url(request),
            meta=meta,
            headers=request.headers,
            gone=long_wait.ended if long_wait else exchange.gone,
            if_unanswered=exchange.if_unanswered,
            body_warning=rounding.warning,
            large_turn=request.scope[TURN_KEY],
            keep_alive=long_wait.start if long_wait else None,
        )
        if not _can_skip_sdk(request, message):
            return await self._through_sdk(request, message, call, arguments, exchange)
        with identity.watch(caller, message["id"], exchange.abandon):
            result = await call_tool(call, params["name"], arguments)
        if not exchange.is_abandoned:
            reply = {"jsonrpc": "2.0", "id": message["id"], "result": result}
            await exchange.reply_json(200, reply)
        elif identity.session:  # A cancelled call gets no response, and only a stream can be empty.
            await exchange.reply(200, "", b"text/event-stream")
        else:  # Another client with the same key may have meant its own call, so say what happened.
            text = "A cancellation with this key and id ended the call. No action was consumed."
            await exchange.reply_json(200, _rpc_error(text, CANCELLED) | {"id": message["id"]})

    async def _through_sdk(
        self, request: ASGIRequest, message: Any, call: Call, arguments: Any, exchange: Exchange
    ) -> None:
        refusals: list[GguiError] = []
        scope = {**request.scope, REFUSAL_KEY: refusals, SCOPE_KEY: (call, arguments)}
        initializes = isinstance(message, dict) and message.get("method") == "initialize"

        async def send_unless_refused(sent: Message) -> None:
            if initializes and sent.get("status") == 200:
                sent = {**sent, "headers": [*sent["headers"], new_session_header()]}
            if not refusals:
                await exchange.send(sent)

        if not self._running:  # Daphne has no lifespan events in which to start the SDK.
            self._running = asyncio.create_task(self._run_sdk())
        await self._ready.wait()
        receive = replaying(json.dumps(message).encode(), asyncio.Future)
        await self._sdk.handle_request(scope, receive, send_unless_refused)
        if refusals:
            raise refusals[0]

    async def _run_sdk(self) -> None:
        async with self._sdk.run():
            self._ready.set()
            await asyncio.Future()


def _can_skip_sdk(request: ASGIRequest, message: Any) -> bool:
    """For a 2025 client the SDK builds a whole session, which costs more than most tools do."""
    match message:
        case {"jsonrpc": "2.0", "id": int() | str(), "method": "tools/call"}:
            name = _member(message, "params").get("name")
            return isinstance(name, str) and name in TOOLS and _is_before_2026(request)
    return False


def _cancelled_id(request: ASGIRequest, message: Any) -> int | str | None:
    """From 2026-07-28 on, a client cancels by closing the POST, and has no session."""
    match message:
        case {"method": "notifications/cancelled", "params": {"requestId": int() | str() as named}}:
            return named if "id" not in message and _is_before_2026(request) else None
    return None


def _is_before_2026(request: ASGIRequest) -> bool:
    return request.META.get("HTTP_MCP_PROTOCOL_VERSION") in (None, *HANDSHAKE_PROTOCOL_VERSIONS)


def _member(document: Any, key: str) -> Json:
    member = document.get(key) if isinstance(document, dict) else None
    return member if isinstance(member, dict) else {}


async def _refuse(
    exchange: Exchange, request: ASGIRequest, error: GguiError, request_id: object = None
) -> None:
    code = PARSE_ERROR if error.code == Code.INVALID_JSON else REFUSED
    # A stream has no status left to give, so only the id tells the client that its call has ended.
    named = {"id": request_id} if exchange.early_reply else {}
    await exchange.refuse(error, _rpc_error(error.message, code) | named, request)


def _rpc_error(text: str, code: int = REFUSED) -> Json:
    return {"jsonrpc": "2.0", "error": {"code": code, "message": text}, "id": None}

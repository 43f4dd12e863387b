"""The way up: reading a client's frame and answering it, on any transport."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db import database
from ggui_sessions.protocol import frames
from ggui_sessions.protocol.documents import Json, check_json, load_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import frame
from ggui_sessions.protocol.times import unix_ms
from ggui_sessions.protocol.wire_models import Input
from ggui_sessions.realtime import polls
from ggui_sessions.services import metrics
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import context
from ggui_sessions.services.delivery import actions
from ggui_sessions.services.gates import gates

logger = logging.getLogger(__name__)

Payload = TypeVar("Payload", bound=Input)
AboutSession = TypeVar("AboutSession", bound=frames.SessionFrame)

ENVELOPE_LEVELS = 2  # an action's data lies under payload.payload


@dataclass(frozen=True)
class Incoming:
    kind: str
    payload: Any
    request_id: Any

    def read(self, shape: type[Payload]) -> Payload:
        depth = conf.MAX_JSON_DEPTH
        check_json(self.payload, name="The frame", max_depth=depth, envelope=ENVELOPE_LEVELS)
        heading = f"Invalid payload for {self.kind}: "
        return shape.parse(
            self.payload, code=Code.INVALID_MESSAGE, heading=heading, max_depth=depth
        )


async def reply_to(
    data: bytes,
    handle: Callable[[Incoming, Grant | None], Awaitable[Json | None]],
    grant: Grant | None,
) -> Json | None:
    """Whatever is wrong with a frame, its sender gets an error frame."""
    request_id = None
    try:
        incoming = _parse(data)
        request_id = incoming.request_id
        return await handle(incoming, grant)
    except GguiError as error:
        metrics.REFUSED_FRAMES.labels(error.code).inc()
        about = {"session_id": grant and grant.session_id, "outcome": error.code}
        logger.info("Refused frame", extra=about)
        return frames.error_frame(error, request_id)


def _parse(data: bytes) -> Incoming:
    message = load_json(data)
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise GguiError(Code.INVALID_MESSAGE, "A frame is a JSON object with a string `type`.")
    echoed = [message["type"], message.get("requestId")]
    check_json(echoed, name="The frame", max_depth=conf.MAX_JSON_DEPTH)
    return Incoming(message["type"], message.get("payload"), message.get("requestId"))


async def answer(incoming: Incoming, grant: Grant | None) -> Json | None:
    """The direct reply to any frame but `subscribe`, if it has one."""
    if incoming.kind == "ping":
        return frame("pong", {}, incoming.request_id)
    if incoming.kind not in HANDLERS:
        message = f"Cannot take {incoming.kind[:100]!r} here. Send one of: {', '.join(HANDLERS)}."
        raise GguiError(Code.UNSUPPORTED_MESSAGE, message)
    if not grant:
        raise GguiError(Code.NOT_SUBSCRIBED, "Send `subscribe` first.")
    reply = await HANDLERS[incoming.kind](incoming, grant)
    return reply and frame(reply["type"], reply["payload"], incoming.request_id)


async def _action(incoming: Incoming, grant: Grant) -> Json:
    sent = _own(incoming.read(frames.ActionFrame), grant)
    store = partial(
        actions.submit_action,
        grant=grant,
        name=sent.payload.action,
        data=sent.payload.data,
        action_id=sent.action_id,
        ui_context=sent.ui_context,
        epoch=sent.epoch,
    )
    action = await polls.store_for_poll(grant.session_id, store)
    logger.debug("Action", extra={"session_id": grant.session_id, "seq": action.seq})
    return _ack(action.seq)


async def _context_sync(incoming: Incoming, grant: Grant) -> Json:
    sent = _own(incoming.read(frames.ContextSync), grant)
    session = await database.run(
        context.sync_context, grant=grant, snapshot=sent.snapshot, epoch=sent.epoch
    )
    return _ack(session.sequence)


async def _gate_response(incoming: Incoming, grant: Grant) -> Json:
    sent = _own(incoming.read(frames.GateResponse), grant)
    gate = await database.run(
        gates.answer_gate,
        grant=grant,
        gate_id=sent.gate_id,
        action=sent.action,
        values=sent.values or {},
    )
    return _ack(gate.seq or 0)


async def _host_context(incoming: Incoming, grant: Grant) -> None:
    sent = _own(incoming.read(frames.HostContextObserved), grant)
    await database.run(context.observe_host_context, grant=grant, host_context=sent.host_context)


async def _channel_subscribe(incoming: Incoming, grant: Grant) -> Json:
    refusal = {
        "sessionId": grant.session_id,
        "channelName": incoming.read(frames.ChannelSubscribe).channel_name,
        "code": "CHANNEL_NOT_LOCAL",
        "message": "This server calls no tools. The agent feeds channels with ggui_emit.",
    }
    return frame("channel_error", refusal)


async def _channel_unsubscribe(incoming: Incoming, grant: Grant) -> None:
    """Nothing can have been subscribed to."""


def _own(sent: AboutSession, grant: Grant) -> AboutSession:
    if sent.session_id and str(parse_id(sent.session_id)) != grant.session_id:
        raise GguiError(
            Code.SESSION_MISMATCH, f"This connection is for session {grant.session_id}."
        )
    return sent


def _ack(sequence: int) -> Json:
    return frame("ack", {"sequence": sequence, "timestamp": unix_ms(timezone.now())})


HANDLERS: dict[str, Callable[[Incoming, Grant], Awaitable[Json | None]]] = {
    "action": _action,
    "context_sync": _context_sync,
    "gate_response": _gate_response,
    "host_context_observed": _host_context,
    "channel_subscribe": _channel_subscribe,
    "channel_unsubscribe": _channel_unsubscribe,
}

"""Reading a frame that a card sends, and answering it, over a socket or plain HTTP."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.protocol import frames
from ggui_sessions.protocol.documents import Json, check_json, load_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import frame
from ggui_sessions.protocol.times import unix_ms
from ggui_sessions.protocol.wire_models import Input
from ggui_sessions.realtime import polls
from ggui_sessions.realtime.refusals import recording_refusal
from ggui_sessions.services import metrics
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards import context
from ggui_sessions.services.delivery import actions
from ggui_sessions.services.gates import gates

from .viewer import Viewer

logger = logging.getLogger(__name__)

Payload = TypeVar("Payload", bound=Input)
AboutSession = TypeVar("AboutSession", bound=frames.SessionFrame)

ENVELOPE_LEVELS = 2  # An action's data lies under `payload.payload`.
PATHS_TO_CLICKED_NAME = {"action": ("payload", "action"), "gate_response": ("action",)}


@dataclass(frozen=True)
class Incoming:
    kind: str
    payload: Any
    request_id: Any

    def read(self, model: type[Payload]) -> Payload:
        depth = conf.MAX_JSON_DEPTH
        check_json(self.payload, name="The frame", max_depth=depth, envelope=ENVELOPE_LEVELS)
        heading = f"Invalid payload for {self.kind}: "
        return model.parse(
            self.payload, code=Code.INVALID_MESSAGE, heading=heading, max_depth=depth
        )


async def reply_to(
    data: bytes,
    handle: Callable[[Incoming, Viewer | None], Awaitable[Json | None]],
    viewer: Viewer | None,
) -> Json | None:
    """Whatever is wrong with a frame, its sender gets an error frame."""
    request_id = None
    try:
        incoming = _parse(data)
        request_id = incoming.request_id
        return await handle(incoming, viewer)
    except GguiError as error:
        metrics.REFUSED_FRAMES.labels(error.code).inc()
        about = {"session_id": viewer and viewer.grant.session_id, "outcome": error.code}
        logger.info("Refused frame", extra=about)
        return frames.error_frame(error, request_id)


def _parse(data: bytes) -> Incoming:
    message = load_json(data)
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise GguiError(Code.INVALID_MESSAGE, "A frame is a JSON object with a string `type`.")
    echoed = [message["type"], message.get("requestId")]
    check_json(echoed, name="The frame", max_depth=conf.MAX_JSON_DEPTH)
    return Incoming(message["type"], message.get("payload"), message.get("requestId"))


async def answer(incoming: Incoming, viewer: Viewer | None) -> Json | None:
    """The direct reply to any frame but `subscribe`, if it has one."""
    if incoming.kind == "ping":
        return frame("pong", {}, incoming.request_id)
    if incoming.kind not in HANDLERS:
        message = f"Cannot take {incoming.kind[:100]!r} here. Send one of: {', '.join(HANDLERS)}."
        raise GguiError(Code.UNSUPPORTED_MESSAGE, message)
    if not viewer:
        raise GguiError(Code.NOT_SUBSCRIBED, "Send `subscribe` first.")
    handle = HANDLERS[incoming.kind]
    if path := PATHS_TO_CLICKED_NAME.get(incoming.kind):
        async with recording_refusal(viewer.database, viewer.grant, incoming.payload, *path):
            reply = await handle(incoming, viewer)
    else:
        reply = await handle(incoming, viewer)
    return reply and frame(reply["type"], reply["payload"], incoming.request_id)


async def _action(incoming: Incoming, viewer: Viewer) -> Json:
    sent = _for_own_session(incoming.read(frames.ActionFrame), viewer)
    submit = partial(
        actions.submit_action,
        grant=viewer.grant,
        name=sent.payload.action,
        data=sent.payload.data,
        action_id=sent.action_id,
        ui_context=sent.ui_context,
        epoch=sent.epoch,
    )
    action = await polls.store_action(viewer.database, viewer.grant.session_id, submit)
    logger.debug("Action", extra={"session_id": viewer.grant.session_id, "seq": action.seq})
    return _ack(action.seq)


async def _context_sync(incoming: Incoming, viewer: Viewer) -> Json:
    sent = _for_own_session(incoming.read(frames.ContextSync), viewer)
    session = await viewer.database.run(
        context.sync_context, grant=viewer.grant, snapshot=sent.snapshot, epoch=sent.epoch
    )
    return _ack(session.sequence)


async def _gate_response(incoming: Incoming, viewer: Viewer) -> Json:
    sent = _for_own_session(incoming.read(frames.GateResponse), viewer)
    gate = await viewer.database.run(
        gates.answer_gate,
        grant=viewer.grant,
        gate_id=sent.gate_id,
        action=sent.action,
        values=sent.values or {},
    )
    return _ack(gate.session.sequence)


async def _host_context(incoming: Incoming, viewer: Viewer) -> None:
    sent = _for_own_session(incoming.read(frames.HostContextObserved), viewer)
    await viewer.database.run(
        context.observe_host_context, grant=viewer.grant, host_context=sent.host_context
    )


async def _component_error(incoming: Incoming, viewer: Viewer) -> Json:
    sent = _for_own_session(incoming.read(frames.ComponentErrorFrame), viewer)
    session = await viewer.database.run(
        context.record_component_error, grant=viewer.grant, thrown=sent.component_error
    )
    return _ack(session.sequence)


async def _channel_subscribe(incoming: Incoming, viewer: Viewer) -> Json:
    refusal = {
        "sessionId": viewer.grant.session_id,
        "channelName": incoming.read(frames.ChannelSubscribe).channel_name,
        "code": "CHANNEL_NOT_LOCAL",
        "message": "This server calls no tools. The agent feeds channels with ggui_emit.",
    }
    return frame("channel_error", refusal)


async def _channel_unsubscribe(incoming: Incoming, viewer: Viewer) -> None:
    """Nothing can have been subscribed to."""


def _for_own_session(sent: AboutSession, viewer: Viewer) -> AboutSession:
    if sent.session_id and str(parse_id(sent.session_id)) != viewer.grant.session_id:
        raise GguiError(
            Code.SESSION_MISMATCH, f"This connection is for session {viewer.grant.session_id}."
        )
    return sent


def _ack(sequence: int) -> Json:
    return frame("ack", {"sequence": sequence, "timestamp": unix_ms(timezone.now())})


HANDLERS: dict[str, Callable[[Incoming, Viewer], Awaitable[Json | None]]] = {
    "action": _action,
    "context_sync": _context_sync,
    "gate_response": _gate_response,
    "host_context_observed": _host_context,
    "component_error": _component_error,
    "channel_subscribe": _channel_subscribe,
    "channel_unsubscribe": _channel_unsubscribe,
}

"""The messages (frames) of a card's live connection: what clients send, and the replies."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from .documents import Json
from .errors import Code, GguiError
from .wire_models import Input, Keyword, Name, Object


class Subscribe(Input):
    session_id: Name
    app_id: str | None = None
    ws_token: str | None = None
    from_seq: NonNegativeInt | None = None
    # An invalid value is reported only after the subscription is acknowledged.
    since_sequence: float | None = None
    journal: bool | None = None
    patches: bool | None = None
    texts: bool | None = None
    supported_versions: list[str] | None = None


class SessionFrame(Input):
    session_id: Name | None = None


class Gesture(Input):
    action: str
    data: Any = None


class ActionFrame(SessionFrame):
    type: Literal["data:submit"] | None = None
    payload: Gesture
    action_id: Name | None = None
    ui_context: Object | None = None
    epoch: NonNegativeInt | None = None


class ContextSync(SessionFrame):
    snapshot: Object
    epoch: NonNegativeInt | None = None


class GateResponse(SessionFrame):
    gate_id: Name
    action: Keyword[Name]
    values: Object | None = None


class HostContextObserved(SessionFrame):
    host_context: Object


class Thrown(Input):
    message: Annotated[str, Field(max_length=500)]
    line: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class ComponentErrorFrame(SessionFrame):
    component_error: Thrown


class ChannelSubscribe(SessionFrame):
    channel_name: str


def frame(kind: str, payload: Json, request_id: Any = None) -> Json:
    return {"type": kind, "payload": payload} | (
        {} if request_id is None else {"requestId": request_id}
    )


def error_frame(error: GguiError, request_id: Any = None) -> Json:
    message, details = error.message, error.details
    if error.code == Code.CONTRACT_VIOLATION:
        message = error.under("Contract violation in ggui_event:").message
        details = {
            "error": error.code.value,
            "tool": "ggui_event",
            "violations": [violation.wire() for violation in error.violations],
            "hint": error.message,
        }
    payload: Json = {"code": error.code.name, "message": message}
    return frame("error", payload | ({"details": details} if details else {}), request_id)

"""The arguments and results of the `ggui_runtime_*` tools, which `tools/runtime.py` defines.

A card that is shown inside a chat host calls these through the host, in place of a WebSocket.
"""

from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from .arguments import Wait
from .documents import Json
from .frames import Thrown
from .results import Status
from .wire_models import Input, Keyword, Name, Object, Result, Text


class CardArguments(Input):
    session_id: Name


class SubmitArguments(CardArguments):
    kind: Keyword[Name]
    """Only `dispatch` has an effect."""
    payload: Object
    """`{intent, actionData, uiContext?}`"""
    action_id: Name | None = None
    """A resend under the same id is stored once."""
    epoch: NonNegativeInt | None = None
    """The epoch that the card shows. If it is not the live one, the call is refused."""


class Dispatch(Input):
    intent: Text
    action_data: Any
    ui_context: Object | None = None


class SyncArguments(CardArguments):
    snapshot: Object | None = None
    """Every context slot's value."""
    host_context: Object | None = None
    """The card's surroundings: size, locale, time zone."""
    component_error: Thrown | None = None
    """What the card's component threw: `{message, line?}`."""
    epoch: NonNegativeInt | None = None
    """The epoch that the card shows. If it is not the live one, the call is refused."""

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if self.snapshot is None and self.host_context is None and not self.component_error:
            raise ValueError("give `snapshot`, `hostContext` or `componentError`")
        return self


class RespondArguments(CardArguments):
    gate_id: Name
    action: Keyword[Name]
    values: Object | None = None


class PullArguments(CardArguments):
    since_sequence: NonNegativeInt | None = None
    limit: PositiveInt | None = None
    """At most 100 are returned."""
    wait: Wait | None = None
    """Seconds to wait for a change; at most 20."""
    from_seq: NonNegativeInt | None = None
    """Also return the stream items after this one."""
    replay: bool | None = None
    """Choose those items by each channel's `replay`, as for a card that was away."""
    patches: bool | None = None
    """Give a repaint as its change."""
    status: Status | None = None
    """The status that the card shows. If the session has another, the call returns at once."""
    snapshot: bool | None = None
    """Return the present state in place of events."""


class OpenArguments(Input):
    resource_uri: Text


class ViewArguments(Input):
    name: Name


class RefreshArguments(Input):
    envelope: Text
    """The old `wsToken`."""


class Measurement(Input):
    at: float
    kind: Annotated[str, Field(min_length=1, max_length=64)]
    detail: Annotated[str, Field(max_length=512)] | None = None


class TelemetryArguments(CardArguments):
    events: Annotated[list[Measurement], Field(min_length=1, max_length=40)]


class CatalogArguments(Input):
    tool_catalog: Object
    """The host's own tools. This server ignores them."""


class CardResult(Result):
    """A refusal is returned as an ordinary result here, because the card needs its code."""

    ok: bool
    code: str | None = None
    message: str | None = None
    details: Json | None = None


class SubmitResult(CardResult):
    sequence: int | None = None
    consumer_present: bool | None = None


class RefreshResult(CardResult):
    envelope: str | None = None
    expires_at: str | None = None


class OpenResult(CardResult):
    slice: Json | None = None  # This is the protocol's word for the data that starts a card.


class ViewScript(CardResult):
    script: str | None = None


class PullResult(Result):
    events: list[Json] | None = None
    last_sequence: int | None = None
    has_more: bool | None = None
    status: Status | None = None
    stream_seq: int | None = None
    stream_items: list[Json] | None = None
    snapshot: Json | None = None
    # These two come alone, when the journal does not reach to `sinceSequence`.
    reason: str | None = None
    current_sequence: int | None = None


class CatalogResult(Result):
    saved: bool
    app_id: str

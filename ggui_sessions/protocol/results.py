"""The result of each tool that an agent calls, as Pydantic models."""

from typing import Any, Literal

from .documents import Json
from .gates import GateKind, GateSource
from .wire_models import Result, WireModel

Status = Literal["active", "expired"]
Outcome = Literal["create", "reuse", "declined"]
Profile = Literal["grammar-safe", "full"]


class NextStep(WireModel):
    tool: str
    example: str
    description: str | None = None
    args: Json | None = None


class ValidationFinding(WireModel):
    code: str
    severity: Literal["error", "warn"]
    path: str
    message: str


class BlueprintMeta(WireModel):
    contract_hash: str
    variance: Json
    blueprint_id: str | None = None
    code_hash: str | None = None
    selected_reason: str | None = None
    source: Json | None = None


class Suggestion(WireModel):
    origin: Literal["agent", "cache", "synth"]
    rationale: str
    blueprint_meta: BlueprintMeta
    proposed_contract_summary: str
    validation_findings: list[ValidationFinding] | None = None


class HandshakeResult(Result):
    handshake_id: str
    action: Outcome
    suggestion: Suggestion
    props_schema_hash: str | None = None
    props_schema_profile: Profile | None = None
    props_schema: Json | None = None
    next_step: NextStep | None = None


class Cache(WireModel):
    hit: bool
    kind: Literal["full-template", "cold"]
    reason: str
    llm_calls_avoided: int
    similarity: float | None = None
    cached_blueprint_id: str | None = None


class RenderResult(Result):
    session_id: str
    card_url: str
    resource_uri: str
    action: Outcome
    contract_hash: str
    variant_key: str
    blueprint_id: str
    cache: Cache
    view: Json | None = None
    validation_findings: list[ValidationFinding] | None = None
    next_step: NextStep | None = None


class Actor(WireModel):
    via: Literal["link", "login", "key", "policy"]
    subject: str | None = None


class ActionEvent(WireModel):
    type: Literal["action"]
    id: str
    session_id: str
    seq: int
    epoch: int
    intent: str
    action_data: Any
    ui_context: Json
    action_id: str
    fired_at: str
    actor: Actor
    next_step: str | None = None
    ref: str | None = None
    redelivered: bool | None = None


class ComponentError(WireModel):
    """The last thing that the card's own component threw in someone's browser."""

    message: str
    at: str
    line: int | None = None


class ConsumeResult(Result):
    events: list[ActionEvent]
    status: Status
    hint: str | None = None
    client: Json | None = None
    component_error: ComponentError | None = None


class AmendResult(Result):
    session_id: str
    updated: bool
    resource_uri: str
    props_schema_hash: str | None = None
    props_schema_profile: Profile | None = None
    events: list[ActionEvent] | None = None
    status: Status | None = None
    hint: str | None = None
    client: Json | None = None
    component_error: ComponentError | None = None


class UpdateResult(AmendResult):
    epoch: int


class EmitResult(Result):
    accepted: bool


class HostSessionKey(WireModel):
    host_name: str
    host_session_id: str


class SessionResult(Result):
    id: str
    app_id: str
    status: Status
    epoch: int
    event_sequence: int
    created_at: int
    last_activity_at: int
    expires_at: int
    props: Json
    view: Json | None = None
    context: Json
    pending_actions: int
    card_url: str
    host_session: HostSessionKey | None = None
    queue: str | None = None
    ref: str | None = None
    open_gates: list[Json] | None = None
    component_error: ComponentError | None = None


class SessionRow(WireModel):
    session_id: str
    status: Status
    created_at: str
    last_activity_at: str
    resource_uri: str
    card_url: str
    ws_token: str
    ws_token_expires_at: str
    host_name: str | None = None
    host_session_id: str | None = None


class ListSessionsResult(Result):
    sessions: list[SessionRow]
    next_cursor: str | None = None


class DeleteResult(Result):
    deleted: bool


class LinkResult(Result):
    card_url: str


class OpenGateResult(Result):
    gate_id: str
    session_id: str
    card_url: str
    next_step: NextStep


class GateResult(Result):
    status: Literal["open", "resolved"]
    gate_id: str | None = None
    loop_id: str | None = None
    tool_execution_id: str | None = None
    kind: GateKind | None = None
    action: str | None = None
    values: Json | None = None
    source: GateSource | None = None
    actor: Actor | None = None
    approvals: list[Json] | None = None
    claimed: bool | None = None
    hint: str | None = None

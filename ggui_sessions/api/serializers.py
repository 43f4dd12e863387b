"""The read-only resources, in the wire's camel case."""

# ruff: noqa: N815

from datetime import datetime
from typing import Any

from rest_framework import serializers

from ggui_sessions.models import Gate, GguiSession, HostSession
from ggui_sessions.protocol.times import iso


class TimeField(serializers.DateTimeField):
    """As everywhere on the wire, whatever a host project's format and time zone."""

    def to_representation(self, value: datetime | str) -> str:
        return value if isinstance(value, str) else iso(value)


class OptionalText(serializers.CharField):
    """The database holds an empty text where the wire has null."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"allow_null": True, **options})

    def to_representation(self, value: str) -> Any:
        return value or None


class HostSessionSerializer(serializers.Serializer[HostSession]):
    id = serializers.IntegerField()
    hostName = serializers.CharField(source="host_name")
    hostSessionId = serializers.CharField(source="host_session_id")
    createdAt = TimeField(source="created_at")


class SessionRowSerializer(serializers.Serializer[GguiSession]):
    id = serializers.UUIDField()
    intent = serializers.CharField()
    status = serializers.ChoiceField(["active", "expired"])
    epoch = serializers.IntegerField()
    eventSequence = serializers.IntegerField(source="sequence")
    pendingActions = serializers.IntegerField(source="pending_actions")
    contractHash = serializers.CharField(source="blueprint.contract_hash")
    blueprintId = serializers.CharField(source="blueprint.wire_id")
    hostSession = HostSessionSerializer(source="host_session", allow_null=True)
    createdAt = TimeField(source="created_at")
    lastActivityAt = TimeField(source="last_activity_at")
    expiresAt = TimeField(source="expires_at", allow_null=True)


class SessionSerializer(SessionRowSerializer):
    contract = serializers.JSONField(source="contract.document")
    props = serializers.JSONField()
    context = serializers.JSONField()  # type: ignore[assignment]


class GateSerializer(serializers.Serializer[Gate]):
    gateId = serializers.UUIDField(source="id")
    sessionId = serializers.UUIDField(source="session_id")
    status = serializers.SerializerMethodField(help_text="`open` or `resolved`.")
    kind = serializers.CharField()
    title = serializers.CharField()
    loopId = OptionalText(source="loop_id")
    toolExecutionId = OptionalText(source="tool_execution_id")
    answeredBy = serializers.JSONField(source="answered_by")
    quorum = serializers.IntegerField()
    approvals = serializers.JSONField()
    escalate = serializers.JSONField()
    openedAt = TimeField(source="opened_at")
    expiresAt = TimeField(source="closes_at", allow_null=True)
    resolvedAt = TimeField(source="resolved_at", allow_null=True)
    action = OptionalText()
    source = OptionalText()  # type: ignore[assignment]
    actor = serializers.JSONField(allow_null=True)

    def get_status(self, gate: Gate) -> str:
        return "resolved" if gate.resolved_at else "open"


class EpochSerializer(serializers.Serializer[Any]):
    epoch = serializers.IntegerField()
    props = serializers.JSONField()
    view = serializers.JSONField()
    context = serializers.JSONField()  # type: ignore[assignment]
    streams = serializers.JSONField()
    gates = serializers.JSONField()
    theme = serializers.JSONField(required=False)
    openedAt = TimeField()
    frozenAt = TimeField()


class EventSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    type = serializers.CharField()
    timestamp = TimeField(required=False)
    data = serializers.JSONField(required=False)  # type: ignore[assignment]

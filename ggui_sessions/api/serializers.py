"""The read-only resources, in the wire's camel case."""

# ruff: noqa: N815

from datetime import datetime
from typing import Any

from rest_framework import serializers

from ggui_sessions.models import GguiSession, HostSession
from ggui_sessions.protocol.times import iso


class TimeField(serializers.DateTimeField):
    """As everywhere on the wire, whatever a host project's format and time zone."""

    def to_representation(self, value: datetime | str) -> str:
        return value if isinstance(value, str) else iso(value)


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


class EpochSerializer(serializers.Serializer[Any]):
    epoch = serializers.IntegerField()
    props = serializers.JSONField()
    view = serializers.JSONField()
    context = serializers.JSONField()  # type: ignore[assignment]
    streams = serializers.JSONField()
    gates = serializers.JSONField()
    openedAt = TimeField()
    frozenAt = TimeField()


class EventSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    type = serializers.CharField()
    timestamp = TimeField(required=False)
    data = serializers.JSONField(required=False)  # type: ignore[assignment]

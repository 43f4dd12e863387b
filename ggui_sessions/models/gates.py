"""Gates: questions that hold up one of an agent's tool calls until a person answers."""

import uuid
from datetime import datetime

from django.db import models
from django.utils import timezone

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.times import earliest, iso
from ggui_sessions.protocol.views import with_gate_view

from .fields import AnyTextField, DocumentField, printable
from .sessions import GguiSession


class Gate(models.Model):
    """A row changes only once, when it is resolved, while its session's row is locked."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="gates", db_index=False)
    key = models.CharField(
        max_length=64, unique=True, help_text="A digest of what makes a repeat the same gate."
    )
    kind = models.CharField(max_length=16)
    epoch = models.PositiveIntegerField(help_text="The live one when it last changed.")
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)

    resolved_at = models.DateTimeField(null=True, blank=True)
    seq = models.PositiveBigIntegerField(null=True, blank=True, help_text="Of its answer's row.")
    action = models.CharField(max_length=16, blank=True)
    source = models.CharField(max_length=16, blank=True)
    actor = DocumentField(null=True, blank=True)

    loop_id = AnyTextField(blank=True)
    tool_execution_id = AnyTextField(blank=True)
    answered_by = DocumentField(help_text='"anyone", "operator" or a list of subjects.')
    title = AnyTextField()
    body = AnyTextField(blank=True)
    schema = DocumentField(null=True, blank=True)
    values = DocumentField(default=dict)

    class Meta:
        default_permissions = ["view"]
        permissions = [("answer_gate", "Can answer gates as an operator")]
        indexes = [
            models.Index(fields=["session", "epoch"], name="ggui_gates_of_epoch"),
            models.Index(fields=["opened_at"], name="ggui_gates_by_age"),
            models.Index(
                fields=["session", "opened_at"],
                condition=models.Q(resolved_at__isnull=True),
                name="ggui_gates_open",
            ),
        ]

    def __str__(self) -> str:
        return printable(self.title)

    @property
    def closes_at(self) -> datetime | None:
        """When it closes if nobody answers: at its own deadline, or as its card expires."""
        return earliest(self.deadline, self.session.expires_at)

    def answer(self) -> Json:
        """The resolution, as the data of the action that the agent consumes."""
        return {
            "gateId": str(self.id),
            "loopId": self.loop_id or None,
            "toolExecutionId": self.tool_execution_id or None,
            "kind": self.kind,
            "action": self.action,
            "values": self.values,
            "source": self.source,
        }

    def wire(self) -> Json:
        """The gate as clients receive it: the question and any answer, without null fields."""
        expires_at = self.deadline if self.resolved_at else self.closes_at
        document = {
            "gateId": str(self.id),
            "kind": self.kind,
            "title": self.title,
            "body": self.body or None,
            "loopId": self.loop_id or None,
            "toolExecutionId": self.tool_execution_id or None,
            "schema": self.schema,
            "answeredBy": self.answered_by,
            "epoch": self.epoch,
            "openedAt": iso(self.opened_at),
            "expiresAt": expires_at and iso(expires_at),
        }
        if self.resolved_at:
            document |= {**self.answer(), "actor": self.actor, "resolvedAt": iso(self.resolved_at)}
        return with_gate_view({key: part for key, part in document.items() if part is not None})

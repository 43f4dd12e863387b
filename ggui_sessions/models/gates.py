"""Gates: questions that hold up one of an agent's tool calls until a person answers."""

import uuid
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.times import earliest, iso
from ggui_sessions.protocol.views import with_gate_view

from .fields import AnyTextField, DocumentField, printable
from .sessions import GguiSession
from .tenants import App


class Gate(models.Model):
    """Apart from `claim`, a row changes only until it is resolved, under its session's lock."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="gates", db_index=False)
    key = models.CharField(
        max_length=64, unique=True, help_text="A digest of what makes a repeat the same gate."
    )
    kind = models.CharField(max_length=16)
    epoch = models.PositiveIntegerField(help_text="The live one when it last changed.")
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    escalates_at = models.DateTimeField(null=True, blank=True, help_text="Its next step's time.")
    quorum = models.PositiveSmallIntegerField(default=1, help_text="How many people must agree.")

    resolved_at = models.DateTimeField(null=True, blank=True)
    seq = models.PositiveBigIntegerField(null=True, blank=True, help_text="Of its answer's row.")
    action = models.CharField(max_length=16, blank=True)
    source = models.CharField(max_length=16, blank=True)
    actor = DocumentField(null=True, blank=True)

    loop_id = AnyTextField(blank=True)
    tool_execution_id = AnyTextField(blank=True)
    answered_by = DocumentField(help_text="Who may answer, as the agent's `answeredBy` says.")
    escalate = DocumentField(default=list, help_text="Steps. One that was taken has `at`.")
    approvals = DocumentField(default=list, help_text="Under a quorum, who agrees to `values`.")
    title = AnyTextField()
    body = AnyTextField(blank=True)
    schema = DocumentField(null=True, blank=True)
    calls = DocumentField(null=True, blank=True, help_text="The tool calls of a review.")
    values = DocumentField(default=dict)
    claim = AnyTextField(blank=True, help_text="The token of whoever acts on its answer.")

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

    def next_escalation(self) -> datetime | None:
        waiting = (step["afterSeconds"] for step in self.escalate if "at" not in step)
        return earliest(*(self.opened_at + timedelta(seconds=seconds) for seconds in waiting))

    def rules(self) -> Json:
        """The part of its wire form that says who may answer, and who has."""
        rules = {"answeredBy": self.answered_by}
        if self.quorum > 1:
            rules |= {"quorum": self.quorum, "approvals": self.approvals}
        return rules | ({"escalate": self.escalate} if self.escalate else {})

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
            **({"approvals": self.approvals} if self.quorum > 1 else {}),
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
            "calls": self.calls,
            **self.rules(),
            "proposal": None if self.resolved_at else self.values or None,
            "epoch": self.epoch,
            "openedAt": iso(self.opened_at),
            "expiresAt": expires_at and iso(expires_at),
        }
        if self.resolved_at:
            document |= {**self.answer(), "actor": self.actor, "resolvedAt": iso(self.resolved_at)}
        return with_gate_view({key: part for key, part in document.items() if part is not None})


class GateParty(models.Model):
    """Someone for whom an open gate waits, or who answered a gate. It is an index, not a rule."""

    class Role(models.TextChoices):
        SUBJECT = "subject"
        GROUP = "group"
        OPERATOR = "operator"
        ANSWERED = "answered"

    gate = models.ForeignKey(Gate, models.CASCADE, related_name="parties", db_index=False)
    app = models.ForeignKey(App, models.CASCADE, related_name="+", db_index=False)
    role = models.CharField(max_length=8, choices=Role)
    name = AnyTextField(blank=True, help_text="A subject, or a group's name.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["gate", "role", "name"], name="ggui_one_gate_party")
        ]
        indexes = [models.Index(fields=["name", "role", "created_at"], name="ggui_gates_of_party")]

    def __str__(self) -> str:
        return printable(f"{self.role}: {self.name}")

"""A session's history: its journal of events and its frozen epochs. Rows are never changed."""

from typing import Any

from django.db import models
from django.utils import timezone

from ggui_sessions.protocol.times import iso
from ggui_sessions.protocol.views import guessed_view, with_gate_view

from .blueprints import Blueprint
from .fields import DocumentField
from .sessions import GguiSession
from .write_once import WriteOnce


class EventType(models.TextChoices):
    CREATED = "ui.created", "Rendered"
    UPDATED = "ui.updated", "Repainted"
    REMINTED = "ui.reminted", "New epoch"
    SUBMITTED = "user.submitted", "Action"
    CONSUMED = "action.consumed", "Picked up"
    REQUEUED = "action.requeued", "Put back"
    ACKNOWLEDGED = "action.acknowledged", "Acknowledged"
    ANSWERED = "action.answered", "Answered"
    GATE_OPENED = "gate.opened", "Gate opened"
    GATE_ANSWERED = "gate.answered", "Gate answered in part"
    GATE_ESCALATED = "gate.escalated", "Gate escalated"
    GATE_RESOLVED = "gate.resolved", "Gate resolved"
    REVIVED = "session.revived", "Revived"
    PRIVATE = "private", "Operator"  # Its content never leaves the admin.


class JournalEntry(WriteOnce):
    """One event. A repaint holds either the full `props` or the `change` that was sent."""

    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="journal", db_index=False)
    seq = models.PositiveBigIntegerField()
    type = models.CharField(max_length=32, choices=EventType)
    created_at = models.DateTimeField(default=timezone.now)
    data = DocumentField()
    change = DocumentField(null=True, blank=True)
    props = DocumentField(null=True, blank=True)
    view = DocumentField(null=True, blank=True, help_text="The new view, if it changed.")

    class Meta:
        default_permissions = ["view"]
        verbose_name_plural = "journal entries"
        constraints = [models.UniqueConstraint(fields=["session", "seq"], name="ggui_journal_seq")]
        indexes = [
            models.Index(
                fields=["session", "seq"],
                condition=models.Q(props__isnull=False),
                name="ggui_journal_checkpoints",
            )
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.type}"


class Epoch(WriteOnce):
    """A card as it stood when an update froze it. The live epoch is the session itself."""

    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="epochs", db_index=False)
    number = models.PositiveIntegerField()
    blueprint = models.ForeignKey(Blueprint, models.RESTRICT, related_name="epochs")
    opened_at = models.DateTimeField()
    frozen_at = models.DateTimeField(default=timezone.now)
    last_seq = models.PositiveBigIntegerField(help_text="Its last journal entry.")
    context = DocumentField()
    props = DocumentField()
    streams = DocumentField(help_text="The last envelopes of each channel.")
    gates = DocumentField(default=list, help_text="Those that were resolved while it was live.")
    stored_view = DocumentField(null=True, blank=True, help_text="Null if older than views.")
    theme = DocumentField(null=True, blank=True, help_text="Its values. Null for the built-in one.")

    class Meta:
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="ggui_epoch_number")
        ]

    def __str__(self) -> str:
        return f"{self.session_id}#{self.number}"

    @property
    def view(self) -> dict[str, Any]:
        stored: dict[str, Any] | None = self.stored_view
        return guessed_view(self.session.contract, self.props) if stored is None else stored

    def wire(self) -> dict[str, Any]:
        return {
            "epoch": self.number,
            "props": self.props,
            "view": self.view,
            "context": self.context,
            "streams": self.streams,
            "gates": [with_gate_view(gate) for gate in self.gates],
            "openedAt": iso(self.opened_at),
            "frozenAt": iso(self.frozen_at),
            **({"theme": self.theme} if self.theme else {}),
        }

"""Webhooks, and the notices that tell people and programs of gates and actions."""

from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from .fields import AnyTextField
from .gates import Gate
from .sessions import GguiSession
from .tenants import App


class Webhook(models.Model):
    """An address that an operator has told the server to notify of one app's events."""

    class Kind(models.TextChoices):
        SIGNED = "signed", "A program, by a signed POST"
        CHAT = "chat", "People, in Slack, Teams, ntfy or the like, through Apprise"

    app = models.ForeignKey(App, models.CASCADE, related_name="webhooks")
    kind = models.CharField("receiver", max_length=8, choices=Kind, default=Kind.SIGNED)
    url = models.CharField("URL", max_length=2000)
    secret = models.CharField(max_length=100, blank=True, editable=False)
    on_gate_opened = models.BooleanField("gate opened", default=True)
    on_gate_resolved = models.BooleanField("gate resolved", default=True)
    on_action_queued = models.BooleanField("action queued", default=True)
    group = models.CharField(
        max_length=150,
        blank=True,
        help_text="A chat hears of gates that open or escalate. Name a group to hear only its own.",
    )
    is_paused = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        default_permissions = ["add", "change", "delete", "view"]

    def __str__(self) -> str:
        """The rest of an address often holds a token, and in a chat's even the host may."""
        url = urlsplit(self.url)
        place = url.netloc.rpartition("@")[2] if self.kind == self.Kind.SIGNED else ""
        return f"{url.scheme}://{place}… (no. {self.pk})"


class Notice(models.Model):
    """One event for one receiver: a webhook, or else a person's mail `address`.

    It holds no content. The message is made from the gate or the action each time that it is sent.
    """

    class Event(models.TextChoices):
        GATE_OPENED = "gate.opened"
        GATE_ESCALATED = "gate.escalated"
        GATE_RESOLVED = "gate.resolved"
        ACTION_QUEUED = "action.queued"

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        SKIPPED = "skipped", "No longer needed"
        FAILED = "failed", "Given up"

    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="notices")
    seq = models.PositiveBigIntegerField(help_text="Of its cause's journal entry.")
    event = models.CharField(max_length=16, choices=Event)
    # These have no constraints, so that removing a webhook can never make a click's commit fail.
    gate = models.ForeignKey(
        Gate, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, null=True, related_name="notices", db_constraint=False
    )
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(
        max_length=8, choices=Status, default=Status.WAITING, db_default="waiting"
    )
    due_at = models.DateTimeField(null=True, help_text="When to try next, while it is waiting.")
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)
    tried_at = models.DateTimeField(null=True)
    address = models.CharField(max_length=254, blank=True, db_default="")
    subject = AnyTextField(blank=True, db_default="", help_text="Whose address it is.")
    error = AnyTextField(blank=True, db_default="", help_text="Why the last attempt failed.")

    class Meta:
        default_permissions = ["view"]
        permissions = [("resend_notice", "Can send a delivery again")]
        verbose_name, verbose_name_plural = "delivery", "deliveries"
        indexes = [
            models.Index(
                fields=["webhook", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="ggui_notices_due",
            ),
            models.Index(fields=["created_at"], name="ggui_notices_by_age"),
        ]

    def __str__(self) -> str:
        return self.message_id

    @property
    def message_id(self) -> str:
        """It is the same in every attempt, so that a receiver can tell a repeat."""
        return f"msg_{self.session_id.hex}_{self.seq}"

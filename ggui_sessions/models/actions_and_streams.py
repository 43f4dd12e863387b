"""Actions, which a person sends to the agent, and stream items, which the agent sends to a card."""

from django.db import models
from django.utils import timezone

from .fields import AnyTextField, DocumentField, printable
from .sessions import GguiSession


class Action(models.Model):
    """One click or submission. It is queued until an agent consumes it, then kept as a record."""

    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveBigIntegerField(help_text="Of its journal entry.")
    epoch = models.PositiveIntegerField()
    fired_at = models.DateTimeField(default=timezone.now)
    consumed_at = models.DateTimeField(null=True, blank=True)
    deliveries = models.PositiveIntegerField(default=0)
    awaits_ack = models.BooleanField(default=False, help_text="It went out on a lease.")
    size = models.PositiveIntegerField(default=0, help_text="Bytes of data and context.")
    action_id = AnyTextField(help_text="The card's id for it, by which a resend is recognised.")
    name = AnyTextField()
    actor = DocumentField()
    context = DocumentField()
    data = DocumentField(null=True, blank=True)
    answer = DocumentField(null=True, blank=True, help_text="The outcome that its agent gave it.")

    class Meta:
        default_permissions = ["view"]
        permissions = [("requeue_action", "Can put a consumed action back on the pipe")]
        constraints = [models.UniqueConstraint(fields=["session", "seq"], name="ggui_action_seq")]
        indexes = [
            models.Index(fields=["session", "action_id"], name="ggui_action_resends"),
            models.Index(fields=["fired_at"], name="ggui_actions_by_age"),
            models.Index(
                fields=["session", "seq"],
                condition=models.Q(consumed_at__isnull=True),
                name="ggui_actions_waiting",
            ),
            models.Index(
                fields=["session", "seq"],
                condition=models.Q(awaits_ack=True),
                name="ggui_actions_leased",
            ),
        ]

    def __str__(self) -> str:
        return printable(self.name)

    @property
    def wire_id(self) -> str:
        return f"{self.session_id}.{self.seq}"


class StreamItem(models.Model):
    """One message on a card's stream channel. Each channel keeps only its newest messages."""

    session = models.ForeignKey(
        GguiSession, models.CASCADE, related_name="stream_items", db_index=False
    )
    seq = models.PositiveBigIntegerField(help_text="Counts the items of all its channels.")
    position = models.PositiveBigIntegerField(
        help_text="Counts the items of its own channel. A long piece of a text counts as several."
    )
    complete = models.BooleanField(default=False)
    channel = AnyTextField()
    loop_id = AnyTextField(blank=True)
    payload = DocumentField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["session", "seq"], name="ggui_stream_seq")]
        indexes = [models.Index(fields=["session", "position"], name="ggui_stream_position")]

    def __str__(self) -> str:
        return f"{self.seq}: {self.channel}"

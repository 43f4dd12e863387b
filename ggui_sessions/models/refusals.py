"""Clicks that the server refused. Only operators see them, so they are not in the journal."""

from django.db import models
from django.utils import timezone

from .fields import AnyTextField, DocumentField, printable
from .sessions import GguiSession


class Refusal(models.Model):
    """An action or an answer to a gate that was not stored. Each card keeps only its newest."""

    session = models.ForeignKey(GguiSession, models.CASCADE, related_name="refusals")
    refused_at = models.DateTimeField(default=timezone.now, help_text="The latest time.")
    times = models.PositiveBigIntegerField(default=1)
    after_seq = models.PositiveBigIntegerField(help_text="The journal's last entry at that time.")
    code = models.CharField(max_length=32)
    name = AnyTextField(blank=True, help_text="Empty if the message named no action.")
    actor = DocumentField()
    reason = AnyTextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return printable(self.name)

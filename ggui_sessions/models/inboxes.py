"""The inbox of one subject in one app, which exists once a link to it has been made."""

from django.db import models
from django.utils import timezone

from .fields import AnyTextField, printable
from .tenants import App


class Inbox(models.Model):
    app = models.ForeignKey(App, models.CASCADE, related_name="inboxes", db_index=False)
    subject = AnyTextField()
    link_generation = models.PositiveIntegerField(default=0, help_text="Older links are revoked.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "inboxes"
        constraints = [models.UniqueConstraint(fields=["app", "subject"], name="ggui_one_inbox")]

    def __str__(self) -> str:
        return printable(self.subject)

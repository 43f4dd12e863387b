"""Waits that an MCP client holds as tasks."""

import uuid

from django.db import models
from django.utils import timezone

from .fields import AnyTextField, DocumentField
from .tenants import App


class WaitTask(models.Model):
    """A stored call of a tool that waits. Nothing runs for it: each poll checks for its result."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    app = models.ForeignKey(App, models.CASCADE, related_name="wait_tasks", db_index=False)
    owner = models.CharField(max_length=255, blank=True, help_text="Its token's user, if any.")
    tool = models.CharField(max_length=64)
    status = models.CharField(max_length=16, default="working")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    waits_until = models.DateTimeField(help_text="From then on, an empty result completes it.")
    kept_until = models.DateTimeField(db_index=True)
    was_read_again = models.BooleanField(
        default=False, help_text="More than one poll was given its result."
    )
    warning = AnyTextField(blank=True, help_text="About the call's arguments.")
    arguments = DocumentField()
    result = DocumentField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["app", "owner", "kept_until"], name="ggui_tasks_of_caller")]

    def __str__(self) -> str:
        return str(self.id)

"""Calls that their agent has cancelled. A row tells whichever worker holds the call."""

from django.db import models


class Cancellation(models.Model):
    topic = models.CharField(max_length=64, primary_key=True)
    cancelled_at = models.BigIntegerField(db_index=True, help_text="Unix microseconds.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.topic

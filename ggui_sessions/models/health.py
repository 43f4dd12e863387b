"""The one row that the health check writes, to prove that the database can store something."""

from django.db import models


class HealthCheck(models.Model):
    filler = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "Health check"

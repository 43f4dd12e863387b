"""Apps, and the keys that their agents hold."""

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone


class App(models.Model):
    """The tenant. Keys, sessions, host sessions and blueprints belong to one."""

    name = models.CharField(max_length=64, unique=True, help_text="The appId on the wire.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    retention_days = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="A card is deleted once it has been idle for so many days. Empty means never.",
    )
    default_theme = models.CharField(
        max_length=64, blank=True, help_text="The name of a preset or of its theme."
    )

    class Meta:
        default_permissions = ["add", "view"]
        permissions = [("set_retention", "Can set how long an app keeps its cards")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ApiKey(models.Model):
    """An agent's bearer key. Only its hash is kept."""

    app = models.ForeignKey(App, models.CASCADE, related_name="keys")
    label = models.CharField(max_length=100, blank=True, help_text="Who or what holds the key.")
    prefix = models.CharField(max_length=16, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)
    form_id = models.UUIDField(
        null=True, unique=True, editable=False, help_text="Of the admin's form that made it."
    )

    class Meta:
        default_permissions = ["add", "view"]
        verbose_name = "key"
        permissions = [("revoke_apikey", "Can revoke a key")]

    def __str__(self) -> str:
        return f"{self.prefix}…"


class CallCount(models.Model):
    """How many calls a key has made in the current period. Used only if a rate limit is set."""

    key = models.OneToOneField(ApiKey, models.CASCADE, primary_key=True, related_name="+")
    calls = models.PositiveIntegerField(default=0)
    resets_at = models.FloatField(default=0, help_text="Unix seconds.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.calls} calls"

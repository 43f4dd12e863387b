"""Access lists and consents. django-oauth-toolkit stores the clients, codes and tokens."""

from django.conf import settings
from django.db import models
from oauth2_provider.models import Application

from ggui_sessions.models import ApiKey, App


class Access(models.Model):
    """The people who may connect a client to an app. Superusers always may."""

    app = models.OneToOneField(App, models.CASCADE, related_name="oauth_access")
    users = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="ggui_access")
    groups = models.ManyToManyField("auth.Group", blank=True, related_name="ggui_access")

    class Meta:
        verbose_name = "access list"

    def __str__(self) -> str:
        return f"Who may use {self.app}"


class Consent(models.Model):
    """A user lets a client act for them in one app.

    The client's tokens all stand for `key`, whose secret nobody holds. So revoking, last use and
    rate limits work as they do for any key.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ggui_consents")
    client = models.ForeignKey(Application, models.CASCADE, related_name="ggui_consents")
    key = models.OneToOneField(ApiKey, models.CASCADE, related_name="+")
    # A digest of the user's password hash. The consent ends when that changes, as sign-ins do.
    password_digest = models.CharField(max_length=64, default="", editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "client"], name="ggui_one_consent")]

    def __str__(self) -> str:
        return f"{self.client} for {self.user.get_username()}"

"""What the admin knows of people: an operator's apps, and the page for a person's data."""

from django.conf import settings
from django.db import models

from .inboxes import Inbox
from .tenants import App


class OperatorLimit(models.Model):
    """Limits a user's permissions to some apps. Without one, they hold for all apps."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    apps = models.ManyToManyField(
        App, blank=True, related_name="+", help_text="With none chosen, the user sees no app."
    )

    class Meta:
        default_permissions = ()  # Only superusers manage these.

    def __str__(self) -> str:
        return str(self.user)


class PersonalData(Inbox):
    """It has no rows. It gives the page for a person's data its permissions and its menu entry."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = verbose_name_plural = "personal data"
        permissions = [
            ("export_person", "Can find and export a person's data"),
            ("erase_person", "Can erase a person's data"),
        ]

"""The OAuth app's Django configuration."""

from django.apps import AppConfig
from django.core import checks


class OAuthConfig(AppConfig):
    name = "ggui_sessions.oauth"
    label = "ggui_oauth"
    verbose_name = "OAuth"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from ggui_sessions.services.access import keys

        from . import consents, tokens
        from .checks import check_installation

        keys.read_oauth_token = tokens.read_token
        consents.follow_changes_of_access()
        checks.register(check_installation, "ggui_sessions")

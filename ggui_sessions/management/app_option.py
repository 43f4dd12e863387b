"""Turns a command's `--app NAME` option into an app, which is created if it is new."""

from django.core.management import CommandError

from ggui_sessions.models import App
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access import keys


def app_named(name: str) -> App:
    try:
        return keys.app_named(name)
    except GguiError as error:
        raise CommandError(f"--{error.message}") from None

"""Django's mail settings, from `EMAIL_URL`."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

TIMEOUT_SECONDS = 15


def mail_settings(url: str) -> dict[str, Any]:
    try:
        given: dict[str, Any] = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        message = "EMAIL_URL: give smtp+tls://user:password@host:587, or consolemail:// to try it."
        raise ImproperlyConfigured(message) from None
    return {name: value for name, value in given.items() if value} | {
        "EMAIL_TIMEOUT": TIMEOUT_SECONDS
    }

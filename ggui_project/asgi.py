"""The ASGI application, for Daphne or any other ASGI server."""

import os

from django.core.asgi import get_asgi_application

from ggui_sessions.asgi import GguiApplication

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ggui_project.settings")
django_application = get_asgi_application()

from ggui_sessions.http.outages import OutageGuard  # noqa: E402 (It imports models.)

application = GguiApplication(OutageGuard(django_application))

"""The app's Django configuration."""

import os

from django.apps import AppConfig

from .conf import load_settings
from .protocol.cache import cache
from .protocol.contracts import budget


class GguiSessionsConfig(AppConfig):
    name = "ggui_sessions"
    verbose_name = "ggui sessions"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        loaded = load_settings()  # A wrong setting stops start-up, not the first request.
        from . import checks  # noqa: F401 (importing registers them)
        from .db import validation
        from .models.large_props import props_cache

        cache.resize(loaded.CONTRACT_CACHE_BYTES)
        props_cache.resize(loaded.PROPS_CACHE_BYTES)
        if hasattr(os, "fork"):
            budget.runner = validation.run_in_child

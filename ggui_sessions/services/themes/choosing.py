"""Finds a theme by its name."""

from ggui_sessions.models import App
from ggui_sessions.protocol.themes import BUILT_IN, PRESETS, Theme


def theme_of(app: App | None, *names: str) -> Theme:
    """The first of `names` that exists."""
    return next(filter(None, (find(app, name) for name in names)), BUILT_IN)


def find(app: App | None, name: str) -> Theme | None:
    return PRESETS.get(name)

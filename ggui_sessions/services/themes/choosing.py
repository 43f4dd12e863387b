"""Finds a card's theme: the one that its render named, else its app's, else the server's."""

from ggui_sessions.conf import conf
from ggui_sessions.models import App, AppTheme, Epoch, GguiSession
from ggui_sessions.protocol.contracts import Finding
from ggui_sessions.protocol.contracts.findings import warning
from ggui_sessions.protocol.themes import BUILT_IN, PRESETS, Theme

MOST_LISTED = 20


def theme_of(app: App | None, *names: str) -> Theme:
    """The first of `names` that exists. With no name and no default, nothing is read."""
    for name in (*names, app.default_theme if app else ""):
        if name and (theme := find(app, name)):
            return theme
    return conf.THEME or BUILT_IN


def live_theme(session: GguiSession) -> Theme:
    return theme_of(session.app, session.theme_id)


def frozen_theme(epoch: Epoch) -> Theme:
    return Theme.model_validate(epoch.theme or {})


def names_in(app: App, *, most: int | None = None) -> list[str]:
    own = app.themes.values_list("name", flat=True)[:most]
    return [*dict.fromkeys([*own, *PRESETS])]


def warnings_about(app: App, name: str) -> list[Finding]:
    if not name or find(app, name):
        return []
    message = (
        f'There is no theme "{name[:64]}", so the card has the app\'s default theme. '
        f"Themes: {', '.join(names_in(app, most=MOST_LISTED))}."
    )
    return [warning("THEME_UNKNOWN", ("themeId",), message)]


def find(app: App | None, name: str) -> Theme | None:
    """An app's own theme hides a preset of the same name."""
    # PostgreSQL refuses a query that holds NUL.
    own = app and name.isprintable() and AppTheme.objects.filter(app=app, name=name).first()
    return own.theme if own else PRESETS.get(name)

"""A page's theme: its card's or its app's, with the changes that a `<ggui-card>` asks for."""

from dataclasses import dataclass

from django.http import HttpRequest

from ggui_sessions.models import App
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.themes import Theme
from ggui_sessions.services.themes import choosing, looks

# No address is among these: whoever can edit a link must not make the page fetch from elsewhere.
EMBEDDER_VALUES = ("color", "radius", "font", "density")


@dataclass(frozen=True)
class PageTheme:
    theme: Theme
    is_embedders: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def stylesheet(self) -> str:
        return looks.stylesheet(self.theme)

    @property
    def for_scripts(self) -> Json:
        """A `PageTheme` of renderer/page/look.ts."""
        look = looks.look_of(self.theme)
        return {"look": look, "isEmbedders": self.is_embedders, "warnings": self.warnings}


def page_theme(request: HttpRequest, app: App | None, theme_id: str) -> PageTheme:
    if "embedded" not in request.GET:
        return PageTheme(choosing.theme_of(app, theme_id))
    named = request.GET.get("themeId", "")
    values = {name: request.GET[name] for name in EMBEDDER_VALUES if request.GET.get(name)}
    theme, faults = choosing.theme_of(app, named, theme_id).changed(values)
    if app and named and not choosing.find(app, named):
        faults["theme-id"] = "there is no such theme"
    warnings = tuple(f"<ggui-card> ignores its {name}: {fault}." for name, fault in faults.items())
    # The page around the card shows its own logo.
    theme = theme.model_copy(update={"logo": None})
    return PageTheme(theme, len(values) + bool(named) > len(faults), warnings)

"""The script that draws a card in a chat host's frame, whoever wrote that frame's document."""

from functools import cache

from ggui_sessions.protocol.documents import dump_json

from . import views

PATH = "_ggui/iframe-runtime.js"


def script(base_url: str) -> str:
    """It brings its own styles and settings, and runs as a module or as a classic script."""
    settings = dump_json(views.browser_settings(base_url))
    styles, code = _bundle()
    return f"globalThis.gguiHostSetup = {{views: {settings}, styles: {styles}}};\n{code}"


@cache
def _bundle() -> tuple[str, str]:
    styles, code = ((views.BUILT / f"host.{kind}").read_text("utf-8") for kind in ("css", "js"))
    return dump_json(styles), code

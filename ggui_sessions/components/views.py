"""The scripts of the views that cards load on demand, and what a browser needs to find them."""

from functools import cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.templatetags.static import static

from ggui_sessions.conf import conf
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

BUILT = Path(__file__).parents[1] / "static" / "ggui_sessions" / "built"


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(path.stem.removeprefix("view-") for path in BUILT.glob("view-*.js")))


@cache
def script(name: str) -> str:
    if name not in names():
        raise GguiError(Code.NOT_FOUND, f"There is no such view. There are: {', '.join(names())}.")
    return (BUILT / f"view-{name}.js").read_text("utf-8")


def browser_settings(base_url: str = "") -> Json:
    """What a document holds in its `ggui-views` element, for renderer/views/lazy/scripts.ts."""
    tiles = conf.MAP_TILES and {"url": conf.MAP_TILES, "attribution": conf.MAP_ATTRIBUTION}
    return {"scripts": {name: _script_url(name, base_url) for name in names()}, "tiles": tiles}


def script_origins(base_url: str) -> list[str]:
    """This server's origin, or that of the CDN that has its static files."""
    return sorted({_origin(_script_url(name, base_url)) for name in names()})


def tile_origins() -> list[str]:
    """Where tiles come from, as sources of a content security policy."""
    return [_origin(conf.MAP_TILES).replace("{s}", "*")] if conf.MAP_TILES else []


def _script_url(name: str, base_url: str) -> str:
    return urljoin(base_url, static(f"ggui_sessions/built/view-{name}.js"))


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"

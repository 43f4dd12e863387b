"""Locates the scripts that cards load on demand for views such as boards, charts and maps.

These are "views" of a card's data. They are not Django views.
"""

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
    """The script URLs and map tiles, which a page passes to the browser in `#ggui-views`."""
    tiles = conf.MAP_TILES and {"url": conf.MAP_TILES, "attribution": conf.MAP_ATTRIBUTION}
    return {"scripts": {name: _script_url(name, base_url) for name in names()}, "tiles": tiles}


def script_origins(base_url: str) -> list[str]:
    """This server's origin, or that of the CDN that has its static files."""
    return sorted({origin_of(_script_url(name, base_url)) for name in names()})


def tile_origins() -> list[str]:
    """The origins of map tiles, written as sources for a content security policy."""
    return [origin_of(conf.MAP_TILES).replace("{s}", "*")] if conf.MAP_TILES else []


def _script_url(name: str, base_url: str) -> str:
    return urljoin(base_url, static(f"ggui_sessions/built/view-{name}.js"))


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"

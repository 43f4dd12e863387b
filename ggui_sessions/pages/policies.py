"""The content security policies of the card page and of its frame."""

from django.http import HttpRequest
from django.templatetags.static import static

from ggui_sessions.components import bundles, views
from ggui_sessions.conf import conf
from ggui_sessions.protocol.themes import Theme
from ggui_sessions.services.themes import looks

PAGE_STYLES = ("page.css", "embedded.css")


def page_policy(request: HttpRequest, theme: Theme, *, forms: bool = False) -> str:
    """The page's URL holds the secret link, so allow only our scripts and our server."""
    assets = _asset_sources(request)
    # Not every browser counts a WebSocket to the same host as 'self'.
    sockets = views.origin_of(conf.base_url(request)).replace("http", "ws", 1)
    ancestors = " ".join(["'self'", *conf.FRAME_ANCESTORS])
    form_targets = "'self'" if forms else "'none'"
    scripts = f"{assets} {bundles.inline('page.js').source}"
    styles = " ".join([assets, *(bundles.inline(name).source for name in PAGE_STYLES)])
    pictures = "data:"
    if stylesheet := looks.stylesheet(theme):
        styles += f" {bundles.policy_source(stylesheet)}"
    if theme.logo:
        pictures += f" {views.origin_of(theme.logo)}"
    fonts = views.origin_of(theme.font_url) if theme.font_url else "'none'"
    return (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; "
        f"img-src {pictures}; font-src {fonts}; "
        f"connect-src 'self' {sockets}; frame-src 'self'; frame-ancestors {ancestors}; "
        f"base-uri 'none'; form-action {form_targets}"
    )


def frame_policy(request: HttpRequest, *, component: bool) -> str:
    """The frame runs component code: it gets an opaque origin, no eval and no connections."""
    assets = _asset_sources(request)
    inline = "'unsafe-inline'" if component else bundles.inline("runtime.js").source
    pictures = " ".join([assets, *views.tile_origins(), "https:", "data:"])
    return (
        f"sandbox allow-scripts; default-src 'none'; script-src {assets} {inline}; "
        f"style-src {assets} 'unsafe-inline'; img-src {pictures}; font-src https:; "
        "base-uri 'none'; form-action 'none'"
    )


def _asset_sources(request: HttpRequest) -> str:
    # Static files may be on a CDN, and in a sandbox some browsers match nothing to 'self'.
    script = request.build_absolute_uri(static("ggui_sessions/built/runtime.js"))
    origins = map(views.origin_of, [script, conf.base_url(request)])
    return " ".join(dict.fromkeys(["'self'", *origins]))

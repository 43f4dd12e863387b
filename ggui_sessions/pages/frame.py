"""The document of a card's iframe, which is the same for every card.

Its script and styles are inside it. That saves a round trip, and lets a browser keep them: it
caches nothing that a sandboxed frame fetches for itself.
"""

from functools import lru_cache
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from ggui_sessions.components import bundles, views
from ggui_sessions.protocol.documents import dump_json, load_json

from .compressed import compressed_reply
from .policies import frame_policy

BUNDLES = ("runtime.js", "runtime.css", "component.js", "component.css")
FOR_GOOD = "public, max-age=31536000, immutable"


def frame_url(request: HttpRequest) -> str:
    """It changes with the document and its policy, so a browser need never ask for it again."""
    return f"{reverse('ggui_sessions:frame')}?v={_version(request)}"


@require_safe
@xframe_options_exempt
def frame(request: HttpRequest) -> HttpResponse:
    """An empty document. The parent page tells it what to draw."""
    component = "component" in request.GET
    name = "component" if component else "runtime"
    script, styles = bundles.inline(f"{name}.js"), bundles.inline(f"{name}.css")
    document = _document(script.text, styles.text, dump_json(views.browser_settings()))
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": frame_policy(request, component=component),
        "Referrer-Policy": "no-referrer",
        "Cache-Control": FOR_GOOD if request.GET.get("v") == _version(request) else "no-cache",
    }
    return compressed_reply(request, document, headers)


def _version(request: HttpRequest) -> str:
    parts = [bundles.inline(name).source for name in BUNDLES]
    parts += [
        _document("", "", "{}"),
        dump_json(views.browser_settings()),
        frame_policy(request, component=True),
    ]
    return sha256("".join(parts).encode()).hexdigest()[:16]


@lru_cache(maxsize=4)
def _document(script: str, styles: str, settings: str) -> str:
    context = {"script": script, "styles": styles, "views": load_json(settings)}
    return render_to_string("cards/ggui-frame.html", context)

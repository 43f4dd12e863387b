"""The Django view of a card's page, which checks the link."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from ggui_sessions.components import bundles, views
from ggui_sessions.conf import conf
from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.links import Grant, read_link
from ggui_sessions.services.cards import snapshots
from ggui_sessions.services.cards.opening import opening

from . import shell
from .frame import frame_url

LIVE_ROUTES = ("token", "frames", "stream", "snapshot", "events", "epochs")

REFUSALS = {
    Code.UNAUTHENTICATED: (403, mark("Sign in to see this card"), mark("Then reload the page.")),
    Code.UNAVAILABLE: (
        503,
        mark("This card cannot be shown just now"),
        mark("The link is fine, and nothing is lost. Reload this page in a moment."),
    ),
    Code.SESSION_NOT_FOUND: (
        404,
        mark("This card is gone"),
        mark("It has been deleted. If you still need it, ask whoever sent you the link."),
    ),
}


@require_safe
@never_cache
@gzip_page
@xframe_options_sameorigin
def card(request: HttpRequest, session_id: str) -> HttpResponse:
    try:
        return card_page(request, read_link(request.GET.get("k", ""), session_id=session_id))
    except GguiError as error:
        return refusal_page(request, error)
    except OUTAGES:
        return refusal_page(request, unavailable())


def refusal_page(request: HttpRequest, error: GguiError) -> HttpResponse:
    return shell.refusal_page(request, error, REFUSALS)


def card_page(request: HttpRequest, grant: Grant, *, login_token_route: str = "") -> HttpResponse:
    """The reply holds all that the first paint needs, but for the frame's document."""
    session = snapshots.current(grant)
    routes = {name: reverse(f"ggui_sessions:{name}", args=[session.id]) for name in LIVE_ROUTES}
    routes["token"] = login_token_route or routes["token"]
    routes["frame"] = frame_url(request)
    token = snapshots.connection_details(
        grant, app_name=session.app.name, base_url=conf.base_url(request)
    )
    context = {
        "routes": routes,
        "title": _title(session),
        "views": views.browser_settings(),
        "opening": {
            "token": {**token, "scope": grant.scope, "actor": grant.actor},
            "card": opening(session, grant),
        },
        "script": bundles.inline("page.js").text,
    }
    return shell.page(
        request,
        "cards/ggui-card.html",
        context,
        app=session.app,
        theme_id=session.theme_id,
        locale=session.locale,
    )


def _title(session: GguiSession) -> str:
    # The intent is not used, because it is the agent's own note and may be private.
    title = session.props.get("title")
    return title if isinstance(title, str) and title.strip() else ""

"""The Django views of a card's page, which checks the link, and of the iframe inside it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt, xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ggui_sessions.components import views
from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access.links import read_link
from ggui_sessions.services.cards.sessions import open_session

from . import shell
from .policies import frame_policy

LIVE_ROUTES = ("token", "frames", "stream", "snapshot", "events", "epochs")

REFUSALS = {
    Code.UNAUTHENTICATED: (403, "Sign in to see this card", "Then reload the page."),
    Code.UNAVAILABLE: (
        503,
        "This card cannot be shown just now",
        "The link is fine, and nothing is lost. Reload this page in a moment.",
    ),
    Code.SESSION_NOT_FOUND: (
        404,
        "This card is gone",
        "It has been deleted. If you still need it, ask whoever sent you the link.",
    ),
}


@require_safe
@never_cache
@xframe_options_sameorigin
def card(request: HttpRequest, session_id: str) -> HttpResponse:
    try:
        session = open_session(read_link(request.GET.get("k", ""), session_id=session_id))
    except GguiError as error:
        return refusal_page(request, error)
    except OUTAGES:
        return refusal_page(request, unavailable())
    return card_page(request, session)


def refusal_page(request: HttpRequest, error: GguiError) -> HttpResponse:
    return shell.refusal_page(request, error, REFUSALS)


def card_page(
    request: HttpRequest, session: GguiSession, *, login_token_route: str = ""
) -> HttpResponse:
    routes = {name: reverse(f"ggui_sessions:{name}", args=[session.id]) for name in LIVE_ROUTES}
    routes["token"] = login_token_route or routes["token"]
    routes["frame"] = reverse("ggui_sessions:frame")
    context = {"routes": routes, "title": _title(session), "views": views.browser_settings()}
    return shell.page(request, "cards/ggui-card.html", context)


@require_safe
@never_cache
@xframe_options_exempt
def frame(request: HttpRequest) -> HttpResponse:
    """An empty document, the same for every card. The parent page tells it what to draw."""
    component = "component" in request.GET
    context = {"component": component, "views": views.browser_settings()}
    response = render(request, "cards/ggui-frame.html", context)
    response["Content-Security-Policy"] = frame_policy(request, component=component)
    response["Referrer-Policy"] = "no-referrer"
    return response


def _title(session: GguiSession) -> str:
    # The intent is not used, because it is the agent's own note and may be private.
    title = session.props.get("title")
    return title if isinstance(title, str) and title.strip() else "Card"

"""The Django views of a card's page, which checks the link, and of the iframe inside it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt, xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ggui_sessions.components import views
from ggui_sessions.db.outages import OUTAGES, unavailable
from ggui_sessions.http.statuses import headers_for
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.access.links import read_link
from ggui_sessions.services.cards.sessions import open_session

from .policies import frame_policy, page_policy

LIVE_ROUTES = ("token", "frames", "stream", "snapshot", "events", "epochs")

INVALID_LINK = (
    403,
    "This link does not work",
    "Part of it may have been lost when it was copied. "
    "Check that you have the whole link, or ask whoever sent it for a new one.",
)
REVOKED_LINK = (
    403,
    "This link was revoked",
    "Whoever sent it has withdrawn it. If you still need the card, ask them for a new one.",
)
REFUSALS = {
    Code.BOOTSTRAP_EXPIRED: (
        410,
        "This link has expired",
        "It was made to work for a limited time. Ask whoever sent it for a new one.",
    ),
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
        grant = read_link(request.GET.get("k", ""), session_id=session_id)
    except GguiError as error:
        return refusal_page(request, error)
    try:
        session = open_session(grant)
    except GguiError as error:
        # The link's signature is valid, so it worked once and must have been revoked.
        return refusal_page(request, error, otherwise=REVOKED_LINK)
    except OUTAGES:
        return refusal_page(request, unavailable())
    return card_page(request, session)


def refusal_page(
    request: HttpRequest, error: GguiError, *, otherwise: tuple[int, str, str] = INVALID_LINK
) -> HttpResponse:
    status, heading, explanation = REFUSALS.get(error.code, otherwise)
    notice = {"heading": heading, "explanation": explanation}
    response = _page(request, "cards/ggui-notice.html", notice, status=status)
    if error.code == Code.UNAVAILABLE:
        response["Retry-After"] = headers_for(error)["Retry-After"]
    return response


def card_page(
    request: HttpRequest, session: GguiSession, *, login_token_route: str = ""
) -> HttpResponse:
    routes = {name: reverse(f"ggui_sessions:{name}", args=[session.id]) for name in LIVE_ROUTES}
    routes["token"] = login_token_route or routes["token"]
    routes["frame"] = reverse("ggui_sessions:frame")
    context = {"routes": routes, "title": _title(session), "views": views.browser_settings()}
    return _page(request, "cards/ggui-card.html", context)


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


def _page(
    request: HttpRequest, template: str, context: dict[str, Any], *, status: int = 200
) -> HttpResponse:
    theme = request.GET.get("theme")
    context = {**context, "theme": theme if theme in ("light", "dark") else None}
    context["embedded"] = "embedded" in request.GET
    response = render(request, template, context, status=status)
    response["Content-Security-Policy"] = page_policy(request)
    response["Referrer-Policy"] = "no-referrer"
    return response


def _title(session: GguiSession) -> str:
    # The intent is not used, because it is the agent's own note and may be private.
    title = session.props.get("title")
    return title if isinstance(title, str) and title.strip() else "Card"

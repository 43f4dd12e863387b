"""Shows a card inside a host project's own page, through a link that needs the user's sign-in."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from ggui_sessions.live import routes
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access import logins
from ggui_sessions.services.access.links import Grant, Scope, parse_id

from .cards import card_page, refusal_page

SIGN_IN_ID_KEY = "ggui_sessions.login"


def login_url(request: HttpRequest, session_id: object, *, scope: Scope) -> str:
    """A card URL that works only in this sign-in. It is a path, so the page's cookie is sent."""
    path = reverse("ggui_sessions:embedded", args=[parse_id(session_id)])
    if request.user.is_authenticated:
        # The id is stored because some backends change the session key. It is derived from the key,
        # so that two pages that load at the same time store the same id.
        sign_in_id = salted_hmac(SIGN_IN_ID_KEY, request.session.session_key or "").hexdigest()
        request.session.setdefault(SIGN_IN_ID_KEY, sign_in_id)
    if login := _login(request):
        return f"{path}?k={logins.issue_link(login, session_id=session_id, scope=scope)}"
    return path


@require_safe
@never_cache
@gzip_page
@xframe_options_sameorigin
def card(request: HttpRequest, session_id: str) -> HttpResponse:
    token_route = reverse("ggui_sessions:embedded-token", args=[session_id])
    try:
        return card_page(request, _grant(request, session_id), login_token_route=token_route)
    except GguiError as error:
        return refusal_page(request, error)


@routes.route("POST")
def token(request: HttpRequest, session_id: str) -> HttpResponse:
    """Issue a live-channel token. No CSRF check is needed: other origins cannot know the link."""
    return routes.token_reply(request, _grant(request, session_id))


def _grant(request: HttpRequest, session_id: str) -> Grant:
    return logins.read_link(request.GET.get("k", ""), _login(request), session_id=session_id)


def _login(request: HttpRequest) -> logins.Login | None:
    if request.user.is_authenticated and (sign_in_id := request.session.get(SIGN_IN_ID_KEY)):
        return logins.Login(str(request.user.get_username()), sign_in_id)
    return None

"""The pages that a person sees: signing in, giving a consent, and taking it back."""

import re
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_protect
from oauth2_provider.http import OAuth2ResponseRedirect
from oauth2_provider.models import clear_expired
from oauthlib.common import add_params_to_uri
from oauthlib.oauth2 import AccessDeniedError, FatalClientError, InvalidRequestError, OAuth2Error

from ggui_sessions.conf import conf

from . import client_documents, clients, consents, tokens
from .endpoints import View, encode_only, server

REQUEST_FIELDS = (
    "response_type",
    "client_id",
    "redirect_uri",
    "state",
    "code_challenge",
    "code_challenge_method",
)
CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")

# Only the standalone server mounts this. In a host project it would bypass the real login.
sign_in = LoginView.as_view(
    template_name="oauth/ggui-sign-in.html", next_page="ggui_oauth:consents"
)


def signed_in_page(view: View) -> View:
    """Require a login, and handle the "Sign out" button that each of these pages has."""

    @never_cache
    @xframe_options_deny
    @csrf_protect
    @login_required
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        if "sign_out" not in request.POST:
            return view(request)
        logout(request)
        return redirect(request.get_full_path())

    return respond


@signed_in_page
def authorize(request: HttpRequest) -> HttpResponse:
    """The consent page. Its form posts to the same URL, so GET and POST check the same query."""
    try:
        uri = f"{request.path}?{encode_only(REQUEST_FIELDS, request.GET)}"
        client_documents.load(request.GET.get("client_id", ""))
        scopes, params = server().validate_authorization_request(uri)
    # The redirect URI cannot be trusted, so show the error here.
    except (FatalClientError, ValueError) as error:
        reason = getattr(error, "description", "Invalid redirect URI.")
        return render(request, "oauth/ggui-refusal.html", {"reason": reason}, status=400)
    except OAuth2Error as error:
        return _back_to_client(request, error.in_uri(error.redirect_uri))
    try:
        return _decide(request, uri, scopes, params)
    except OAuth2Error as error:
        error.state = params["state"]
        return _back_to_client(request, error.in_uri(params["redirect_uri"]))


@signed_in_page
def own_consents(request: HttpRequest) -> HttpResponse:
    own = consents.active().filter(user=request.user.pk).order_by("-pk")
    if request.method == "POST":
        chosen = [consent.pk for consent in own if str(consent.pk) == request.POST.get("revoke")]
        consents.revoke(own.filter(pk__in=chosen))
        return redirect(request.path)
    context = {"consents": own, "name": request.user.get_username()}
    return render(request, "oauth/ggui-consents.html", context)


def _decide(request: HttpRequest, uri: str, scopes: Any, params: dict[str, Any]) -> HttpResponse:
    tokens.check_resources(request, request.GET.getlist("resource"))
    if params["code_challenge_method"] != "S256" or not CHALLENGE.fullmatch(
        params["code_challenge"]
    ):
        raise InvalidRequestError("Send a code_challenge made with code_challenge_method S256.")
    if "deny" in request.POST:
        raise AccessDeniedError
    client, apps = params["request"].client, list(consents.apps_for(request.user))
    if chosen := [app for app in apps if str(app.pk) == request.POST.get("app")]:
        consents.give(user=request.user, client=client, app=chosen[0])
        clear_expired()  # Consents are rare, so this is a cheap moment to delete expired tokens.
        given = {"user": request.user, "resource": [tokens.resource_url(request)]}
        headers, *_ = server().create_authorization_response(uri, scopes=scopes, credentials=given)
        return _back_to_client(request, headers["Location"])
    context = {
        "client": client.name,
        "publisher": client_documents.publisher_of(client),
        "destination": _destination(params["redirect_uri"]),
        "apps": apps,
        "name": request.user.get_username(),
    }
    return render(request, "oauth/ggui-consent.html", context)


def _destination(uri: str) -> str:
    """Say where the code will be sent. Unlike its name, a client cannot fake that."""
    parts = urlsplit(uri)
    if parts.scheme not in ("http", "https"):
        return f"{parts.scheme} on this computer"
    return "a program on this computer" if clients.is_loopback(uri) else str(parts.hostname)


def _back_to_client(request: HttpRequest, uri: str) -> HttpResponse:
    uri = add_params_to_uri(uri, [("iss", conf.origin(request))])
    response: HttpResponse = OAuth2ResponseRedirect(uri, clients.allowed_schemes(uri))
    return response

"""The OAuth endpoints that a client calls: discovery, registration, tokens and revocation."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from oauth2_provider.settings import oauth2_settings
from oauthlib.common import urlencode
from oauthlib.oauth2 import (
    InvalidRequestFatalError,
    OAuth2Error,
    UnsupportedGrantTypeError,
    WebApplicationServer,
)

from ggui_sessions.conf import conf

from . import clients, tokens
from .settings import SCOPE

View = Callable[[HttpRequest], HttpResponse]

# No cookie is read here, so a client in a browser may call from any origin.
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, MCP-Protocol-Version",
    "Cache-Control": "no-store",
}
CLIENT_FIELDS = ("client_id", "client_secret")
TOKEN_FIELDS = ("grant_type", "code", "code_verifier", "redirect_uri", "refresh_token")


def server() -> Any:
    """The oauthlib server. It supports only the authorization code and refresh token grants."""
    return WebApplicationServer(tokens.Validator(), **oauth2_settings.server_kwargs)


def encode_only(names: tuple[str, ...], sent: QueryDict) -> str:
    """URL-encode the named parameters. The toolkit would store others, like `nonce`, unchecked."""
    pairs = [(name, value) for name in names for value in sent.getlist(name) if value]
    if faulty := [name for name, value in pairs if "\0" in value]:
        raise InvalidRequestFatalError(f"{faulty[0]} holds a NUL character.")
    return str(urlencode(pairs))


def endpoint(method: str) -> Callable[[View], View]:
    """Make a view public for one HTTP method, with CORS headers and OAuth errors as JSON."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @login_not_required
        @sensitive_post_parameters()
        @wraps(view)
        def respond(request: HttpRequest) -> HttpResponse:
            if request.method != method:
                status = 204 if request.method == "OPTIONS" else 405
                return HttpResponse(status=status, headers={**HEADERS, "Allow": method})
            try:
                response = view(request)
            except OAuth2Error as error:
                response = _reply(error.headers, error.json, error.status_code)
            for name, value in HEADERS.items():
                response[name] = value
            return response

        return respond

    return decorate


@endpoint("GET")
def resource_metadata(request: HttpRequest) -> HttpResponse:
    document = {
        "resource": tokens.resource_url(request),
        "authorization_servers": [conf.origin(request)],
        "bearer_methods_supported": ["header"],
        "scopes_supported": [SCOPE],
    }
    return JsonResponse(document)


@endpoint("GET")
def server_metadata(request: HttpRequest) -> HttpResponse:
    """The toolkit's own document would list grants that we refuse, and ignore PUBLIC_URL."""
    issuer = conf.origin(request)
    document = {
        "issuer": issuer,
        "authorization_endpoint": issuer + reverse("ggui_oauth:authorize"),
        "token_endpoint": issuer + reverse("ggui_oauth:token"),
        "registration_endpoint": issuer + reverse("ggui_oauth:register"),
        "revocation_endpoint": issuer + reverse("ggui_oauth:revoke"),
        "response_types_supported": ["code"],
        "grant_types_supported": clients.GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": get_args(clients.AuthMethod),
        "revocation_endpoint_auth_methods_supported": get_args(clients.AuthMethod),
        "scopes_supported": [SCOPE],
        "client_id_metadata_document_supported": conf.OAUTH_CLIENT_DOCUMENTS,
        "authorization_response_iss_parameter_supported": True,
    }
    return JsonResponse(document)


@endpoint("POST")
def register(request: HttpRequest) -> HttpResponse:
    return JsonResponse(clients.register(request.read(conf.MAX_BODY_BYTES)), status=201)


@endpoint("POST")
def token(request: HttpRequest) -> HttpResponse:
    form = _form(request, TOKEN_FIELDS)
    if request.POST.get("grant_type") not in clients.GRANT_TYPES:  # The toolkit fails on "openid".
        raise UnsupportedGrantTypeError(f"Use {' or '.join(clients.GRANT_TYPES)}.")
    tokens.check_resources(request, request.POST.getlist("resource"))
    return _reply(*server().create_token_response(*form))


@endpoint("POST")
def revoke(request: HttpRequest) -> HttpResponse:
    form = _form(request, ("token", "token_type_hint"))
    return _reply(*server().create_revocation_response(*form))


def _form(request: HttpRequest, names: tuple[str, ...]) -> tuple[str, str, str, dict[str, str]]:
    """The request as oauthlib takes it: its URI, method, body and headers."""
    if not request.POST:
        raise InvalidRequestFatalError("Send the parameters as application/x-www-form-urlencoded.")
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "HTTP_AUTHORIZATION": request.headers.get("Authorization", ""),
    }
    return request.path, "POST", encode_only(names + CLIENT_FIELDS, request.POST), headers


def _reply(headers: dict[str, str], body: str | None, status: int) -> HttpResponse:
    return HttpResponse(
        body or "", status=status, headers={"Content-Type": "application/json", **headers}
    )

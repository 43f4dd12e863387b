"""The rules for issuing OAuth tokens, and the lookup from an access token to its API key."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import DataError, transaction
from django.http import HttpRequest
from oauth2_provider.models import AccessToken, RefreshToken
from oauth2_provider.oauth2_validators import OAuth2Validator
from oauthlib.oauth2 import InvalidGrantError
from oauthlib.oauth2.rfc6749.errors import CustomOAuth2Error

from ggui_sessions.conf import conf
from ggui_sessions.models import ApiKey
from ggui_sessions.protocol.errors import Code, GguiError

from . import consents
from .models import Consent
from .settings import SCOPE


def resource_url(request: HttpRequest | None) -> str:
    return f"{conf.base_url(request)}/mcp"


def check_resources(request: HttpRequest, named: Iterable[str]) -> None:
    """Refuse a `resource` parameter (RFC 8707) that is neither our MCP URL nor this site."""
    own = resource_url(request)
    spellings = {url.lower() for url in (own, conf.base_url(request), conf.origin(request), "")}
    if any(url.lower().rstrip("/") not in spellings for url in named):
        raise CustomOAuth2Error("invalid_target", description=f"The only resource here is {own}.")


def read_token(secret: str) -> tuple[ApiKey, str]:
    """Return the API key of the token's consent, and the owner name for the user's cards."""
    checksum = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    token = AccessToken.objects.filter(token_checksum=checksum).first()
    # The toolkit would accept a token with no resource. Without PUBLIC_URL, ours is only a path.
    if token and token.is_valid([SCOPE]) and _includes(token.resource, resource_url(None)):
        found = consents.active().filter(user=token.user_id, client=token.application_id).first()
        if found and consents.is_allowed(found):
            # A username could later belong to someone else.
            return found.key, f"user {found.user_id}"
    message = "This key or token is unknown, expired or revoked. Refresh a token, or connect again."
    raise GguiError(Code.UNAUTHENTICATED, message)


def _includes(resources: list[str], own: str) -> bool:
    return any(resource.endswith(own) for resource in resources)


class Validator(OAuth2Validator):  # type: ignore[misc]
    def validate_scopes(self, client_id: str, scopes: Any, client: Any, request: Any) -> bool:
        """Clients ask for all sorts of scopes. Grant each of them our only one."""
        request.scopes = [SCOPE]
        return True

    def authenticate_client(self, request: Any, *args: Any, **kwargs: Any) -> bool:
        with suppress(DataError):  # PostgreSQL refuses a NUL in the client id of a Basic header.
            return bool(super().authenticate_client(request, *args, **kwargs))
        return False

    def save_bearer_token(self, token: Any, request: Any, *args: Any, **kwargs: Any) -> None:
        """Lock the consent, so that a concurrent revocation or refresh cannot be missed."""
        given = {"user": request.user, "client": request.client}
        refresh_token = getattr(request, "refresh_token_instance", None)
        with transaction.atomic():
            list(Consent.objects.select_for_update().filter(**given))
            consent = consents.active().filter(**given).first()
            if not (consent and consents.is_allowed(consent)):
                raise InvalidGrantError("The user's consent has ended. Connect again.")
            unspent = RefreshToken.objects.filter(revoked=None)
            if refresh_token and not unspent.filter(pk=refresh_token.pk).exists():
                raise InvalidGrantError("This refresh token has been used.")
            super().save_bearer_token(token, request, *args, **kwargs)

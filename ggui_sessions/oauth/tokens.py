"""The rules for issuing OAuth tokens, and the lookup from an access token to its API key."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import DataError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from oauth2_provider.models import AccessToken, RefreshToken
from oauth2_provider.oauth2_validators import OAuth2Validator
from oauthlib.oauth2 import InvalidGrantError
from oauthlib.oauth2.rfc6749.errors import CustomOAuth2Error

from ggui_sessions.conf import conf
from ggui_sessions.models import ApiKey
from ggui_sessions.protocol.errors import InvalidTokenError
from ggui_sessions.services.access.keys import owner_name

from . import consents
from .models import Consent
from .settings import SCOPE

# A client's parallel calls each refresh when they find its token expired. That is not theft.
REPEAT_REFRESH_WINDOW = timedelta(seconds=15)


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
    token = AccessToken.objects.filter(token_checksum=_checksum(secret)).first()
    # The toolkit would accept a token with no resource. Without PUBLIC_URL, ours is only a path.
    if token and token.is_valid([SCOPE]) and _includes(token.resource, resource_url(None)):
        found = consents.active().filter(user=token.user_id, client=token.application_id).first()
        if found and consents.is_allowed(found):
            return found.key, owner_name(found.user_id)
    message = "This key or token is unknown, expired or revoked. Refresh a token, or connect again."
    raise InvalidTokenError(message)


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

    @transaction.atomic
    def validate_refresh_token(self, refresh_token: str, client: Any, request: Any) -> bool:
        """The toolkit ends a token's successors if it is used twice. Allow a prompt repeat."""
        stored = RefreshToken.objects.filter(token_checksum=_checksum(refresh_token))
        _lock_consent(client=client, user__in=stored.values("user"))
        if repeated := _just_replaced(stored.filter(application=client)):
            request.user, request.refresh_token_instance = repeated.user, repeated
            return True
        return bool(super().validate_refresh_token(refresh_token, client, request))

    @transaction.atomic
    def save_bearer_token(self, token: Any, request: Any, *args: Any, **kwargs: Any) -> None:
        _lock_consent(client=request.client, user=request.user)
        consent = consents.active().filter(client=request.client, user=request.user).first()
        if not (consent and consents.is_allowed(consent)):
            raise InvalidGrantError("The user's consent has ended. Connect again.")
        if used := getattr(request, "refresh_token_instance", None):
            # A repeated refresh must get the same tokens, but only their hashes are stored. So
            # they are derived from the used token, its random family id and the secret key.
            seed = f"{used.token_family} {request.refresh_token}"
            for name in ("access_token", "refresh_token"):
                token[name] = salted_hmac(f"ggui {name}", seed, algorithm="sha256").hexdigest()
            stored = RefreshToken.objects.filter(pk=used.pk)
            if _just_replaced(stored):
                return
            if not stored.filter(revoked=None).exists():
                raise InvalidGrantError("This refresh token has been used.")
        super().save_bearer_token(token, request, *args, **kwargs)


def _checksum(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _lock_consent(**filters: Any) -> None:
    """Make refreshes and revocations of one consent take turns, on whichever worker they run."""
    list(Consent.objects.select_for_update().filter(**filters))


def _just_replaced(refresh_tokens: QuerySet[Any]) -> Any:
    """The token, if a refresh used it moments ago and the tokens that it gave are still current."""
    current = AccessToken.objects.filter(source_refresh_token=OuterRef("pk"))
    since = timezone.now() - REPEAT_REFRESH_WINDOW
    return refresh_tokens.filter(Exists(current), revoked__gt=since).first()

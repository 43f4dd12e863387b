"""Checks an OAuth client's metadata, and lets a client register itself (RFC 7591).

The toolkit's own view is not used. It makes a client confidential by default, hashes a secret even
for a public client, and never deletes unused registrations.
"""

import time
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from oauth2_provider.generators import generate_client_secret
from oauth2_provider.models import Application
from oauth2_provider.settings import oauth2_settings
from oauth2_provider.validators import AllowedURIValidator
from oauthlib.oauth2.rfc6749.errors import CustomOAuth2Error
from pydantic import BaseModel, Field
from pydantic import ValidationError as PydanticError

from ggui_sessions.http.origins import LOOPBACK
from ggui_sessions.protocol.documents import Json, load_json
from ggui_sessions.protocol.errors import GguiError

from .settings import SCOPE

AuthMethod = Literal["none", "client_secret_post", "client_secret_basic"]

GRANT_TYPES = ["authorization_code", "refresh_token"]
MAX_UNUSED_CLIENTS = 1000  # Anyone may register, so the oldest unused clients are deleted.


class Metadata(BaseModel):
    """What we read of a client's description of itself. Other fields are ignored."""

    redirect_uris: Annotated[
        list[Annotated[str, Field(max_length=2000, pattern=r"^[!-~]+$")]],
        Field(min_length=1, max_length=20),
    ]
    client_name: Annotated[str, Field(max_length=255)] | None = None


class Registration(Metadata):
    token_endpoint_auth_method: AuthMethod | None = None


AnyMetadata = TypeVar("AnyMetadata", bound=Metadata)


def register(body: bytes) -> Json:
    try:
        registration = parse(Registration, load_json(body))
    except GguiError as error:
        raise CustomOAuth2Error("invalid_client_metadata", description=error.message) from None
    method = registration.token_endpoint_auth_method or "none"
    secret = "" if method == "none" else generate_client_secret()
    source = Application.RegistrationSource.DCR
    client = Application.objects.create(**application_fields(registration, secret, source))
    delete_oldest_unused(source)
    return {
        "client_id": client.client_id,
        "client_id_issued_at": int(time.time()),
        "client_name": client.name,
        "redirect_uris": registration.redirect_uris,
        "grant_types": GRANT_TYPES,
        "response_types": ["code"],
        "scope": SCOPE,
        "token_endpoint_auth_method": method,
    } | ({"client_secret": secret, "client_secret_expires_at": 0} if secret else {})


def parse(model: type[AnyMetadata], document: Any) -> AnyMetadata:
    try:
        metadata = model.model_validate(document)
    except PydanticError as error:
        fault = error.errors()[0]
        field = fault["loc"][0] if fault["loc"] else "The body"
        code = "invalid_redirect_uri" if field == "redirect_uris" else "invalid_client_metadata"
        raise CustomOAuth2Error(code, description=f"{field}: {fault['msg']}") from None
    for uri in metadata.redirect_uris:
        _check_redirect(uri)
    return metadata


def application_fields(metadata: Metadata, secret: str, source: str) -> dict[str, Any]:
    """The fields of the toolkit's row for a client. Without a secret, the client is public."""
    return {
        "name": _printable(metadata.client_name or "") or "Unnamed client",
        "redirect_uris": " ".join(metadata.redirect_uris),
        "client_type": Application.CLIENT_CONFIDENTIAL if secret else Application.CLIENT_PUBLIC,
        "client_secret": secret,
        "hash_client_secret": bool(secret),
        "authorization_grant_type": Application.GRANT_AUTHORIZATION_CODE,
        "registration_source": source,
    }


def delete_oldest_unused(source: str) -> None:
    unused = Application.objects.filter(
        registration_source=source, ggui_consents=None, accesstoken=None
    )
    Application.objects.filter(pk__in=unused.order_by("-pk")[MAX_UNUSED_CLIENTS:]).delete()


def allowed_schemes(uri: str) -> list[str]:
    """The configured schemes, plus that of `uri` if it is a reversed domain name (RFC 8252)."""
    scheme = urlsplit(uri).scheme
    return [*oauth2_settings.ALLOWED_REDIRECT_URI_SCHEMES, *([scheme] if "." in scheme else [])]


def is_loopback(uri: str) -> bool:
    return urlsplit(uri).hostname in [host.strip("[]") for host in LOOPBACK]


def _check_redirect(uri: str) -> None:
    try:
        schemes, parts = allowed_schemes(uri), urlsplit(uri)
        AllowedURIValidator(schemes, "Redirect", allow_path=True, allow_query=True)(uri)
        exposed = parts.scheme == "http" and not is_loopback(uri)
        if exposed or parts.username or parts.port == 0:  # Reading a bad port raises.
            raise ValidationError(f"{uri} must be https or on loopback, with no user name.")
    except (ValidationError, ValueError) as error:
        text = " ".join(getattr(error, "messages", [str(error)]))
        raise CustomOAuth2Error("invalid_redirect_uri", description=text) from None


def _printable(name: str) -> str:
    """Drop control characters, with which a name could hide or reorder the consent page's text."""
    return "".join(filter(str.isprintable, " ".join(name.split()))).strip()

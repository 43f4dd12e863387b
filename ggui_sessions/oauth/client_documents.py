"""Client ID metadata documents: a client's id is an https URL, from which we fetch its details.

Only the consent page fetches one, so only a signed-in user can make this server send a request.
The toolkit's fetcher is used, as it refuses private addresses, redirects and large replies. Its
validation is not: that refuses native apps' redirects and clients with a choice of auth methods.
"""

import logging
import re
import threading
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from oauth2_provider.cimd import CIMDError
from oauth2_provider.models import Application
from oauth2_provider.settings import oauth2_settings
from oauthlib.oauth2 import InvalidClientIdError, OAuth2Error
from pydantic import Field

from ggui_sessions.conf import conf
from ggui_sessions.protocol.documents import Json

from . import clients

logger = logging.getLogger(__name__)

DOCUMENT_URL = re.compile(r"https://[!-~]{1,247}")  # The column holds 255 characters.
SOURCE = Application.RegistrationSource.CIMD

# A fetch holds one of the server's few request threads for as long as the other side likes.
_fetch_slots = threading.BoundedSemaphore(2)


class Document(clients.Metadata):
    client_id: str
    token_endpoint_auth_method: str = "none"
    token_endpoint_auth_methods_supported: list[str] = Field(default_factory=list)


def load(client_id: str) -> None:
    """Store or refresh the client, if its id is a URL and we have no fresh copy of its document."""
    if not (conf.OAUTH_CLIENT_DOCUMENTS and DOCUMENT_URL.fullmatch(client_id)):
        return
    stored = Application.objects.filter(client_id=client_id)
    if stored.exclude(registration_source=SOURCE, cimd_expires_at__lte=timezone.now()).exists():
        return
    fetched, max_age = _fetch(client_id)
    try:
        document = clients.parse(Document, fetched)
    except OAuth2Error as error:
        raise _refusal(f"is not valid. {error.description}") from None
    if document.client_id != client_id:
        raise _refusal("must have its own URL as client_id.")
    methods = [document.token_endpoint_auth_method, *document.token_endpoint_auth_methods_supported]
    if "none" not in methods or "client_secret" in fetched:
        raise _refusal('must allow the token_endpoint_auth_method "none", and hold no secret.')
    fields = clients.application_fields(document, secret="", source=SOURCE)
    fields["cimd_expires_at"] = timezone.now() + timedelta(seconds=max_age)
    Application.objects.update_or_create(client_id=client_id, defaults=fields)
    clients.delete_oldest_unused(SOURCE)


def publisher_of(client: Application) -> str | None:
    """The host that serves the client's document, if it has one."""
    return urlsplit(client.client_id).hostname if client.registration_source == SOURCE else None


def _fetch(url: str) -> tuple[Json, int]:
    if not _fetch_slots.acquire(blocking=False):
        raise _refusal("cannot be fetched just now. Reload this page in a moment.")
    try:
        document, max_age = oauth2_settings.CIMD_METADATA_FETCHER().fetch(url)
    except (CIMDError, ValueError, RecursionError) as error:
        # The cause is only logged, because it could tell a user about our private network.
        logger.warning("Cannot fetch the client metadata document %s: %s", url, error)
        raise _refusal("could not be fetched. It must be JSON, at a public address.") from None
    finally:
        _fetch_slots.release()
    return document, max_age


def _refusal(problem: str) -> InvalidClientIdError:
    return InvalidClientIdError(f"The client's metadata document {problem}")

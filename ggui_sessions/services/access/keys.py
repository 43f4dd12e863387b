"""Agents' keys: issuing them, and finding out who calls."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from ggui_sessions.db.notifications import Change, key_topic, notify
from ggui_sessions.db.statements import Select
from ggui_sessions.models import ApiKey, App
from ggui_sessions.protocol.errors import Code, GguiError, InvalidTokenError

# Recording every use would turn each read into a write.
LAST_USE_PRECISION = timedelta(minutes=1)

_UNUSED = ("label", "prefix", "digest", "created_at", "form_id")
_KEYS = Select(ApiKey, defer=_UNUSED)
_KEYS_WITH_APP = Select(ApiKey, defer=_UNUSED, related=("app", Select(App, defer=["created_at"])))

# The OAuth app sets this, if it is installed. It gives a token's key and the token's user.
read_oauth_token: Callable[[str], tuple[ApiKey, str]] | None = None


@dataclass(frozen=True)
class Caller:
    """An agent whose key `authenticate` has just checked, or code in the server's own process."""

    app: App
    key_id: int | None = None
    user: str = ""  # An agent that holds an OAuth token acts for that token's user.

    @property
    def ownership(self) -> dict[str, Any]:
        """The filter for the rows that this caller may see. All others look missing."""
        return {"app": self.app} | ({"owner": self.user} if self.user else {})


def app_named(name: str) -> App:
    """The app of this name, which is created if it is new."""
    try:
        App(name=(name := name.strip())).clean_fields()
    except ValidationError as error:
        raise GguiError(Code.INVALID_ARGUMENTS, f"app: {' '.join(error.messages)}") from None
    return App.objects.get_or_create(name=name)[0]


def create_key(*, app: App, label: str = "") -> tuple[ApiKey, str]:
    """Return the row and the key itself, which cannot be recovered later."""
    secret = f"ggui_{secrets.token_hex(24)}"
    key = ApiKey.objects.create(app=app, label=label, prefix=secret[:11], digest=_digest(secret))
    return key, secret


@transaction.atomic
def revoke_key(key: ApiKey) -> None:
    """The key fails from now on, and its open sockets and parked polls end."""
    ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    notify(Change(key_topic(key.pk)))


def authenticate(*, authorization: str) -> Caller:
    scheme, _, secret = " ".join(authorization.split()).partition(" ")
    if scheme.lower() != "bearer" or not secret:
        message = "Send an agent key in the header `Authorization: Bearer <key>`."
        raise GguiError(Code.UNAUTHENTICATED, message)
    is_key = holds_key(authorization)
    key, user = read_oauth_token(secret) if read_oauth_token and not is_key else (_find(secret), "")
    now = timezone.now()
    if not key.last_used_at or now - key.last_used_at > LAST_USE_PRECISION:
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return Caller(key.app, key.pk, user)


def holds_key(authorization: str) -> bool:
    """Whether the header has one of our keys, and not an OAuth token."""
    return authorization.split()[-1].startswith("ggui_")


def check_still_valid(caller: Caller) -> None:
    """For polls and sockets, which outlive the moment at which they authenticated."""
    if caller.key_id:
        _valid(_KEYS.first(id=caller.key_id))


def read_ahead(caller: Caller) -> None:
    """Let `check_still_valid` share the round trip of the transaction's next query."""
    if caller.key_id:
        _KEYS.read_ahead(id=caller.key_id)


def _find(secret: str) -> ApiKey:
    return _valid(_KEYS_WITH_APP.first(digest=_digest(secret)))


def _valid(key: ApiKey | None) -> ApiKey:
    if key and not key.revoked_at:
        return key
    message = "This key is unknown or revoked. An operator can make one with `createkey`."
    raise InvalidTokenError(message)


def _digest(secret: str) -> str:
    # Keys are random, so a slow password hash would add time and no safety.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def owner_name(user_id: object) -> str:
    """A `Caller`'s `user`. It is not the username, which could later belong to someone else."""
    return f"user {user_id}"

"""Agents' keys: issuing them, and finding out who calls."""

import hashlib
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone

from ggui_sessions.db import database
from ggui_sessions.db.statements import Prepared
from ggui_sessions.models import ApiKey, App
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.realtime import wakeups

# Recording every use would turn each read into a write.
LAST_USE_PRECISION = timedelta(minutes=1)
MAX_KNOWN = 1000

_VALID = Prepared(
    ApiKey.objects.filter(revoked_at=None).values_list("id", "last_used_at", "app", "app__name")
)

# The OAuth app sets this, if it is installed. It gives the key that a token stands for, and whose.
read_oauth_token: Callable[[str], tuple[ApiKey, str]] | None = None


@dataclass(frozen=True)
class Caller:
    """An agent. Code in the server's own process has no key."""

    app: App
    key_id: int | None = None
    user: str = ""  # whose token it holds, if it acts for one user

    @property
    def reach(self) -> dict[str, Any]:
        """The filter for what it may see. All else looks missing."""
        return {"app": self.app} | ({"owner": self.user} if self.user else {})


_known: dict[str, tuple[Caller, float]] = {}  # with the moment at which its last check began


def app_named(name: str) -> App:
    """Created, if it is new."""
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
    """It fails from now on, and its open sockets and parked polls end."""
    ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    wakeups.announce(wakeups.Change(wakeups.key_topic(key.pk)))


def authenticate(*, authorization: str) -> Caller:
    scheme, _, secret = " ".join(authorization.split()).partition(" ")
    if scheme.lower() != "bearer" or not secret:
        message = "Send an agent key in the header `Authorization: Bearer <key>`."
        raise GguiError(Code.UNAUTHENTICATED, message)
    is_key = secret.startswith("ggui_")
    key, user = read_oauth_token(secret) if read_oauth_token and not is_key else (_find(secret), "")
    now = timezone.now()
    if not key.last_used_at or now - key.last_used_at > LAST_USE_PRECISION:
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return Caller(key.app, key.pk, user)


async def recognise(*, authorization: str) -> Caller:
    """Who calls. A known key is checked again at the start of the call's first database job.

    So whoever answers without such a job must first await `database.settle`.
    """
    digest, arrived = _digest(authorization), time.monotonic()

    def check() -> Caller:
        if (known := _known.get(digest)) and known[1] > arrived:
            return known[0]  # Calls that wait together share a check that began after they came.
        began = time.monotonic()
        try:
            caller = authenticate(authorization=authorization)
        except GguiError:
            _known.pop(digest, None)
            raise
        _known[digest] = caller, began
        return caller

    if known := _known.get(digest):
        database.check_first(check)
        return known[0]
    if len(_known) >= MAX_KNOWN:
        _known.clear()
    return await database.run(check)


def check_still_valid(caller: Caller) -> None:
    """For polls and sockets, which outlive the moment at which they authenticated."""
    if caller.key_id and not _VALID.values(id=caller.key_id):
        raise _unknown_key()


def _find(secret: str) -> ApiKey:
    for key_id, last_used_at, *app in _VALID.values(digest=_digest(secret)):
        owner = App.from_db(DEFAULT_DB_ALIAS, ["id", "name"], app)
        return ApiKey(id=key_id, app=owner, last_used_at=last_used_at)
    raise _unknown_key()


def _digest(secret: str) -> str:
    # Keys are random, so a slow password hash would add time and no safety.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _unknown_key() -> GguiError:
    message = "This key is unknown or revoked. An operator can make one with `createkey`."
    return GguiError(Code.UNAUTHENTICATED, message)

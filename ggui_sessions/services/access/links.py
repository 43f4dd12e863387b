"""A person's credentials: signed links to one card, and the short-lived tokens they buy."""

import math
import string
import time
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from django.core import signing

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError

from .keys import Caller

Scope = Literal["view", "act"]
Via = Literal["link", "login", "key"]
Kind = Literal["link", "token", "inbox", "conversation"]

# What comes along when a link is copied out of a sentence. None of it can be part of one.
AROUND_A_LINK = string.whitespace + ".,;:!?)]>*`'\""


class RevokedError(GguiError):
    def __init__(self) -> None:
        super().__init__(Code.BOOTSTRAP_INVALID, "This link was revoked.")


@dataclass(frozen=True)
class Grant:
    """What its holder may do with one session. `sessions.open_session` says if it still holds."""

    session_id: str
    scope: Scope = "act"
    generation: int = 0
    via: Via = "link"
    subject: str | None = None
    until: int | None = None  # Unix seconds; renewing a token never moves it
    chat_generation: int | None = None  # when it came from a link to the whole conversation
    caller: Caller | None = None  # when a key stands in for a link
    inbox: tuple[int, int] | None = None  # the id and generation of the inbox whose link gave it

    @property
    def actor(self) -> dict[str, str]:
        return {"via": self.via} | ({"subject": self.subject} if self.subject else {})


@dataclass(frozen=True)
class Token:
    text: str
    expires_at: datetime


def grant_for(session: GguiSession, *, scope: Scope = "act") -> Grant:
    return Grant(str(session.id), scope, session.link_generation)


def card_url(
    session: GguiSession,
    *,
    base_url: str,
    scope: Scope = "act",
    subject: str | None = None,
    ttl_seconds: int | None = None,
) -> str:
    until = deadline(ttl_seconds)
    grant = Grant(str(session.id), scope, session.link_generation, "link", subject, until)
    return url_for(grant, base_url=base_url)


def url_for(grant: Grant, *, base_url: str) -> str:
    return f"{base_url}/cards/{grant.session_id}?k={_sign('link', grant, expires=grant.until)}"


def issue_token(grant: Grant) -> Token:
    expires = int(time.time()) + conf.TOKEN_SECONDS + 1
    expires = min(expires, grant.until or expires)
    return Token(_sign("token", grant, expires=expires), datetime.fromtimestamp(expires, UTC))


def read_link(link: str, *, session_id: str) -> Grant:
    return _read("link", link, session_id=session_id)


def read_token(token: str, *, session_id: str) -> Grant:
    return _read("token", token, session_id=session_id)


def read_old_token(token: str) -> Grant:
    """For renewal: it may be past its own life, but not past its link's."""
    grant, _ = _unsign("token", token)
    return grant


def parse_id(text: object) -> uuid.UUID:
    """What is no id gives the nil id, which names nothing."""
    try:
        return uuid.UUID(str(text).strip())
    except ValueError:
        return uuid.UUID(int=0)


def deadline(ttl_seconds: int | None) -> int | None:
    return math.ceil(time.time()) + ttl_seconds if ttl_seconds else None


def refuse_if_past(until: int | None, *, what: str = "link") -> None:
    if until and until <= time.time():
        raise GguiError(Code.BOOTSTRAP_EXPIRED, f"This {what} has expired.")


def sign(kind: Kind, parts: list[Any]) -> str:
    return _signer(kind).sign_object(parts)


def unsign(kind: Kind, text: str) -> list[Any]:
    try:
        return list(_signer(kind).unsign_object(text.strip(AROUND_A_LINK)))
    except signing.BadSignature:
        what = "token" if kind == "token" else "link"
        message = f"This {what} is missing, incomplete or not from this server."
        raise GguiError(Code.BOOTSTRAP_INVALID, message) from None


def _signer(kind: Kind) -> signing.Signer:
    return signing.Signer(salt=f"ggui_sessions.{kind}", sep=".")


def _sign(kind: Kind, grant: Grant, *, expires: int | None) -> str:
    holder = [grant.scope, grant.generation, grant.via, grant.subject, grant.until]
    holder += [] if grant.chat_generation is None else [grant.chat_generation]
    return sign(kind, [uuid.UUID(grant.session_id).hex, expires, *holder])


def _unsign(kind: Kind, text: str) -> tuple[Grant, int | None]:
    signed_id, expires, *holder = unsign(kind, text)
    return Grant(str(uuid.UUID(signed_id)), *holder), expires


def _read(kind: Kind, text: str, *, session_id: str) -> Grant:
    grant, expires = _unsign(kind, text)
    if str(parse_id(session_id)) != grant.session_id:
        raise GguiError(Code.BOOTSTRAP_SESSION_MISMATCH, f"This {kind} is for another card.")
    refuse_if_past(expires, what=kind)
    return grant

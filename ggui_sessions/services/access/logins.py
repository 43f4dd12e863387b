"""Login links: a card for one signed-in user, for as long as that sign-in lasts.

Such a link is worth nothing without the sign-in, so it may lie in a page, a history or a log.
"""

import time
from dataclasses import dataclass

from django.core import signing

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError

from .links import Grant, Scope, parse_id


@dataclass(frozen=True)
class Login:
    subject: str
    mark: str  # tells this sign-in from the same user's others


def issue_link(login: Login, *, session_id: object, scope: Scope) -> str:
    """A missing session gets one too, which opens on the page that says so."""
    pk = parse_id(session_id)
    generation = GguiSession.objects.filter(pk=pk).values_list("link_generation", flat=True).first()
    return _signer(login, pk).sign_object([scope, generation or 0])


def read_link(link: str, login: Login | None, *, session_id: str) -> Grant:
    """The grant is short, so that its holder must keep showing that they are signed in."""
    pk = parse_id(session_id)
    signed_out = GguiError(Code.UNAUTHENTICATED, "Sign in, then reload the page.")
    if not login:
        raise signed_out
    try:
        scope, generation = _signer(login, pk).unsign_object(link)
    except signing.BadSignature:
        raise signed_out from None
    until = int(time.time()) + conf.LOGIN_CHECK_SECONDS + 1
    return Grant(str(pk), scope, generation, "login", login.subject, until)


def _signer(login: Login, pk: object) -> signing.Signer:
    return signing.Signer(salt=f"ggui_sessions.login.{pk}.{login.mark}.{login.subject}", sep=".")

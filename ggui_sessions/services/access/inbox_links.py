"""Signed links to one subject's inbox in one app, or to a single gate in it."""

import math
import time
from dataclasses import dataclass

from django.core import signing

from ggui_sessions.models import Inbox
from ggui_sessions.protocol.errors import Code, GguiError

from .links import AROUND_A_LINK, Scope


@dataclass(frozen=True)
class InboxGrant:
    inbox: Inbox
    scope: Scope
    gate_id: str | None  # A link in a mail opens only the gate that the mail is about.


def inbox_url(
    *,
    app_id: int,
    subject: str,
    base_url: str,
    scope: Scope = "act",
    ttl_seconds: int | None = None,
    gate_id: str | None = None,
) -> str:
    inbox, _ = Inbox.objects.get_or_create(app_id=app_id, subject=subject)
    until = math.ceil(time.time()) + ttl_seconds if ttl_seconds else None
    key = _signer().sign_object([inbox.pk, inbox.link_generation, scope, until, gate_id])
    return f"{login_url(base_url=base_url, gate_id=gate_id)}?k={key}"


def login_url(*, base_url: str, gate_id: str | None = None) -> str:
    """The inbox of whoever signs in. It grants nothing."""
    return f"{base_url}/inbox/{gate_id}/" if gate_id else f"{base_url}/inbox/"


def read_inbox_link(key: str) -> InboxGrant:
    try:
        pk, generation, scope, until, gate_id = _signer().unsign_object(key.strip(AROUND_A_LINK))
    except signing.BadSignature:
        message = "This link is missing, incomplete or not from this server."
        raise GguiError(Code.BOOTSTRAP_INVALID, message) from None
    if until and until <= time.time():
        raise GguiError(Code.BOOTSTRAP_EXPIRED, "This link has expired.")
    if not (inbox := Inbox.objects.filter(pk=pk, link_generation=generation).first()):
        raise GguiError(Code.BOOTSTRAP_INVALID, "This link was revoked.")
    return InboxGrant(inbox, scope, gate_id)


def _signer() -> signing.Signer:
    return signing.Signer(salt="ggui_sessions.inbox", sep=".")

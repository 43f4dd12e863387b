"""Signed links to one subject's inbox in one app, or to a single gate in it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F

from ggui_sessions.conf import conf
from ggui_sessions.models import Inbox
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.times import unix_ms

from . import links
from .keys import Caller
from .links import Scope


@dataclass(frozen=True)
class InboxGrant:
    inbox: Inbox
    scope: Scope
    gate_id: str | None  # A link in a mail opens only the gate that the mail is about.
    until: int | None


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
    until = links.deadline(ttl_seconds)
    key = links.sign("inbox", [inbox.pk, _stamp(inbox), scope, until, gate_id])
    return f"{login_url(base_url=base_url, gate_id=gate_id)}?k={key}"


def inbox_url_for_agent(*, caller: Caller, subject: str, **terms: Any) -> str:
    if caller.user:
        message = (
            "An inbox holds the gates of all of the app's users, so only the app's key can make a "
            "link to one. Make a link with `sessionId` or `hostSession` instead."
        )
        raise GguiError(Code.FORBIDDEN, message)
    inboxes, limit = Inbox.objects.filter(app=caller.app), conf.MAX_INBOXES_PER_APP
    if not inboxes.filter(subject=subject).exists() and inboxes.count() >= limit:
        message = (
            f"This app has reached its limit of {limit:,} inboxes. Keep to one `subject` for each "
            "person, or ask an operator to raise GGUI_MAX_INBOXES_PER_APP."
        )
        raise GguiError(Code.LIMIT_EXCEEDED, message)
    return inbox_url(app_id=caller.app.pk, subject=subject, **terms)


def login_url(*, base_url: str, gate_id: str | None = None) -> str:
    """The inbox of whoever signs in. It grants nothing."""
    return f"{base_url}/inbox/{gate_id}/" if gate_id else f"{base_url}/inbox/"


def read_inbox_link(key: str) -> InboxGrant:
    pk, stamp, scope, until, gate_id = links.unsign("inbox", key)
    links.refuse_if_past(until)
    if not (inbox := Inbox.objects.filter(pk=pk).first()) or _stamp(inbox) != stamp:
        raise links.RevokedError
    return InboxGrant(inbox, scope, gate_id, until)


def revoke_links(inbox: Inbox, *, by: str) -> bool:
    """Every link to it so far stops working, including those in mails."""
    return bool(Inbox.objects.filter(pk=inbox.pk).update(link_generation=F("link_generation") + 1))


def _stamp(inbox: Inbox) -> list[int]:
    """A restored database may give the row's id to another person, but not its time too."""
    return [unix_ms(inbox.created_at), inbox.link_generation]

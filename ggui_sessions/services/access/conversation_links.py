"""Signed links to all the cards of one host session, including those still to be rendered."""

import random
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import F, QuerySet

from ggui_sessions.conf import conf
from ggui_sessions.db.notifications import Change, notify
from ggui_sessions.models import GguiSession, HostSession
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.times import unix_ms
from ggui_sessions.services.cards.sessions import locking
from ggui_sessions.services.gates.people import owner_name_of

from . import links
from .keys import Caller
from .links import Grant, Scope

MOST_CARDS = 1000
MOST_DELETED_AT_ONCE = 900


@dataclass(frozen=True)
class Conversation:
    """What a link opens."""

    chat: HostSession
    owner: str  # A link made with a user's OAuth token shows that user's cards only.
    terms: Grant  # It names no session.

    def cards(self) -> QuerySet[GguiSession]:
        """Newest first. A card whose own links were revoked stays out for good."""
        cards = self.chat.sessions.filter(link_generation=0).order_by("-created_at", "-id")
        return cards.filter(owner__in=[self.owner] if self.owner else ["", self._user()])

    def _user(self) -> str:
        """Any OAuth user can name a chat, so a link from the app's key admits just one of them."""
        if subject := self.terms.subject:
            return owner_name_of(subject) or ""
        oldest_first = self.chat.sessions.order_by("created_at", "id")
        return oldest_first.values_list("owner", flat=True).first() or ""

    def card_url(self, session_id: object, *, base_url: str) -> str:
        return links.url_for(replace(self.terms, session_id=str(session_id)), base_url=base_url)


@transaction.atomic
def conversation_url(
    *,
    caller: Caller,
    host_name: str,
    host_session_id: str,
    base_url: str,
    scope: Scope,
    subject: str | None,
    ttl_seconds: int | None,
) -> str:
    chat, is_new = HostSession.objects.select_for_update().get_or_create(
        app=caller.app, host_name=host_name, host_session_id=host_session_id
    )
    if is_new:
        _delete_surplus_empty_chats(caller)
    if not chat.link_generation:  # Zero marks a chat that has never had a link.
        chat.link_generation = 1
        chat.save(update_fields=["link_generation"])
    # A restored database may give the row's id to another chat, but not its time too.
    identity = [chat.pk, unix_ms(chat.created_at), chat.link_generation, caller.user]
    terms = [scope, subject, links.deadline(ttl_seconds)]
    return f"{base_url}/conversation/?k={links.sign('conversation', [*identity, *terms])}"


def _delete_surplus_empty_chats(caller: Caller) -> None:
    """Refusing new ones instead would stop an app for good once enough people had walked away."""
    limit = conf.MAX_EMPTY_HOST_SESSIONS
    if random.randrange(min(limit // 100, 100) + 1):  # The search reads all of the app's chats.
        return
    newest_first = HostSession.objects.filter(app=caller.app, sessions=None).order_by("-id")
    surplus = list(newest_first.values_list("id", flat=True)[limit : limit + MOST_DELETED_AT_ONCE])
    # A render locks the chat to which it adds a card, so look again once they are locked.
    locked = HostSession.objects.select_for_update(skip_locked=True).filter(pk__in=surplus)
    newest_first.filter(pk__in=list(locked.values_list("id", flat=True))).delete()


def read_conversation_link(key: str) -> Conversation:
    pk, created_at, generation, owner, scope, subject, until = links.unsign("conversation", key)
    links.refuse_if_past(until)
    chat = HostSession.objects.filter(pk=pk).first()
    if not chat or unix_ms(chat.created_at) != created_at:
        raise GguiError(Code.SESSION_NOT_FOUND, "This conversation was deleted.")
    if chat.link_generation != generation:
        raise links.RevokedError
    return Conversation(chat, owner, Grant("", scope, 0, "link", subject, until, generation))


@transaction.atomic
def revoke_links(chat: HostSession, *, by: str) -> bool:
    """The chat's links end, with the access to cards that they gave. False if it has had none."""
    pks = list(locking().filter(host_session=chat).values_list("id", flat=True))
    linked = HostSession.objects.filter(pk=chat.pk, link_generation__gt=0)
    if not linked.update(link_generation=F("link_generation") + 1):
        return False
    # A new revision makes each open socket check its access, in every process.
    chat.sessions.update(revision=F("revision") + 1)
    for pk in pks:
        notify(Change(str(pk)))
    return True

"""What an operator may do to a session, each with a private entry in its journal, and deleting."""

from django.db import transaction
from django.utils import timezone

from ggui_sessions.db.notifications import Change, notify
from ggui_sessions.models import Action, EventType, GguiSession, HostSession, JournalEntry
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.times import earliest
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.delivery import pipe, tasks
from ggui_sessions.services.delivery.signalling import signal_queued
from ggui_sessions.services.files.removal import discard
from ggui_sessions.services.gates import gates

from . import journal
from .sessions import lock_again, lock_session, locking

EXPIRY_FIELDS = ["expired_by_operator", "expires_at", "own_expires_at"]


@transaction.atomic
def expire_now(session: GguiSession, *, by: str) -> bool:
    """Expire a session, so that even reopening it does not revive it. False if done before."""
    session = lock_again(session)
    if session.expired_by_operator:
        return False
    session.expired_by_operator, session.own_expires_at = True, session.expires_at
    session.expires_at = earliest(session.expires_at, timezone.now())
    _audit(session, "expired the session", by, changed=EXPIRY_FIELDS)
    gates.close_overdue(session)
    return True


@transaction.atomic
def undo_expiry(session: GguiSession, *, by: str) -> bool:
    session = lock_again(session)
    if not session.expired_by_operator:
        return False
    session.expired_by_operator = False
    session.expires_at, session.own_expires_at = session.own_expires_at, None
    _audit(session, "undid the expiry", by, changed=EXPIRY_FIELDS)
    return True


@transaction.atomic
def revoke_links(session: GguiSession, *, by: str) -> bool:
    """Every link and token so far stops working, and their sockets close."""
    session = lock_again(session)
    session.link_generation += 1
    _audit(session, "revoked the links", by, changed=["link_generation"])
    return True


@transaction.atomic
def requeue_action(action: Action, *, by: str) -> bool:
    """Deliver a consumed action again. False if it is on the pipe already."""
    session = lock_again(action.session)
    # Without `awaits_ack`, a repeat of its old ack cannot take it off again.
    if not session.actions.filter(pk=action.pk, consumed_at__isnull=False).update(awaits_ack=False):
        return False
    session.hint_seqs = [seq for seq in session.hint_seqs if seq != action.seq]
    if since := session.unanswered_since:
        others = session.actions.filter(consumed_at__gte=since).exclude(pk=action.pk)
        if not others.exclude(name=GATE_INTENT).exists():
            session.unanswered_since = None
    pipe.requeue(session, [action], reason="operator")
    _audit(session, f"put action {action.seq} back", by, changed=[])
    signal_queued(action)
    return True


@transaction.atomic
def delete_session(session: GguiSession, *, keep_linked_chat: bool = False) -> None:
    """Delete a session for good, with a host session that it leaves empty. Its sockets close."""
    topic = str(session.id)
    locked = lock_again(session)
    discard(locked, locked.files.all())
    tasks.forget_card(locked)
    locked.delete()
    notify(Change(topic))
    chat = HostSession.objects.filter(pk=session.host_session_id or 0)
    chat = chat.filter(link_generation=0) if keep_linked_chat else chat
    if chat.select_for_update().first():  # A render that is adding a card to it finishes first.
        chat.filter(sessions=None).delete()


@transaction.atomic
def delete_own_session(*, caller: Caller, session_id: str) -> None:
    """A link to the conversation goes on working for the agent's next card."""
    delete_session(lock_session(caller=caller, session_id=session_id), keep_linked_chat=True)


@transaction.atomic
def delete_host_session(host_session: HostSession) -> None:
    """Delete a host session and every card in it for good."""
    for session in locking().filter(host_session=host_session).only("id", "host_session"):
        delete_session(session)
    host_session.delete()


def _audit(session: GguiSession, what: str, by: str, *, changed: list[str]) -> None:
    entry = JournalEntry(type=EventType.PRIVATE, data={"deed": what, "by": by})
    journal.record(session, entry, changed=changed, reread=True)

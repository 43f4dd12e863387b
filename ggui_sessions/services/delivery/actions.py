"""Actions: checking what a card sends, and putting it on the pipe with its moment's context."""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.db import connections, transaction
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Prepared, insert
from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.documents import Json, check_size, same_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.cards import journal
from ggui_sessions.services.cards.context import check_context
from ggui_sessions.services.cards.sessions import (
    lock_for_holder,
    refuse_if_expired,
    refuse_if_superseded,
)
from ggui_sessions.signals import action_queued

_ACTIONS = Prepared(Action.objects.all())

# A receiver may talk to a slow broker, which must not hold up the database's threads.
_signal_thread = ThreadPoolExecutor(1, thread_name_prefix="ggui-signals")


@transaction.atomic
def submit_action(
    *,
    grant: Grant,
    name: str,
    data: Any,
    action_id: str | None = None,
    ui_context: Json | None = None,
    epoch: int | None = None,
    offer: Callable[[Action, JournalEntry], bool] | None = None,
) -> Action:
    """Queue an action. A resend gets the original back, whatever has happened since.

    If nothing is ahead of it, a parked poll that accepts the `offer` stores it as taken.
    """
    session = lock_for_holder(grant)
    for earlier in _ACTIONS.filter(session=session, action_id=action_id) if action_id else ():
        if earlier.name == name and same_json(earlier.data, data):
            return earlier
    refuse_if_superseded(session, epoch)
    refuse_if_expired(session)
    _check_action(session, name, data, ui_context)
    slots = session.mirror if ui_context is None else ui_context
    action = Action(
        session=session,
        seq=session.sequence + 1,
        epoch=session.epoch,
        action_id=action_id or secrets.token_hex(4),
        name=name,
        actor=grant.actor,
        context={**session.contract.context_defaults, **slots},
        data=data,
    )
    entry = _submitted(action)
    if offer and session.is_idle and offer(action, entry):
        signal_queued(action)
    else:
        enqueue(action, entry)
    return action


def enqueue(
    action: Action, entry: JournalEntry, *, changed: Sequence[str] = (), reread: bool = False
) -> None:
    """Store a row with its journal entry. The caller holds the session's lock."""
    session, now = action.session, timezone.now()
    session.pending_actions += 1
    session.waiting_since = session.waiting_since or now
    changed = [*changed, "pending_actions", "waiting_since"]
    action.seq, action.fired_at = session.sequence + 1, now
    journal.record(session, entry, changed=changed, reread=reread, also=[insert(action)])
    signal_queued(action)


def signal_queued(action: Action) -> None:
    if action_queued.has_listeners(GguiSession):
        session = action.session
        ids = {
            "app": session.app.name,
            "session_id": str(session.id),
            "action_id": action.wire_id,
            "queue": session.queue or None,
        }
        transaction.on_commit(partial(_signal_thread.submit, _send_signal, ids))


def _send_signal(ids: Json) -> None:
    action_queued.send_robust(GguiSession, **ids)
    connections.close_all()


def _check_action(session: GguiSession, name: str, data: Any, ui_context: Json | None) -> None:
    check_size(data, name="action data", max_bytes=conf.MAX_ACTION_BYTES)
    violations = session.contract.action_violations(name, data)
    refuse_violations(violations, advice="Send a declared action, with data that fits its schema.")
    if ui_context:
        check_context(session, ui_context)
    if session.pending_actions >= (limit := conf.MAX_PENDING_ACTIONS):
        message = f"This card has reached its limit of {limit:,} actions that no agent has read."
        raise GguiError(Code.PIPE_FULL, message)


def _submitted(action: Action) -> JournalEntry:
    payload = {"action": action.name, "data": action.data}
    if tool := action.session.contract.actions[action.name].get("nextStep"):
        payload["tool"] = tool
    data = {
        "sessionId": str(action.session_id),
        "type": "data:submit",
        "payload": payload,
        "actionId": action.action_id,
        "uiContext": action.context,
        "epoch": action.epoch,
        "actor": action.actor,
    }
    return JournalEntry(type=EventType.SUBMITTED, data=data)

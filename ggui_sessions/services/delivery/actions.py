"""Checking an action that a card sends, and storing it with the card's context at that moment."""

import secrets
from typing import Any

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Select
from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.models import Action, EventType, GguiSession, JournalEntry
from ggui_sessions.protocol.documents import Json, check_size, same_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.cards import storage
from ggui_sessions.services.cards.context import check_context
from ggui_sessions.services.cards.sessions import (
    lock_for_holder,
    refuse_if_expired,
    refuse_if_superseded,
)
from ggui_sessions.services.files.references import use_files

from . import pipe

_ACTIONS = Select(Action)


@quick_atomic()
def submit_action(
    *,
    grant: Grant,
    name: str,
    data: Any,
    action_id: str | None = None,
    ui_context: Json | None = None,
    epoch: int | None = None,
    waiting: pipe.WaitingConsume | None = None,
) -> Action:
    """Check and store an action. A resend gets the original back, whatever has happened since."""
    if action_id:
        _ACTIONS.read_ahead(session=parse_id(grant.session_id), action_id=action_id)
    if waiting:
        keys.read_ahead(waiting.caller)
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
        epoch=session.epoch,
        action_id=action_id or secrets.token_hex(4),
        name=name,
        actor=grant.actor,
        context={**session.contract.context_defaults, **slots},
        data=data,
    )
    pipe.enqueue(action, _submitted(action), waiting=waiting)
    return action


def _check_action(session: GguiSession, name: str, data: Any, ui_context: Json | None) -> None:
    check_size(data, name="action data", max_bytes=conf.MAX_ACTION_BYTES)
    violations = session.contract.action_violations(name, data)
    refuse_violations(violations, advice="Send a declared action, with data that fits its schema.")
    if ui_context:
        check_context(session, ui_context)
    if session.pending_actions >= (limit := conf.MAX_PENDING_ACTIONS):
        message = f"This card has reached its limit of {limit:,} actions that no agent has read."
        raise GguiError(Code.PIPE_FULL, message)
    if session.pending_bytes >= (limit := conf.MAX_PENDING_BYTES):
        message = f"This card has reached its limit of {limit:,} bytes that no agent has read."
        raise GguiError(Code.PIPE_FULL, message)
    storage.refuse_if_full(session.app_id)
    if session.contract.may_have_files:
        use_files(session, name, session.contract.actions[name].get("schema", {}), data)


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

"""Sending the `action_queued` signal to the host project, after the action is committed."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connections, transaction

from ggui_sessions.models import Action, GguiSession
from ggui_sessions.protocol.documents import Json
from ggui_sessions.signals import action_queued

# A receiver may talk to a slow broker, which must not hold up the database's threads.
_signal_thread = ThreadPoolExecutor(1, thread_name_prefix="ggui-signals")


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

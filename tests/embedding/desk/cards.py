"""The product's card, and the task that answers it."""

import os
from pathlib import Path

from django.db import transaction
from django.dispatch import receiver
from huey.contrib.djhuey import db_task

from ggui_sessions.local import LocalAgent
from ggui_sessions.signals import action_queued

from .models import Refund

agent = LocalAgent("desk")
FAIL_ONCE = Path("fail-once")

TEXT = {"schema": {"type": "string"}}
CONTRACT = {
    "propsSpec": {"properties": {"title": TEXT, "body": TEXT, "notice": TEXT}},
    "actionSpec": {"approve": {"label": "Approve"}},
}


def ask_for_approval():
    card = agent.render("Approve a refund", CONTRACT, {"title": "Refund 40 EUR?"})
    return Refund.objects.create(card_id=card.session_id)


@receiver(action_queued)
def start_task(*, app, session_id, **_):
    if app == agent.app:
        answer(session_id)  # With Huey, calling a task puts it on the queue.


@db_task(retries=1)
@transaction.atomic
def answer(session_id):
    for action in agent.actions(session_id):
        if action.name == "approve":
            Refund.objects.filter(card_id=session_id).update(approved_by=action.subject)
            via = action.event.actor.via
            notice = f"Approved by {action.subject} via {via}, in process {os.getpid()}."
            action.done(amend={"notice": notice})
            if FAIL_ONCE.exists():
                FAIL_ONCE.unlink()
                raise ConnectionError("The bank is not answering.")

"""The product's card, and the task that answers it."""

import os
import subprocess
import sys

from django.db import transaction
from django.dispatch import receiver

from ggui_sessions.local import LocalAgent
from ggui_sessions.signals import action_queued

from .models import Refund

agent = LocalAgent("desk")

TEXT = {"schema": {"type": "string"}}
CONTRACT = {
    "propsSpec": {"properties": {"title": TEXT, "body": TEXT, "notice": TEXT}},
    "actionSpec": {"approve": {"label": "Approve"}},
}


def ask_for_approval():
    card = agent.render("Approve a refund", CONTRACT, {"title": "Refund 40 EUR?"})
    return Refund.objects.create(card_id=card.session_id)


@receiver(action_queued)
def start_task(*, session_id, **_):
    """A new process stands in for a task queue's worker."""
    subprocess.run([sys.executable, "manage.py", "answercard", session_id], check=True)


@transaction.atomic
def answer(session_id):
    for action in agent.actions(session_id):
        if action.name == "approve":
            Refund.objects.filter(card_id=session_id).update(approved_by=action.subject)
            via = action.event.actor.via
            notice = f"Approved by {action.subject} via {via}, in process {os.getpid()}."
            action.done(amend={"notice": notice})

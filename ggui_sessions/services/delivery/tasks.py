"""Tasks: waits that are stored, so that any worker can answer a poll for one.

Only a poll takes actions, so a task that nobody polls takes none. It stores them as the task's
result in the transaction that takes them.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession, WaitTask
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.cards.sessions import locking
from ggui_sessions.services.polling import PollResult

from . import pipe

WORKING, COMPLETED, CANCELLED = "working", "completed", "cancelled"
KEEP = timedelta(hours=1)  # A task can be read for this long after its wait would have ended.
MAX_TASKS = 1000  # For each app, and for each of its OAuth users.


@dataclass(frozen=True)
class Outcome:
    """What a call would return now, and the actions that it took for that."""

    result: Json
    deliveries: list[pipe.Delivery] = field(default_factory=list)


def create(
    caller: Caller, *, tool: str, arguments: Json, seconds: float, warning: str
) -> WaitTask | None:
    """At the limit, the oldest finished task makes room. If all are working, none is created."""
    now, tasks = timezone.now(), _tasks_of(caller)
    if tasks.count() >= MAX_TASKS:
        finished = tasks.exclude(status=WORKING, waits_until__gt=now).order_by("updated_at")
        if not (oldest := finished.values_list("id", flat=True).first()):
            return None
        tasks.filter(pk=oldest).delete()
    waits_until = now + timedelta(seconds=seconds)
    return WaitTask.objects.create(
        app=caller.app,
        owner=caller.user,
        tool=tool,
        arguments=arguments,
        warning=warning,
        created_at=now,
        updated_at=now,
        waits_until=waits_until,
        kept_until=waits_until + KEEP,
    )


@transaction.atomic
def poll(
    caller: Caller, task_id: str, check: Callable[[WaitTask, bool], PollResult[Outcome]]
) -> tuple[WaitTask | None, list[pipe.Delivery]]:
    """The task as it is now, and what this poll took to complete it."""
    task = _tasks_of(caller).select_for_update().filter(pk=parse_id(task_id)).first()
    if task and task.status == COMPLETED and not task.was_read_again:
        task.was_read_again = True
        task.save(update_fields=["was_read_again"])
    if not task or task.status != WORKING:
        return task, []
    now = timezone.now()
    found = check(task, is_last := now >= task.waits_until)
    if found.ready or is_last:
        task.status, task.result, task.updated_at = COMPLETED, found.value.result, now
        task.save(update_fields=["status", "result", "updated_at"])
        return task, found.value.deliveries
    soon = now + timedelta(seconds=conf.MAX_CONSUME_SECONDS)
    if found.check_at_timeout and soon < task.waits_until:
        task.waits_until = soon
        task.save(update_fields=["waits_until"])
    return task, []


@transaction.atomic
def reopen(task: WaitTask, deliveries: list[pipe.Delivery]) -> None:
    """Undo a completion whose caller left before the reply, unless another poll has read it."""
    # The cards are locked before the task, as they are for `forget_card`.
    list(locking().filter(pk__in=[delivery.session.pk for delivery in deliveries]))
    unread = WaitTask.objects.filter(pk=task.pk, status=COMPLETED, was_read_again=False)
    if unread.update(status=WORKING, result=None, updated_at=task.created_at):
        for delivery in deliveries:
            with suppress(GguiError):  # Its card has been deleted.
                pipe.put_back(delivery)


def cancel(caller: Caller, task_id: str) -> bool:
    """Say whether the task exists. One that has completed keeps its result."""
    task = _tasks_of(caller).filter(pk=parse_id(task_id))
    task.filter(status=WORKING).update(status=CANCELLED, updated_at=timezone.now())
    return task.exists()


def exists(caller: Caller, task_id: str) -> bool:
    return _tasks_of(caller).filter(pk=parse_id(task_id)).exists()


def forget_card(session: GguiSession) -> None:
    """Delete the stored results about a locked card. One from a queue keeps other cards' events."""
    completed = WaitTask.objects.filter(
        app=session.app_id, owner__in=["", session.owner], status=COMPLETED
    )
    if not (calls := list(completed.values_list("id", "arguments"))):
        return
    ids = {session.id, *session.gates.values_list("id", flat=True)}
    for pk, arguments in calls:
        if parse_id(arguments.get("sessionId") or arguments.get("gateId")) in ids:
            completed.filter(pk=pk).delete()
        elif session.queue and arguments.get("queue") == session.queue:
            for task in completed.filter(pk=pk).select_for_update():
                _drop_events(task, str(session.id))


def _drop_events(task: WaitTask, session_id: str) -> None:
    output = task.result.get("structuredContent", {})
    kept = [event for event in output.get("events", []) if event["sessionId"] != session_id]
    if len(kept) < len(output.get("events", [])):
        output["events"] = kept
        # The blocks repeat the events as text, and name their files.
        task.result["content"] = [{"type": "text", "text": dump_json(output)}]
        task.save(update_fields=["result"])


def _tasks_of(caller: Caller) -> QuerySet[WaitTask]:
    return WaitTask.objects.filter(app=caller.app, owner=caller.user, kept_until__gt=timezone.now())

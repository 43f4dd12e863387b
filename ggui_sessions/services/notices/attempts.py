"""Hands due notices to a sender, and records how each attempt went.

Claiming a notice moves its `due_at` past the attempt's end. So two senders never hold the same one,
and the notice of a sender that died falls due again by itself.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.models import Notice, Webhook

from .messages import Message, message_for

BATCH = 25
GROWTH, LONGEST_PAUSE_SECONDS, MAX_ATTEMPTS = 3, 6 * 3600, 20  # The last is after about 3 days.
KEPT_DAYS = 14
DELETED_AT_ONCE = 500
RECENT = 1000


def due_receivers() -> list[int | None]:
    """The ids of the webhooks for which something is due. None stands for mail."""
    if not _due().exists():
        return []
    is_due = Exists(_due().filter(webhook=OuterRef("pk")))
    webhooks = Webhook.objects.filter(is_due, is_paused=False).values_list("pk", flat=True)
    return [*webhooks, *([None] if _due().filter(webhook=None).exists() else [])]


@transaction.atomic
def claim(webhook_id: int | None, *, base_url: str) -> list[Message] | None:
    """The messages that may go to one receiver side by side, or None if nothing is due."""
    unclaimed = Notice.objects.select_for_update(skip_locked=True, of=["self"])
    unclaimed = unclaimed.filter(webhook=webhook_id, due_at__isnull=False).order_by("due_at", "id")
    due = list(unclaimed.filter(due_at__lte=timezone.now())[:BATCH])
    webhook = Webhook.objects.filter(pk=webhook_id or 0, is_paused=False).first()
    if not due or (webhook_id and not webhook):
        return None
    if webhook and webhook.kind == Webhook.Kind.SIGNED:
        # Taking one for each card keeps a card's events in order while the receiver is well.
        groups = [[notice] for notice in {n.session_id: n for n in reversed(due)}.values()]
    else:
        first = due[0]
        alike = unclaimed.filter(
            address=first.address, subject=first.subject, session__app=first.session.app_id
        )
        # A repeat keeps its id, and a mailbox may drop it for that, so nothing new may join it.
        groups = [list(alike.filter(tried_at=first.tried_at)[:BATCH])]
    return [message for group in groups if (message := _begin(group, webhook, base_url))]


@transaction.atomic
def record_attempt(notices: Sequence[Notice], *, error: str, is_gone: bool = False) -> None:
    """An empty `error` means that the message was taken."""
    for notice in notices:
        row = _rows([notice]).filter(status=Notice.Status.WAITING)
        if not error:
            row.update(status=Notice.Status.SENT, due_at=None, error="")
        elif notice.attempts + 1 >= MAX_ATTEMPTS:
            row.update(status=Notice.Status.FAILED, due_at=None, error=error)
        else:
            pause = timedelta(seconds=min(GROWTH**notice.attempts, LONGEST_PAUSE_SECONDS))
            row.update(due_at=timezone.now() + pause, error=error)
    if is_gone:
        Webhook.objects.filter(pk=notices[0].webhook_id or 0).update(is_paused=True)


def send_again(notice: Notice, *, by: str) -> bool:
    _rows([notice]).update(status=Notice.Status.WAITING, due_at=timezone.now(), attempts=0)
    return True


def latest_tried(webhook: Webhook) -> Notice | None:
    """Its `error` tells whether the receiver is well. Only the newest notices are read."""
    newest = webhook.notices.order_by("-id").values("id")[:RECENT]
    tried = Notice.objects.filter(pk__in=newest).exclude(tried_at=None)
    return tried.exclude(status=Notice.Status.WAITING, error="").order_by("-tried_at").first()


def delete_old() -> int:
    """Delete some notices that are past keeping, and say how many."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    return _rows(list(old.only("id")[:DELETED_AT_ONCE])).delete()[0]


def _begin(notices: list[Notice], webhook: Webhook | None, base_url: str) -> Message | None:
    now = timezone.now()
    message = message_for(notices, webhook, base_url=base_url)
    needed = message.notices if message else []
    _rows([notice for notice in notices if notice not in needed]).update(
        status=Notice.Status.SKIPPED, due_at=None
    )
    held_until = now + timedelta(seconds=2 * conf.NOTICE_TIMEOUT_SECONDS)
    _rows(needed).update(due_at=held_until, tried_at=now, attempts=F("attempts") + 1)
    return message


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__isnull=False, due_at__lte=timezone.now())


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])

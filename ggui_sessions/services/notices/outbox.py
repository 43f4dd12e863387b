"""Writes notices in the transaction of their cause, so that none is lost and none is invented."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import connection
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Statement
from ggui_sessions.models import EventType, Gate, JournalEntry, Notice, Webhook
from ggui_sessions.protocol.audiences import Audience, audiences_of
from ggui_sessions.services.gates import people

MAX_MAILS_PER_GATE = 500

_EVENTS: dict[str, Notice.Event] = {
    EventType.GATE_OPENED: Notice.Event.GATE_OPENED,
    EventType.GATE_RESOLVED: Notice.Event.GATE_RESOLVED,
    EventType.SUBMITTED: Notice.Event.ACTION_QUEUED,
}
_FIELDS: list[Any] = [
    Notice._meta.get_field(name)
    for name in ("session", "seq", "event", "gate", "created_at", "due_at")
]


def for_programs(entries: Sequence[JournalEntry]) -> Iterator[Statement]:
    """Statements that add a notice for each signed webhook that wants one of these entries.

    They find the webhooks themselves, so a click makes no further round trip to the database.
    """
    for entry in entries:
        if event := _EVENTS.get(entry.type):
            now, gate_id = entry.created_at, entry.data.get("gateId")
            given = zip(
                _FIELDS, [entry.session_id, entry.seq, event, gate_id, now, now], strict=True
            )
            values = [field.get_db_prep_save(value, connection) for field, value in given]
            sql = (
                f"INSERT INTO {Notice._meta.db_table} "
                "(session_id, seq, event, gate_id, created_at, due_at, webhook_id) "
                f"SELECT %s, %s, %s, %s, %s, %s, id FROM {Webhook._meta.db_table} "
                f"WHERE app_id = %s AND kind = 'signed' AND on_{event.replace('.', '_')}"
            )
            yield sql, [*values, entry.session.app_id]


def tell_people(gate: Gate, event: Notice.Event) -> None:
    """Add mail and chat notices for the audience that a gate has just gained."""
    audience, session = audiences_of(gate.rules())[-1], gate.session
    # The delay lets gates that open together share one message.
    due_at = timezone.now() + timedelta(seconds=conf.NOTICE_DELAY_SECONDS)
    cause = {"session": session, "seq": session.sequence, "event": event, "gate": gate}
    chats = Webhook.objects.filter(app_id=session.app_id, kind=Webhook.Kind.CHAT)
    notices = [
        Notice(**cause, due_at=due_at, webhook=chat)
        for chat in chats
        if not chat.group or chat.group in audience.groups
    ]
    if conf.MAIL and audience.names_people:
        approved = {approval["subject"] for approval in gate.approvals}
        notices += [
            Notice(**cause, due_at=due_at, subject=subject, address=address)
            for subject, address in islice(_addresses(audience, session.app_id), MAX_MAILS_PER_GATE)
            if subject not in approved and _is_address(address)
        ]
    Notice.objects.bulk_create(notices)


def _addresses(audience: Audience, app_id: int) -> Iterator[tuple[str, str]]:
    """Each subject with their address. An agent can mail only users, and the allowed domains."""
    users = list(people.users_in(audience, app_id)[:MAX_MAILS_PER_GATE])
    for user in users:
        yield user.get_username(), getattr(user, user.get_email_field_name(), "") or ""
    for subject in () if audience.signed_in else audience.subjects:
        is_allowed = subject.rpartition("@")[2].lower() in conf.MAIL_DOMAINS
        if is_allowed and subject not in audience.excepted and not people.has_account(subject):
            yield subject, subject


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254

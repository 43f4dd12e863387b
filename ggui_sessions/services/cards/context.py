"""Context: card state that the server mirrors. The last write wins, and it wakes nobody."""

from django.db import transaction
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.contracts.name_lint import MAX_SLOTS
from ggui_sessions.protocol.documents import Json, check_size, json_size
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.protocol.frames import Thrown
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.access.links import Grant

from .sessions import lock_for_holder, refuse_if_expired, refuse_if_superseded


@transaction.atomic
def sync_context(*, grant: Grant, snapshot: Json, epoch: int | None) -> GguiSession:
    session = lock_for_holder(grant)
    refuse_if_superseded(session, epoch)
    refuse_if_expired(session)
    check_context(session, snapshot)
    session.mirror, session.last_activity_at = snapshot, timezone.now()
    session.save(update_fields=["mirror", "last_activity_at"])
    return session


@transaction.atomic
def observe_host_context(*, grant: Grant, host_context: Json) -> None:
    """Store what the card reports of its surroundings: size, locale, time zone."""
    session = lock_for_holder(grant)
    check_size(host_context, name="hostContext", max_bytes=conf.MAX_CONTEXT_SLOT_BYTES)
    session.host_context, session.last_activity_at = host_context, timezone.now()
    session.save(update_fields=["host_context", "last_activity_at"])


@transaction.atomic
def record_component_error(*, grant: Grant, thrown: Thrown) -> GguiSession:
    """Keep only the newest error, for the agent's next consume. Like context, it wakes nobody."""
    session = lock_for_holder(grant)
    if session.component_id:
        session.component_error = thrown.wire() | {"at": iso(timezone.now())}
        session.save(update_fields=["component_error"])
    return session


def check_context(session: GguiSession, snapshot: Json) -> None:
    too_large = Code.CONTEXT_TOO_LARGE
    if len(snapshot) > MAX_SLOTS:
        raise GguiError(
            too_large, f"{len(snapshot)} context slots is over the limit of {MAX_SLOTS}."
        )
    for slot, value in snapshot.items():
        check_size(value, name=slot[:100], max_bytes=conf.MAX_CONTEXT_SLOT_BYTES, code=too_large)
    if (size := sum(map(json_size, snapshot.values()))) > (limit := conf.MAX_CONTEXT_BYTES):
        raise GguiError(too_large, f"context: {size:,} bytes is over the limit of {limit:,} bytes.")
    violations = session.contract.context_violations(snapshot)
    refuse_violations(violations, advice="Send declared slots, with values that fit their schemas.")

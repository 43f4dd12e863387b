"""Keeps a card's latest refused clicks, so that an operator can see why nothing happened."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.cards.sessions import lock_for_holder

KEPT_PER_CARD = 20
NAME_CHARACTERS = 100
REASON_CHARACTERS = 500
VIOLATIONS_KEPT = 5


@transaction.atomic
def record_refusal(*, grant: Grant, name: str, error: GguiError) -> None:
    """A repeat is only counted. This raises if the grant may not act, so it then writes nothing."""
    session = lock_for_holder(grant)
    reason = "\n".join(map(str, error.violations[:VIOLATIONS_KEPT])) or error.message
    click = {
        "name": _storable(name, NAME_CHARACTERS),
        "actor": grant.actor,
        "code": error.code.name,
        "reason": _storable(reason, REASON_CHARACTERS),
    }
    moment = {"refused_at": timezone.now(), "after_seq": session.sequence}
    if not session.refusals.filter(**click).update(times=F("times") + 1, **moment):
        session.refusals.create(**click, **moment)
        older = session.refusals.order_by("-refused_at", "-pk")[KEPT_PER_CARD:]
        session.refusals.filter(pk__in=older.values("pk")).delete()


def _storable(text: str, length: int) -> str:
    """The text was refused, so it may be of any length, and may hold half of a surrogate pair."""
    clipped = text if len(text) <= length else f"{text[: length - 1]}\N{HORIZONTAL ELLIPSIS}"
    return clipped.encode(errors="replace").decode()

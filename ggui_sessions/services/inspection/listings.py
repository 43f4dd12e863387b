"""Finding sessions and chats from whatever an operator pastes, and the figures that lists show."""

import re
import uuid
from typing import Any

from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from ggui_sessions.models import GguiSession, HostSession

from .faults import NOT_REPAINTED, WAITING

# An id alone, or inside a locator, a card link or an action's id.
WHOLE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
START_OF_ID = re.compile(r"[0-9a-f]{8,32}", re.IGNORECASE)
WRAPPING = " \t\r\n\xa0\u200b\ufeff\"'`<>\u201c\u201d\u2018\u2019"
MAX_SEARCH = 300  # longer than any host session id; SQLite refuses very long patterns
MAX_WORDS = 20
FEW = 500
HOSTS_SAMPLED = 1000


def expired() -> Q:
    return Q(expires_at__lte=timezone.now())


def search_sessions(sessions: QuerySet[GguiSession], text: str) -> QuerySet[GguiSession]:
    """An id or a whole host session id is looked up. Only other text is searched for."""
    if named := session_ids_in(text):
        return sessions.filter(pk__in=named)
    if chats := _named_chats(text):
        return sessions.filter(host_session__in=chats)
    text = _unwrapped(text)
    chats_like = HostSession.objects.filter(host_session_id__icontains=text)
    labelled = Q(host_session__in=chats_like) | Q(ref=text) | Q(queue=text)
    return filter_sessions(sessions, with_words("intent", text) | labelled)


def filter_sessions(sessions: QuerySet[GguiSession], condition: Q) -> QuerySet[GguiSession]:
    """Few matches are named by id: to find them in its order, a list would read every session."""
    matching = sessions.filter(condition)
    first = list(matching.order_by().values_list("pk", flat=True)[:FEW])
    return matching if len(first) == FEW else sessions.filter(pk__in=first)


def search_host_sessions(chats: QuerySet[HostSession], text: str) -> QuerySet[HostSession]:
    if named := _named_chats(text):
        return chats.filter(pk__in=named)
    matching = search_sessions(GguiSession.objects.all(), text).values("host_session")
    return chats.filter(pk__in=matching)


def with_words(field: str, text: str) -> Q:
    words = _unwrapped(text).split()[:MAX_WORDS] or [text]
    return Q(*((f"{field}__icontains", word) for word in words))


def host_names() -> list[str]:
    """Those of the latest chats, as reading every chat's would take ever longer."""
    latest = HostSession.objects.order_by("-pk").values_list("host_name", flat=True)
    return sorted(set(latest[:HOSTS_SAMPLED]))


def with_session_totals(chats: QuerySet[HostSession]) -> QuerySet[HostSession]:
    """Subqueries, unlike a join, are worked out only for the rows of the page."""
    cards = GguiSession.objects.filter(host_session=OuterRef("pk"))
    return chats.annotate(
        cards=count_subquery(cards),
        waiting=count_subquery(cards.filter(WAITING)),
        not_repainted=count_subquery(cards.filter(NOT_REPAINTED)),
        last_activity_at=Subquery(
            cards.order_by("-last_activity_at").values("last_activity_at")[:1]
        ),
    )


def count_subquery(rows: QuerySet[Any]) -> Subquery:
    counted = rows.annotate(count=Func(template="COUNT(*)", output_field=IntegerField()))
    return Subquery(counted.values("count"))


def session_ids_in(text: str) -> list[uuid.UUID]:
    found = WHOLE_ID.search(text)
    digits = (found[0] if found else _unwrapped(text).rstrip(".\u2026")).replace("-", "")
    if not START_OF_ID.fullmatch(digits):
        return []
    span = [uuid.UUID(digits.ljust(32, filler)) for filler in "0f"]
    return list(GguiSession.objects.filter(pk__range=span).values_list("pk", flat=True))


def _named_chats(text: str) -> list[int]:
    chats = HostSession.objects.filter(host_session_id__in=[text, _unwrapped(text)])
    return list(chats.values_list("pk", flat=True))


def _unwrapped(text: str) -> str:
    return (text.strip(WRAPPING) or text)[:MAX_SEARCH]

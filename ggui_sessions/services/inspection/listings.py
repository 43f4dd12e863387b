"""The admin's search for sessions and host sessions, and the totals that its lists show."""

import re
import uuid
from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from ggui_sessions.models import GguiSession, HostSession

from .faults import flag, session_faults

# This finds an id alone, or inside a locator, a card link or an action's id.
WHOLE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
START_OF_ID = re.compile(r"[0-9a-f]{8,32}", re.IGNORECASE)
SPACES_AND_QUOTES = " \t\r\n\xa0\u200b\ufeff\"'`<>\u201c\u201d\u2018\u2019"
MAX_SEARCH = 300  # No host session id is longer, and SQLite refuses very long patterns.
MAX_WORDS = 20
MAX_IDS = 500
HOSTS_SAMPLED = 1000


def expired() -> Q:
    return Q(expires_at__lte=timezone.now())


def search_sessions(sessions: QuerySet[GguiSession], text: str) -> QuerySet[GguiSession]:
    """Try the text as a session id, then as a host session id, then as words to search for."""
    if named := session_ids_in(text):
        return sessions.filter(pk__in=named)
    if host_sessions := _host_sessions_with_id(text):
        return sessions.filter(host_session__in=host_sessions)
    text = _trimmed(text)
    similar = HostSession.objects.filter(host_session_id__icontains=text)
    labelled = Q(host_session__in=similar) | Q(ref=text) | Q(queue=text)
    return filter_sessions(sessions, with_words("intent", text) | labelled)


def filter_sessions(sessions: QuerySet[GguiSession], condition: Q) -> QuerySet[GguiSession]:
    """Filter by id if there are few matches. Otherwise a list sorted by date scans every row."""
    matching = sessions.filter(condition)
    first = list(matching.order_by().values_list("pk", flat=True)[:MAX_IDS])
    return matching if len(first) == MAX_IDS else sessions.filter(pk__in=first)


def search_host_sessions(host_sessions: QuerySet[HostSession], text: str) -> QuerySet[HostSession]:
    if named := _host_sessions_with_id(text):
        return host_sessions.filter(pk__in=named)
    matching = search_sessions(GguiSession.objects.all(), text).values("host_session")
    return host_sessions.filter(pk__in=matching)


def with_words(field: str, text: str) -> Q:
    words = _trimmed(text).split()[:MAX_WORDS] or [text]
    return Q(*((f"{field}__icontains", word) for word in words))


def host_names() -> list[str]:
    """The host names of the latest host sessions only, since reading all of them is slow."""
    latest = HostSession.objects.order_by("-pk").values_list("host_name", flat=True)
    return sorted(set(latest[:HOSTS_SAMPLED]))


def with_session_totals(host_sessions: QuerySet[HostSession]) -> QuerySet[HostSession]:
    """Annotate with subqueries, which unlike a join run only for the rows of the page."""
    cards = GguiSession.objects.filter(host_session=OuterRef("pk"))
    return host_sessions.annotate(
        cards=count_subquery(cards),
        last_activity_at=Subquery(
            cards.order_by("-last_activity_at").values("last_activity_at")[:1]
        ),
        **{name: Exists(cards.filter(fault.condition)) for name, fault in session_faults().items()},
    )


def with_faults(sessions: QuerySet[GguiSession]) -> QuerySet[GguiSession]:
    """Give each session an attribute for each fault, as `with_session_totals` does."""
    flags = {name: flag(fault.condition) for name, fault in session_faults().items()}
    return sessions.annotate(**flags)


def count_subquery(rows: QuerySet[Any]) -> Subquery:
    counted = rows.annotate(count=Func(template="COUNT(*)", output_field=IntegerField()))
    return Subquery(counted.values("count"))


def session_ids_in(text: str) -> list[uuid.UUID]:
    """The sessions whose id is in `text`, or begins with it (at least eight digits)."""
    found = WHOLE_ID.search(text)
    digits = (found[0] if found else _trimmed(text).rstrip(".\u2026")).replace("-", "")
    if not START_OF_ID.fullmatch(digits):
        return []
    span = [uuid.UUID(digits.ljust(32, filler)) for filler in "0f"]
    return list(GguiSession.objects.filter(pk__range=span).values_list("pk", flat=True))


def _host_sessions_with_id(text: str) -> list[int]:
    host_sessions = HostSession.objects.filter(host_session_id__in=[text, _trimmed(text)])
    return list(host_sessions.values_list("pk", flat=True))


def _trimmed(text: str) -> str:
    return (text.strip(SPACES_AND_QUOTES) or text)[:MAX_SEARCH]

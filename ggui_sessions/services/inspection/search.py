"""The admin's search: by the ids in what was pasted, or else by words in an index of trigrams."""

import re
import unicodedata
import uuid
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet

from ggui_sessions.models import App, Gate, GguiSession, HostSession, SearchText
from ggui_sessions.models.fields import AnyTextField
from ggui_sessions.models.search import SQLITE_HAS_TRIGRAMS, SQLITE_TRIGRAMS, folded

# This finds an id alone, or inside a locator, a card link or an action's id.
WHOLE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
START_OF_ID = re.compile(r"[0-9a-f]{8,32}", re.IGNORECASE)
SPACES_AND_QUOTES = " \t\r\n\xa0\u200b\ufeff\"'`<>\u201c\u201d\u2018\u2019"
AROUND_A_WORD = SPACES_AND_QUOTES + ".,\N{HORIZONTAL ELLIPSIS}"  # The admin cuts text with "…".
MAX_SEARCH = 600  # No host session's name and id are longer, and SQLite refuses long patterns.
MAX_WORDS = 20
MAX_CANDIDATES = 900  # Before version 3.32, SQLite takes no more than 999 parameters.


def search_sessions(sessions: QuerySet[GguiSession], text: str) -> QuerySet[GguiSession]:
    """Try the text as a session id, then as a host session id, then as words to search for."""
    if named := session_ids_in(text):
        return sessions.filter(pk__in=named)
    if host_sessions := _host_sessions_named(text):
        return sessions.filter(host_session__in=host_sessions)
    return _with_all_words(sessions, text, session_field="pk")


def search_host_sessions(host_sessions: QuerySet[HostSession], text: str) -> QuerySet[HostSession]:
    matching = search_sessions(GguiSession.objects.all(), text).values("host_session")
    return host_sessions.filter(pk__in=matching)


def search_gates(gates: QuerySet[Gate], text: str) -> QuerySet[Gate]:
    if named := _ids_in(Gate, text):
        return gates.filter(pk__in=named)
    if named := session_ids_in(text):
        return gates.filter(session__in=named)
    return _with_all_words(gates, text, session_field="session")


def with_words(field: str, text: str) -> Q:
    """Match an `AnyTextField` in any case without an index, which suits only a small table."""

    def in_any_case(word: str) -> str:
        stored = AnyTextField().get_prep_value(unicodedata.normalize("NFC", word)) or ""
        cases = ({char, char.lower(), char.upper()} for char in stored)
        return "".join(f"(?:{'|'.join(map(re.escape, sorted(case)))})" for case in cases)

    return Q(*((f"{field}__regex", in_any_case(word)) for word in _words(text)))


def session_ids_in(text: str) -> list[uuid.UUID]:
    """The sessions whose id is in `text`, or begins with it (at least eight digits)."""
    return _ids_in(GguiSession, text)


def _ids_in(model: type[GguiSession | Gate], text: str) -> list[uuid.UUID]:
    found = WHOLE_ID.search(text)
    digits = (found[0] if found else text.strip(AROUND_A_WORD)).replace("-", "")
    if not START_OF_ID.fullmatch(digits):
        return []
    span = [uuid.UUID(digits.ljust(32, filler)) for filler in "0f"]
    return list(model.objects.filter(pk__range=span).values_list("pk", flat=True))


def _host_sessions_named(text: str) -> list[int]:
    """Those whose id is `text`, or that the admin prints as `text`: "claude: conv-7"."""
    trimmed = text.strip(SPACES_AND_QUOTES)[:MAX_SEARCH]
    host_name, _, host_session_id = trimmed.partition(": ")
    # The index begins with the app, so the database uses it only if the query names the apps.
    of_any_app = HostSession.objects.filter(app__in=App.objects.values("pk"))
    found = of_any_app.filter(host_session_id__in=[text, trimmed, host_session_id])
    named = Q(host_session_id__in=[text, trimmed]) | Q(host_name=host_name)
    return list(found.filter(named).values_list("pk", flat=True))


def _with_all_words(rows: QuerySet[Any], text: str, *, session_field: str) -> QuerySet[Any]:
    """Each word must be the start of the session's id, or occur in the row's search text."""
    words = []
    for word in _words(text):
        if named := session_ids_in(word):
            rows = rows.filter(**{f"{session_field}__in": named})
        else:
            words.append(folded(word) or word)
    rows = rows.filter(*(Q(search_text__text__contains=word) for word in words))
    candidates = _candidates(words)
    # With many matches, the list fills its page sooner by reading rows in its own order.
    return rows if candidates is None else rows.filter(search_text__in=candidates)


def _candidates(words: list[str]) -> list[int] | None:
    """The ids of the search texts that may hold all the words. None if there are many."""
    trigrams = {word[i : i + 3] for word in words for i in range(len(word) - 2)}
    if trigrams and connection.vendor == "sqlite" and SQLITE_HAS_TRIGRAMS:
        query = " ".join('"' + trigram.replace('"', '""') + '"' for trigram in trigrams)
        with connection.cursor() as cursor:
            sql = f"SELECT rowid FROM {SQLITE_TRIGRAMS}(%s) LIMIT {MAX_CANDIDATES}"
            found = [pk for (pk,) in cursor.execute(sql, [query])]
    else:  # PostgreSQL uses its index of trigrams for LIKE.
        texts = SearchText.objects.filter(*(Q(text__contains=word) for word in words))
        found = list(texts.values_list("pk", flat=True)[:MAX_CANDIDATES])
    return found if len(found) < MAX_CANDIDATES else None


def _words(text: str) -> list[str]:
    words = text.strip()[:MAX_SEARCH].split()[:MAX_WORDS]
    return [word.strip(AROUND_A_WORD) or word for word in words]

"""The text by which operators find a session or a gate."""

import sqlite3
import unicodedata

from django.db import models

from .fields import printable
from .gates import Gate
from .sessions import GguiSession

# On SQLite, triggers keep this FTS5 table in step with `SearchText`. A migration that alters the
# model makes SQLite rebuild its table, and must then create the triggers again.
SQLITE_TRIGRAMS = "ggui_search_trigrams"
SQLITE_HAS_TRIGRAMS = sqlite3.sqlite_version_info >= (3, 34)


class SearchText(models.Model):
    """Written once, with its session or gate. Its migration gives it an index of trigrams.

    It has a table of its own, so that the clicks and repaints that rewrite a session's row never
    touch that index.
    """

    session = models.OneToOneField(
        GguiSession, models.CASCADE, null=True, blank=True, related_name="search_text"
    )
    gate = models.OneToOneField(
        Gate, models.CASCADE, null=True, blank=True, related_name="search_text"
    )
    text = models.TextField(help_text="Without case or accents.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.text


def session_text(session: GguiSession) -> str:
    chat = session.host_session
    printed = f"{chat.host_name}: {chat.host_session_id}" if chat else ""
    return folded(f"{session.intent} {session.ref} {session.queue} {printed}")


def folded(text: str) -> str:
    """Remove case and accents. Databases do so only for ASCII, or only in some locales."""
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return printable("".join(char for char in decomposed if not unicodedata.combining(char)))

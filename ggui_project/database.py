"""Django's settings for SQLite or PostgreSQL, as the server needs them."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from ggui_sessions.conf import KEEPALIVE

SQLITE_OPTIONS = {
    # On macOS, only `fullfsync` reaches the disk. The size limit lets the WAL shrink again.
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA journal_size_limit=8388608"
    ),
    # A deferred transaction that starts to write fails at once if another writer is ahead.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}


def database_settings(*, url: str, sqlite_file: Path, pool_size: str) -> dict[str, Any]:
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ImproperlyConfigured("DATABASE_URL: give postgres://user:password@host/name.")
    if not pool_size.isdecimal() or int(pool_size) < 1:
        raise ImproperlyConfigured("GGUI_POOL_SIZE: give a whole number, 1 or more.")
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url) if url else {"NAME": sqlite_file}
    except ValueError:
        message = "DATABASE_URL is malformed. Percent-encode special characters in its password."
        raise ImproperlyConfigured(message) from None
    given = database.get("OPTIONS", {})
    if not url.startswith("postgres"):
        options = SQLITE_OPTIONS | given
        return database | {"ENGINE": "django.db.backends.sqlite3", "OPTIONS": options}
    # The pool waits ever longer between reconnects, so make it give up early and start again.
    pool = {"min_size": 1, "max_size": int(pool_size), "timeout": 3, "reconnect_timeout": 1}
    options = KEEPALIVE | given | {"pool": pool}
    # Server-side cursors do not work through a pooler such as PgBouncer.
    return database | {"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": True}

"""What Django does not do for PostgreSQL: direct connections, checking the pool, and cancelling."""

from contextlib import suppress
from threading import Thread
from typing import Any

import psycopg
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from ggui_sessions.conf import KEEPALIVE, conf


def direct_parameters() -> dict[str, Any]:
    """What psycopg needs to open a connection that bypasses any pooler, and so can `LISTEN`."""
    if conf.DIRECT_DATABASE_URL:
        return {"conninfo": conf.DIRECT_DATABASE_URL, "autocommit": True, **KEEPALIVE}
    parameters = KEEPALIVE | connection.get_connection_params() | {"autocommit": True}
    del parameters["cursor_factory"]  # Django's cursor class is synchronous.
    return parameters


def replace_dead_connections() -> None:
    """After PostgreSQL restarts, each pooled connection would otherwise fail one call."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def cancel_statement(database: BaseDatabaseWrapper) -> Thread | None:
    """Stop what another thread is running. Unlike `lock_timeout`, this works through PgBouncer.

    A frozen server does not answer this either, so it is asked in the thread that is returned.
    """
    if not isinstance(driver := database.connection, psycopg.Connection):
        return None

    def cancel() -> None:
        with suppress(psycopg.Error):
            driver.cancel_safe(timeout=1)

    (thread := Thread(target=cancel, daemon=True)).start()
    return thread

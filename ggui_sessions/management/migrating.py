"""Runs migrations. On PostgreSQL, a lock makes servers that start together take turns."""

from contextlib import ExitStack

import psycopg
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import connection

from ggui_sessions.db import outages, postgresql

ADVISORY_LOCK_ID = int.from_bytes(b"ggui")


def migrate() -> None:
    try:
        with ExitStack() as stack:
            if connection.vendor == "postgresql":
                direct = stack.enter_context(psycopg.connect(**postgresql.direct_parameters()))
                # A transaction's lock ends with it, even if a pooler keeps the connection open.
                stack.enter_context(direct.transaction())
                direct.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK_ID])
            call_command("migrate", verbosity=0, interactive=False)
    except (*outages.OUTAGES, psycopg.Error) as error:
        raise CommandError(f"Cannot open the database: {error}") from None


def migrate_if_empty(stderr: OutputWrapper) -> None:
    """Set up a new database, with a warning: the command may have run in the wrong folder."""
    if not connection.introspection.table_names():
        migrate()
        name = connection.settings_dict["NAME"]
        stderr.write(f"Set up a new database, {name}. A server that uses another will not see it.")

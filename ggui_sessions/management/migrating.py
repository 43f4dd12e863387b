"""Migrating at start-up, once however many servers start together."""

from contextlib import ExitStack

import psycopg
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import connection

from ggui_sessions.db import database

LOCK = int.from_bytes(b"ggui")


def migrate() -> None:
    try:
        with ExitStack() as holding:
            if connection.vendor == "postgresql":
                direct = holding.enter_context(psycopg.connect(**database.direct_parameters()))
                direct.execute("SELECT pg_advisory_lock(%s)", [LOCK])
            call_command("migrate", verbosity=0, interactive=False)
    except (*database.OUTAGES, psycopg.Error) as error:
        raise CommandError(f"Cannot open the database: {error}") from None


def migrate_if_empty(stderr: OutputWrapper) -> None:
    """It may be before the first `serve`, but is as often the wrong folder, so it says so."""
    if not connection.introspection.table_names():
        migrate()
        name = connection.settings_dict["NAME"]
        stderr.write(f"Set up a new database, {name}. A server that uses another will not see it.")

import logging
from itertools import chain, islice
from typing import Any

import django.db.models.deletion
from django.db import DatabaseError, migrations, models, transaction

from ggui_sessions.models.search import SQLITE_HAS_TRIGRAMS, SQLITE_TRIGRAMS, folded, session_text

TABLE = "ggui_sessions_searchtext"
BATCH = 1000
ON_SQLITE = [
    f"CREATE VIRTUAL TABLE {SQLITE_TRIGRAMS} USING fts5(text, content={TABLE}, content_rowid=id,"
    " tokenize='trigram case_sensitive 1', detail=none, columnsize=0)",
    f"CREATE TRIGGER ggui_search_insert AFTER INSERT ON {TABLE} BEGIN"
    f" INSERT INTO {SQLITE_TRIGRAMS} (rowid, text) VALUES (new.id, new.text); END",
    f"CREATE TRIGGER ggui_search_delete AFTER DELETE ON {TABLE} BEGIN"
    f" INSERT INTO {SQLITE_TRIGRAMS} ({SQLITE_TRIGRAMS}, rowid, text) VALUES ('delete', old.id, old.text); END",
]
ON_POSTGRESQL = [
    "CREATE EXTENSION IF NOT EXISTS pg_trgm",
    f"CREATE INDEX ggui_search_trigrams ON {TABLE} USING gin (text gin_trgm_ops)",
]


def create_index(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        for statement in ON_SQLITE if SQLITE_HAS_TRIGRAMS else []:
            editor.execute(statement)
        return
    try:
        with transaction.atomic(editor.connection.alias):
            for statement in ON_POSTGRESQL:
                editor.execute(statement)
    except DatabaseError as error:  # The extension may be missing, or not ours to create.
        logging.getLogger(__name__).warning("The admin's search will have no index: %s", error)


def drop_index(apps: Any, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute(f"DROP TABLE IF EXISTS {SQLITE_TRIGRAMS}")


def add_stored_rows(apps: Any, editor: Any) -> None:
    texts, sessions, gates = (
        apps.get_model("ggui_sessions", name).objects.using(editor.connection.alias)
        for name in ("SearchText", "GguiSession", "Gate")
    )
    sessions = sessions.select_related("host_session").only(
        "intent", "ref", "queue", "host_session"
    )
    rows = chain(
        (texts.model(session=row, text=session_text(row)) for row in sessions.iterator(BATCH)),
        (
            texts.model(gate=row, text=folded(row.title))
            for row in gates.only("title").iterator(BATCH)
        ),
    )
    while batch := list(islice(rows, BATCH)):
        texts.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0005_refusals"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(help_text="Without case or accents.")),
                (
                    "gate",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="search_text",
                        to="ggui_sessions.gate",
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="search_text",
                        to="ggui_sessions.gguisession",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(create_index, drop_index),
        migrations.RunPython(add_stored_rows, migrations.RunPython.noop),
    ]
